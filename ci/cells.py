"""The matrix. Compilers, standards and sanitizers are spread over the cells, with no cross product.

Instantiations cost the time, so most cells build only a share of their suite; `ci/test --full` lifts that. Every test
file has a cell, because omp-gcc builds all that it can but programs/, which tbb-gcc has, and user_types/, which
tbb-clang and emulator-kinds divide; and one cell of each other backend builds its own folder.
"""

import lint
import tools
from cell import Cell
from suites import Build, Consumers
from tidy import Tidy

ALGORITHMS = "algorithms/[^/]+$"
CONTAINERS = "containers/[^/]+$"
VALUE_TYPES = "containers/(numerics|vector)|integration/thrust/"
COMMON = f"{ALGORITHMS}|in_kernel/|patterns/|primitives/|{CONTAINERS}|runtime/|examples/|headers/|integration/thrust/"
EXAMPLE = "examples/particle_cells"
AMD_TARGETS = "gfx90a;gfx942;gfx1030;gfx1100;gfx90c;gfx1036;gfx1103"
ASAN = {"IMPEL_SANITIZE": "address,undefined"}
SYCL_CPU = {"IMPEL_SYCL_CPU_DEVICE": "ON"}
# Without it, TSan reports the OpenMP runtime's own synchronisation, which it cannot see into.
TSAN_ENV = {"TSAN_OPTIONS": "ignore_noninstrumented_modules=1"}
CHECKED = {"IMPEL_CHECKED": "ON"}
MPI = {"IMPEL_WITH_MPI": "ON"}
SHRUNK = {"IMPEL_TEST_SHRINK": "16"}

