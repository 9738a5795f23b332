"""The cells that build tests and run them."""

import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from xml.etree import ElementTree

import tools
from cell import ROOT, AbsentToolError, Bench, Outcome

# The sentence with which our CMake files stop when a compiler or a runtime is absent.
ABSENT = re.compile(r"needs (.+?), which was not found.*?ci/setup (\w+)`|no (ROCm device libraries).*?ci/setup (\w+)`")
# The groups of cells that cut across backends.
ACROSS = ("checked", "mpi")


@dataclass(frozen=True)
class Build:
    """One configuration of the CMake project. Its name starts with its backend, or is a group of ACROSS and then that.

    `share` matches the names of the tests that fit a small machine's time.
    """

    name: str
    about: str
    toolchain: str
    share: str
    standard: int = 17
    flags: str = "-O1"
    nvcc: int | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    env: Mapping[str, str] = field(default_factory=dict)
    # With its GPU present, a cell builds the whole suite for that GPU. Otherwise it builds for `architectures`.
    has_gpu: Callable[[], bool] = lambda: False
    architectures: str | None = None

    @property
    def backend(self) -> str:
        group, _, rest = self.name.partition("-")
        return rest if group in ACROSS else group

    def settings(self, bench: Bench) -> dict[str, str]:
        on_gpu = self.has_gpu()
        language = "CUDA" if self.nvcc else "HIP" if self.backend == "hip" else "CXX"
        settings = {
            "BACKEND": self.backend,
            "CMAKE_TOOLCHAIN_FILE": str(ROOT / "toolchains" / f"{self.toolchain}.cmake"),
            "CMAKE_CXX_STANDARD": str(self.standard),
            f"CMAKE_{language}_FLAGS_CI": self.flags,
            "CMAKE_BUILD_TYPE": "CI",
            "IMPEL_TESTS": "." if bench.full or on_gpu else self.share,
            "IMPEL_WARNINGS_AS_ERRORS": "ON",
        }
        if self.nvcc:
            settings["CMAKE_CUDA_COMPILER"] = tools.nvcc(self.nvcc)
        if self.architectures and not on_gpu:
            settings[f"CMAKE_{language}_ARCHITECTURES"] = self.architectures
        return {**settings, **self.options}

    def configure(self, bench: Bench) -> bool:
        if self.toolchain in ("gcc", "clang"):
            tools.program({"gcc": "g++", "clang": "clang++"}[self.toolchain], "tests")
        tools.program("ninja", "tests")
        options = ["-Werror=dev", *(f"-D{name}={value}" for name, value in self.settings(bench).items())]
        cmake = tools.program("cmake", "tests")
        configured, output = bench.run([cmake, "--fresh", "-S", ROOT, "-B", bench.folder, "-GNinja", *options])
        if absent := ABSENT.search(" ".join(output.split())):
            raise AbsentToolError(*filter(None, absent.groups()))
        return configured

    def run(self, bench: Bench) -> Outcome:
        if not self.configure(bench):
            return Outcome(failed=1, note="CMake failed")
        built, output = bench.run(["ninja", "-C", bench.folder, f"-j{bench.jobs}", "-k0"])
        if not built:
            return Outcome(failed=max(1, output.count("FAILED: ")), note="the build failed")

        report = bench.folder / "report.xml"
        report.unlink(missing_ok=True)
        ctest = ["ctest", "--test-dir", str(bench.folder), "--output-on-failure", "--no-tests=error"]
        # A script that runs a SYCL program many times has its kernels compiled for the device only once.
        sycl_cache = {"SYCL_CACHE_PERSISTENT": "1", "SYCL_CACHE_DIR": str(bench.folder / "kernels")}
        env = {"CMAKE_BUILD_PARALLEL_LEVEL": str(bench.jobs), **sycl_cache, **self.env}
        succeeded, _ = bench.run([*ctest, f"-j{bench.jobs}", "--output-junit", report], env)
        cases = ElementTree.parse(report).findall("testcase") if report.exists() else []
        passed = sum(case.get("status") == "run" for case in cases)
        skipped = sum(case.find("skipped[@message='SKIP_RETURN_CODE=77']") is not None for case in cases)
        outcome = Outcome(passed, max(len(cases) - passed - skipped, int(not succeeded)), skipped)
        if skipped:
            outcome.state, outcome.note = "only compiled", "no device is present"
        return outcome


@dataclass(frozen=True)
class Consumers:
    """The unittest files of tests/integration/consumers that match a pattern. They use impel as users do."""

    name: str
    about: str
    pattern: str
    nvcc: int | None = None

    def run(self, bench: Bench) -> Outcome:
        for name in ("cmake", "ninja", "make", "g++"):
            tools.program(name, "tests")
        if self.name.startswith("mpi-"):
            tools.program("mpicxx", "mpi")
        env = {"IMPEL_TEST_NVCC": tools.nvcc(self.nvcc)} if self.nvcc else {}
        discover = ["discover", "--verbose", "-s", "tests/integration/consumers", "-p", self.pattern]
        succeeded, output = bench.run([sys.executable, "-m", "unittest", *discover], env)
        passed = len(re.findall(r"\.\.\. ok$", output, re.MULTILINE))
        failed = len(re.findall(r"^(FAIL|ERROR): ", output, re.MULTILINE))
        reasons = re.findall(r"\.\.\. skipped '(.*)'$", output, re.MULTILINE)
        return Outcome(passed, max(failed, int(not succeeded)), len(reasons), note="; ".join(sorted(set(reasons))))
