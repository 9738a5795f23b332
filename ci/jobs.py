"""The CI jobs. Compilers, standards and sanitizers are spread over them, instead of forming a cross product.

Template instantiation takes most of the time, so a job builds only a test subset unless `ci/test --full` is given.
Every test still runs somewhere: KERNELS in omp-gcc and emulator-32, the API on a CPU in omp-api and checked-omp, and
on a GPU in emulator-api and checked-emulator. tbb-clang and seq-clang have the host/ folders, and one job of each
backend has its own folder.
"""

import lint
import tools
from job import Job
from suites import Build, Consumers
from tidy import Tidy

# Regular expressions over test names, which are paths below tests/. They name folders, so they match new tests too.
ALGORITHMS = "^algorithms/[^/]+$"
CONTAINERS = "^containers/[^/]+$"
RUNTIME = "^runtime/[^/]+$"
VALUE_TYPES = "containers/(numerics|vector)|integration/thrust/"
EXAMPLE = "examples/particle_cells"
TEAMS = "in_kernel/team|user_kernels/teams"
# These tests spend their time in the compiler, so jobs build them without optimisation.
FEATURES = "in_kernel/|user_kernels/|pipelines/|ranges/(lengths|projections)|sorts/|standard/|unsorted/"
# These test only the frontend, so one backend is enough.
FRONTEND = "ranges/forms|integration/thrust/"
# These run large inputs.
KERNELS = f"primitives/|{RUNTIME}|backends/|{EXAMPLE}"

ASAN = {"IMPEL_SANITIZE": "address,undefined"}
SYCL_CPU = {"IMPEL_SYCL_CPU_DEVICE": "ON"}
# The OpenMP runtime is not instrumented, so TSan would report its synchronisation as races.
TSAN_ENV = {"TSAN_OPTIONS": "ignore_noninstrumented_modules=1"}
CHECKED = {"IMPEL_CHECKED": "ON"}
MPI = {"IMPEL_WITH_MPI": "ON"}
# The padded heap of job.ENVIRONMENT takes addresses that wine needs.
WINE = {"WINEDEBUG": "-all", "GLIBC_TUNABLES": ""}
SHRUNK = {"IMPEL_TEST_SHRINK": "16"}