# fmt: off
CELLS: list[Cell] = [
    Build("seq-gcc", "g++, C++17; each of impel's headers alone", "gcc",
          f"headers/impel|{ALGORITHMS}|primitives/(counts|keyed|select)|policies|backends/", env=SHRUNK),
    Build("seq-clang", "clang, C++23, ASan and UBSan", "clang", f"{VALUE_TYPES}|containers/host/", 23, "-O0",
          options=ASAN, env=SHRUNK),
    Build("omp-gcc", "g++, C++17", "gcc", f"{COMMON}|backends/", flags="-O2"),
    Build("omp-clang", "clang, C++20, TSan", "clang",
          "primitives/(keyed|map|merge|radix|reduce|scan|select)|policies|containers/(concurrent|local)|selection|"
          "streams/",
          20, options={"IMPEL_SANITIZE": "thread"}, env=TSAN_ENV | SHRUNK),
    Build("omp-highway", "g++, with Highway", "gcc", "primitives/select", env=SHRUNK,
          flags="-O1 -DIMPEL_DETAIL_LEAST_VECTOR_BYTES=16", options={"IMPEL_WITH_HIGHWAY": "ON"}),
    Build("tbb-gcc", "g++, C++23", "gcc",
          f"{EXAMPLE}|headers|float_order|policies|streams/|patterns/grids|programs/", 23),
    Build("tbb-clang", "clang, C++17, ASan and UBSan", "clang",
          "primitives/|runtime/[^/]+$|backends/|user_types/host/|algorithms/(iterators|lookup)", flags="-O0",
          options=ASAN, env=SHRUNK),

    Build("emulator-32", "the GPU kernels on fibers, warps of 32; g++, C++17", "gcc", f"{COMMON}|backends/"),
    Build("emulator-16", "warps of 16; g++, C++20", "gcc", "float_order|primitives/(select|merge)|in_kernel/team", 20,
          options={"IMPEL_EMULATOR_WIDTH": "16"}),
    Build("emulator-64", "warps of 64; clang, C++17", "clang", "primitives/(float|radix|scan|select)|in_kernel/team",
          options={"IMPEL_EMULATOR_WIDTH": "64"}),
    Build("emulator-kinds", "awkward values and iterators; g++, C++17", "gcc", "user_types/", flags="-O0"),

    Build("checked-omp", "IMPEL_CHECKED raises no false alarm; g++, ASan and UBSan", "gcc",
          f"{ALGORITHMS}|checked/|containers/concurrent|patterns/|streams/|{VALUE_TYPES}", flags="-O0",
          options=CHECKED | ASAN, env=SHRUNK),
    Build("checked-emulator", "the same on a GPU", "gcc", f"{ALGORITHMS}|emulator/devices|streams/",
          options=CHECKED),

    Build("mpi-omp", "1 to 7 ranks", "gcc", "mpi/", options=MPI),
    Build("mpi-emulator", "the same, on two GPUs", "clang", "mpi/", options=MPI),
    Consumers("mpi-consumers", "a project that uses impel::mpi, and its mistakes", "mpi_*.py"),

    Build("sycl-16", "DPC++, C++17, sub-groups of 16", "sycl",
          f"{EXAMPLE}|headers/|containers/(concurrent|local|vector)|streams/|in_kernel/team|policies|primitives/select|"
          "backends/sycl/",
          options=SYCL_CPU | {"IMPEL_SYCL_SUB_GROUP_SIZE": "16"}),
    Build("sycl-32", "C++20, NDEBUG, sub-groups of 32", "sycl", "algorithms/order_by", 20, "-O1 -DNDEBUG",
          options=SYCL_CPU),
    Build("sycl-64", "C++23, sub-groups of 64", "sycl", "primitives/float_order", 23,
          options=SYCL_CPU | {"IMPEL_SYCL_SUB_GROUP_SIZE": "64"}),

    Build("cuda-13", "nvcc 13, C++17, sm_90", "cuda",
          f"backends/cuda/|{VALUE_TYPES}|examples/|headers/impel|policies|concurrent|one_thread|grids|"
          "programs/(beside|matrix)",
          nvcc=13, architectures="90", has_gpu=tools.has_nvidia_gpu),
    Build("cuda-12", "nvcc 12, C++20, sm_80, -rdc=true", "cuda", f"cuda/(own|beside)|{EXAMPLE}", 20, nvcc=12,
          architectures="80", has_gpu=tools.has_nvidia_gpu, options={"CMAKE_CUDA_SEPARABLE_COMPILATION": "ON"}),
    Build("cuda-sm52", "nvcc 12, the example for sm_52", "cuda", EXAMPLE, nvcc=12, architectures="52"),

    Build("hip-amd", "ROCm's clang, gfx90a", "hip-amd",
          f"own_kernels|{VALUE_TYPES}|headers|float_order|containers/concurrent|streams/",
          architectures="gfx90a", has_gpu=tools.has_amd_gpu),
    Build("hip-targets", "the example and the kernels' resources for seven AMD targets", "hip-amd",
          f"hip/resources|{EXAMPLE}", 20, architectures=AMD_TARGETS, env={"HIP_VISIBLE_DEVICES": "-1"}),
    Build("hip-nvidia", "HIP over nvcc 13, sm_90", "hip-nvidia", f"own_kernels|containers/vector|{EXAMPLE}", nvcc=13,
          architectures="90", has_gpu=tools.has_nvidia_gpu),

    Consumers("consumers-cpu", "CMake and Make projects that use impel, and their mistakes", "cpu_*.py"),
    Consumers("consumers-cuda", "the same with nvcc 13, and beside NVIDIA's Thrust", "cuda_*.py", nvcc=13),
    Consumers("consumers-draw", "the drawn benchmark, on omp against seq", "benchmark_*.py"),
    Consumers("package", "the tarball, the Debian package, FetchContent and pkg-config", "package_build.py"),
    Consumers("package-cuda", "the same with nvcc 13, and beside two other Thrusts", "package_cuda.py", nvcc=13),

    Tidy("lint-tidy-cpu", "clang-tidy over sources and tests", ("seq", "omp", "tbb", "emulator")),
    Tidy("lint-tidy-gpu", "clang-tidy over the vendors' code", ("cuda", "hip", "sycl")),
    lint.Lint("lint-format", "clang-format", lint.formatting),
    lint.Lint("lint-layers", "includes run one way", lint.layers),
    lint.Lint("lint-reference", "the API reference is up to date", lint.reference),
    lint.Lint("lint-shell", "shellcheck", lint.shell),
    lint.Lint("lint-python", "ruff and mypy", lint.python),
    lint.Lint("lint-workflows", "actionlint", lint.workflows),
]
# fmt: on
