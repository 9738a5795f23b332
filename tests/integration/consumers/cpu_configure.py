"""What CMake makes of a choice of backend, and what it says when it cannot go on."""

from consumer import Consumer

# Hides every header, library and package on the machine, but no program.
NO_LIBRARIES = [f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")]


class Configure(Consumer):
    def assert_backend(self, backend: str, *options: str) -> None:
        self.assertIn(f"the device backend is {backend}\n", self.succeeds(*self.cmake("plain", *options)))

    def assert_stops(self, pattern: str, *options: str) -> None:
        self.assertRegex(" ".join(self.fails(*self.cmake("plain", *options)).split()), pattern)

    def test_the_default_is_omp(self) -> None:
        self.assert_backend("omp")

    def test_impel_backend_overrides_backend(self) -> None:
        self.assert_backend("seq", "-DBACKEND=vulkan", "-DIMPEL_BACKEND=seq")

    def test_a_wrong_backend_lists_the_right_ones(self) -> None:
        self.assert_stops("BACKEND is 'opencl', .* cuda, hip, sycl, omp, tbb, seq.* IMPEL_BACKEND", "-DBACKEND=opencl")

    def test_wrong_calls_of_impel_compile(self) -> None:
        self.assert_stops(r"impel_compile\(app\) is 'gpu', but must be one of", "-DCOMPILE_ARGUMENTS=BACKEND;gpu")
        self.assert_stops(r"expected impel_compile\(<target> \[BACKEND <name>\]\)", "-DCOMPILE_ARGUMENTS=omp")

    def test_missing_openmp(self) -> None:
        self.assert_stops("needs OpenMP.*libomp-dev.*ci/setup omp", "-DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON")

    def test_missing_tbb(self) -> None:
        empty_root = f"-DCMAKE_FIND_ROOT_PATH={self.folder}"
        self.assert_stops("needs oneTBB.*libtbb-dev.*ci/setup tbb", "-DBACKEND=tbb", empty_root, *NO_LIBRARIES)

    def test_missing_nvcc(self) -> None:
        self.env["CUDACXX"] = str(self.folder / "nvcc")
        self.assert_stops("needs nvcc.*Install CUDA 12 or later.*ci/setup cuda", "-DBACKEND=cuda")

    def test_missing_rocm(self) -> None:
        empty_root = f"-DCMAKE_FIND_ROOT_PATH={self.folder}"
        self.assert_stops("Install ROCm.*ci/setup hip", "-DBACKEND=hip", empty_root, *NO_LIBRARIES)

    def test_sycl_without_its_toolchain_file(self) -> None:
        self.assert_stops("needs DPC.*--toolchain .*toolchains/sycl.cmake", "-DBACKEND=sycl")

    def test_none_of_our_programs_is_built(self) -> None:
        self.succeeds(*self.cmake("plain"))
        self.assertEqual(self.succeeds("ninja", "-t", "commands").count(" -c "), 2)