# fmt: off
JOBS: list[Job] = [
    Build("seq-gcc", "g++, C++17; each of impel's headers alone", "gcc", "headers/impel|policies", flags="-O0",
          env=SHRUNK),
    Build("seq-clang", "clang, C++23, ASan and UBSan", "clang", f"{VALUE_TYPES}|containers/host/", 23, "-O0",
          options=ASAN, env=SHRUNK),
    Build("omp-gcc", "the kernels; g++, C++17", "gcc", f"{KERNELS}|examples/", flags="-O2"),
    Build("omp-api", "the API; g++, C++17", "gcc", f"{FEATURES}|{FRONTEND}|headers/|containers/(local|numerics)",
          flags="-O0", env=SHRUNK),
    Build("omp-clang", "clang, C++20, TSan", "clang",
          "primitives/(find|map|merge_sort|radix_sort|reduce|scan|select)$|containers/concurrent|streams/queued",
          20, options={"IMPEL_SANITIZE": "thread"}, env=TSAN_ENV | SHRUNK),
    Build("tbb-gcc", "g++, C++23", "gcc",
          f"{EXAMPLE}|headers|float_order|policies|programs/", 23),
    Build("tbb-clang", "clang, C++17, ASan and UBSan", "clang",
          "primitives/(merge$|merge_sel|radix|reduce|scan|select)|backends/cpu/(merge|sort)|(algorithms|runtime)/.*host/",
          flags="-O0", options=ASAN, env={"IMPEL_TEST_SHRINK": "64"}),

    Build("gcc16-seq", "the newest g++, C++26", "gcc-latest", "^algorithms/(filters|iterators|memory|order_by)$", 26,
          "-O0", env=SHRUNK),
    Build("clang23-omp", "the newest clang, libc++, C++26", "clang-latest",
          f"{EXAMPLE}|containers/vector|ranges/projections", 26, "-O0", env=SHRUNK),
    Build("arm-omp", "aarch64 under qemu", "aarch64", "float_order|user_kernels/atomic_ref", flags="-O2", env=SHRUNK),
    Build("windows-seq", "MinGW under wine", "mingw", "primitives/(counts|search)", flags="-O0", env=WINE | SHRUNK),
    Build("windows-omp", "the same", "mingw", "primitives/(reduce_runs|select)|policies", flags="-O0",
          env=WINE | SHRUNK),

    Build("emulator-32", "the GPU kernels on fibers, warps of 32; g++, C++17", "gcc", KERNELS),
    Build("emulator-api", "the API on the same, also with users' types", "gcc",
          f"{FEATURES}|patterns/|{CONTAINERS}|checked/|headers/|user_types/", flags="-O0"),
    Build("emulator-16", "warps of 16; g++, C++20", "gcc", f"float_order|primitives/(select|merge)$|{TEAMS}", 20,
          options={"IMPEL_EMULATOR_WIDTH": "16"}),
    Build("emulator-64", "warps of 64; clang, C++17", "clang", f"primitives/(float|radix|select)|{TEAMS}",
          options={"IMPEL_EMULATOR_WIDTH": "64"}),

    Build("checked-omp", "IMPEL_CHECKED raises no false alarm; g++, ASan and UBSan", "gcc",
          f"{ALGORITHMS}|checked/|containers/concurrent|patterns/|streams/|containers/vector", flags="-O0",
          options=CHECKED | ASAN, env=SHRUNK),
    Build("checked-emulator", "the same on a GPU", "gcc", f"{ALGORITHMS}|emulator/devices|streams/", flags="-O0",
          options=CHECKED),

    Build("mpi-omp", "1 to 7 ranks", "gcc", "mpi/", options=MPI),
    Build("mpi-emulator", "the same, on two GPUs", "clang", "mpi/", options=MPI),
    Consumers("mpi-consumers", "a project that uses impel::mpi, and its mistakes", "mpi_*.py"),

    # SYCL's CPU device compiles each kernel again when it first runs, which takes minutes for the largest tests.
    Build("sycl-16", "DPC++, C++17, sub-groups of 16", "sycl",
          f"{EXAMPLE}|headers/|streams/queued|{TEAMS}|primitives/(select|scan|reduce|radix_sort)$",
          only_compiled="primitives/(scan|reduce|radix_sort)",
          options=SYCL_CPU | {"IMPEL_SYCL_SUB_GROUP_SIZE": "16"}),
    Build("sycl-32", "C++20, NDEBUG, sub-groups of 32", "sycl", "algorithms/order_by|backends/sycl/", 20,
          "-O1 -DNDEBUG", options=SYCL_CPU),
    Build("sycl-64", "C++23, sub-groups of 64", "sycl", "primitives/float_order", 23,
          options=SYCL_CPU | {"IMPEL_SYCL_SUB_GROUP_SIZE": "64"}),
    Build("sycl-nvidia", "for NVIDIA's sm_90", "sycl", EXAMPLE, has_gpu=tools.has_nvidia_gpu,
          options={"IMPEL_SYCL_CUDA_ARCHITECTURE": "sm_90"}, env={"ONEAPI_DEVICE_SELECTOR": "cuda:*"}),

    Build("cuda-13", "nvcc 13, C++17, sm_90", "cuda",
          f"cuda/(own|beside|runtime)|{VALUE_TYPES}|headers/impel|one_thread|"
          "programs/(beside|dam_break)",
          nvcc=13, architectures="90", has_gpu=tools.has_nvidia_gpu),
    Build("cuda-12", "nvcc 12, C++20, sm_80, -rdc=true", "cuda", "cuda/(own|beside)", 20, nvcc=12,
          architectures="80", has_gpu=tools.has_nvidia_gpu, options={"CMAKE_CUDA_SEPARABLE_COMPILATION": "ON"}),
    Build("cuda-sm52", "nvcc 12, the example for sm_52", "cuda", EXAMPLE, nvcc=12, architectures="52"),
    Build("cuda-blackwell", "the newest nvcc, the example for sm_100 and sm_120", "cuda-latest", EXAMPLE,
          architectures="100-real;120-real"),
    Build("cuda-clang", "clang as the CUDA compiler, sm_90", "cuda-clang", EXAMPLE, architectures="90"),

    Build("hip-amd", "on a card, or else as gfx90a and gfx1100 on the simulator", "hip-amd",
          "amd_simulator/|hip/runtime|own_kernels|float_order|streams/queued|containers/numerics",
          architectures="gfx90a;gfx1100", has_gpu=tools.has_amd_gpu, simulated=True),
    Build("hip-rocm6", "ROCm 6, C++20, as gfx942 on the simulator", "hip-amd", "hip/runtime", 20,
          architectures="gfx942", simulated=True, rocm=6),
    Build("hip-rocm7", "ROCm 7, as gfx950 and gfx1201 on the simulator", "hip-amd", "hip/(runtime|beside)|float_order",
          flags="-O2", architectures="gfx950;gfx1201", simulated=True, rocm=7),
    Build("hip-targets", "clang 15: the example for gfx1030, and register use on gfx90a", "hip-amd",
          f"hip/resources|headers|{EXAMPLE}", architectures="gfx1030",
          env={"HIP_VISIBLE_DEVICES": "-1"}, options={"IMPEL_HIP_INSPECTED": "gfx90a"}),
    Build("hip-nvidia", "HIP over nvcc 13, sm_90", "hip-nvidia", f"own_kernels|{EXAMPLE}", nvcc=13,
          architectures="90", has_gpu=tools.has_nvidia_gpu),

    Consumers("consumers-cpu", "CMake and Make projects, their mistakes, and the manual's code", "cpu_*.py"),
    Consumers("consumers-cuda", "the same with nvcc 13, and beside NVIDIA's Thrust", "cuda_*.py", nvcc=13),
    Consumers("consumers-draw", "the drawn benchmark, on omp against seq", "benchmark_*.py"),
    Consumers("package", "the tarball, the deb, FetchContent, pkg-config and the tutorial", "package_build.py"),
    Consumers("package-cuda", "the same with nvcc 13, and beside two other Thrusts", "package_cuda.py", nvcc=13),

    Tidy("lint-tidy-cpu", "clang-tidy over sources and tests", ("seq", "omp", "tbb", "emulator")),
    Tidy("lint-tidy-gpu", "clang-tidy over the vendors' code", ("cuda", "hip", "sycl")),
    lint.Lint("lint-format", "clang-format", lint.formatting),
    lint.Lint("lint-layers", "includes run one way", lint.layers),
    lint.Lint("lint-manual", "Doxygen builds the manual and the reference, with no warning", lint.manual),
    lint.Lint("lint-shell", "shellcheck", lint.shell),
    lint.Lint("lint-python", "ruff and mypy", lint.python),
    lint.Lint("lint-workflows", "actionlint", lint.workflows),
]
# fmt: on
