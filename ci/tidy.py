#!/usr/bin/env python3
"""Runs clang-tidy over the sources named. For the library itself, name examples/particle_cells.cpp and a backend."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import lint
import tools
from job import ROOT, AbsentToolError, Outcome, Workspace

# This example is checked under every backend, because it instantiates the sort, scan and reduce kernels.
EVERY_BACKEND = Path("examples/particle_cells.cpp")
# The first needs NVIDIA's Thrust instead of the alias headers. The second uses a part of CUB that clang cannot parse.
EXCLUDED = {Path("tests/integration/consumers/sources/beside_thrust.cpp"), Path("benchmarks/cuda/against_cub.cpp")}
# The code of this benchmark is never changed, so that its figures stay comparable.
EXCLUDED.add(Path("benchmarks/yardstick.cpp"))
# These need headers of CCCL too.
EXCLUDED |= {Path("tests/integration/consumers/sources/mdspan.cpp"), Path("benchmarks/cuda/dam_break.cpp")}
EXCLUDED.add(Path("benchmarks/cuda/pipelines.cpp"))
# This one needs rocThrust.
EXCLUDED.add(Path("tests/backends/hip/beside_rocthrust.cpp"))
BACKENDS = ("seq", "omp", "tbb", "emulator", "cuda", "hip", "sycl")
BACKEND_OF_FOLDER = {
    "cpu": "omp",
    "gpu": "emulator",
    "amd_simulator": "hip",
    **{backend: backend for backend in BACKENDS},
}


def backend_flags(backend: str) -> list[str]:
    if backend == "emulator":
        return ["-DIMPEL_BACKEND=IMPEL_BACKEND_CUSTOM", f'-DIMPEL_VENDOR_HEADER="{ROOT}/tests/emulator/vendor.hpp"']
    flags = [f"-DIMPEL_BACKEND=IMPEL_BACKEND_{backend.upper()}"]
    if backend == "omp":
        flags += ["-fopenmp"]
    elif backend == "cuda":
        toolkit = Path(tools.nvcc(13)).resolve().parents[1]
        headers = min(toolkit.glob("targets/*/include"))
        flags += ["-xcuda", f"--cuda-path={toolkit}", "--cuda-gpu-arch=sm_90", "--cuda-device-only", "-nocudalib"]
        flags += ["-Wno-unknown-cuda-version", "-Xclang", "-target-sdk-version=12.5"]
        flags += [f"-isystem{folder}" for folder in (ROOT / "toolchains/compat/clang_cuda", headers, headers / "cccl")]
        flags += [f"-isystem{prefix}/magma/include" for prefix in tools.PREFIXES]
    elif backend == "hip":
        rocm = Path(tools.program("hipcc", "hip")).resolve().parents[1]
        flags += ["-xhip", f"--rocm-path={rocm}", "-nogpulib", "--offload-arch=gfx90a", "--cuda-device-only"]
        flags += ["-D__AMDGCN_WAVEFRONT_SIZE=64"]  # HIP 5 needs it, and clang 22 has dropped it
    elif backend == "sycl":
        oneapi = Path(tools.program("icpx", "sycl")).parents[1]
        flags += [f"-isystem{oneapi}/include", "-DSYCL_LANGUAGE_VERSION=202012", "-Wno-unknown-attributes"]
    return flags


def backend_of(source: Path) -> str:
    return BACKEND_OF_FOLDER.get(source.parent.name, "seq")


def checks_the_library(source: Path) -> bool:
    """To other sources the library's headers are system headers, which clang-tidy saves time by skipping."""
    return source.name in (EVERY_BACKEND.name, "all_headers.cpp") or "IMPEL_NAMESPACE" in (ROOT / source).read_text()


def command(source: Path, backend: str) -> lint.Command:
    flags = ["-std=c++17", "-xc++", "-Wall", "-Wextra", "-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS", *backend_flags(backend)]
    if checks_the_library(source):
        flags += ["-DIMPEL_DETAIL_KEEP_WARNINGS"]
    flags += ["-Wno-deprecated-declarations"]  # libstdc++ and the SYCL runtime call their own deprecated functions
    flags += [f"-I{ROOT / folder}" for folder in ("include", "include/drop_in", "tests")]
    if "mpi" in source.stem or source.parent.name == "mpi":
        folders = tools.output_of(tools.program("mpicxx", "mpi"), "--showme:incdirs").split()
        flags += ["-DOMPI_SKIP_MPICXX", *(f"-isystem{folder}" for folder in folders)]
    tidy = tools.program("clang-tidy-22", "lint")
    return [tidy, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", source, "--", *flags]


def all_headers(folder: Path) -> Path:
    """Writes a source file that includes every public header, except those that need another backend or MPI."""
    public = (path for path in lint.files() if path.parts[0] == "include" and "mpi" not in str(path))
    public = (path for path in public if not {*path.with_suffix("").parts} & {*BACKENDS, "custom"})
    public = (path for path in public if path.name != ".clang-format")
    source = folder / "all_headers.cpp"
    portable = (ROOT / path for path in public if "system/cuda/" not in (ROOT / path).read_text())
    source.write_text("".join(f'#include "{path}"\n' for path in portable))
    return source


@dataclass(frozen=True)
class Tidy:
    """A job that checks each source file under the backend that its folder belongs to."""

    name: str
    about: str
    backends: tuple[str, ...]

    def run(self, workspace: Workspace) -> Outcome:
        sources = [path for path in lint.sources() if path.suffix in (".cpp", ".cu") and path not in EXCLUDED]
        runs = {(source, backend_of(source)) for source in sources if backend_of(source) in self.backends}
        runs |= {(EVERY_BACKEND, backend) for backend in self.backends}
        if "seq" in self.backends:
            runs.add((all_headers(workspace.folder), "seq"))
        with ThreadPoolExecutor(workspace.cores) as pool:
            results = [clean for clean, _ in pool.map(workspace.run, [command(*each) for each in sorted(runs)])]
        return Outcome(results.count(True), results.count(False))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--backend", choices=BACKENDS, help="(default: the one that the file's folder is for, or seq)")
    arguments = parser.parse_args()
    try:
        commands = [command(source, arguments.backend or backend_of(source)) for source in arguments.sources]
    except AbsentToolError as absent:
        sys.exit(f"ci/tidy.py: {absent}")
    return max(subprocess.run(each, check=False).returncode != 0 for each in commands)


if __name__ == "__main__":
    sys.exit(main())
