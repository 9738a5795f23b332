"""Other projects build against impel with the CUDA toolkit, and so with NVIDIA's Thrust, at hand.

A test that needs a GPU builds its program, and is then skipped if there is none.
"""

import itertools
import re
import shutil
from pathlib import Path

from consumer import CUDA, DROP_IN, HERE, OMP, ROOT, STRICT_WARNINGS, Consumer, app_output, parts_output
from manual import code_blocks, examples_as_source, manual_as_source, tasks_as_source
from toolkit import CUDA_INCLUDES, CUDA_OPTIONS, NVCC, RUNTIME_HEADER

GUARD = ["-DTHRUST_NS_PREFIX=another_Thrust_comes_before_impel_on_the_include_path", "-DTHRUST_NS_QUALIFIER=::thrust"]


class OnTheGpu(Consumer):
    def assert_prints(self, expected: str, program: str) -> None:
        if not (shutil.which("nvidia-smi") and self.attempt("nvidia-smi", "--list-gpus").stdout.startswith("GPU ")):
            self.skipTest("those that need a GPU were only compiled")
        self.assertEqual(self.succeeds(program), expected)

    def test_cuda_beside_omp_in_a_project_that_enables_only_cxx(self) -> None:
        self.build("two_backends", "-DSECOND_BACKEND=cuda", *CUDA_OPTIONS)
        for program in ("./from_objects", "./from_shared"):
            self.assert_prints(parts_output(OMP, CUDA), program)

    def test_find_package_thrust(self) -> None:
        package = f"-DThrust_DIR={ROOT / 'cmake/thrust'}"
        self.build("thrust_package", package, "-DTHRUST_DEVICE_SYSTEM=CUDA", *CUDA_OPTIONS)
        self.assert_prints(app_output(CUDA), "./app")

    def test_a_makefile_whose_cpp_file_must_see_the_cuda_headers(self) -> None:
        make = self.make(f"KERNEL_COMPILER={NVCC}", f"LDLIBS=-L{RUNTIME_HEADER.parents[1] / 'lib'} -lcudart_static")
        self.assertRegex(self.fails(*make, "CXXFLAGS=-fopenmp"), "undefined reference to .sort_and_sum.*impel_omp")
        (self.folder / "app.o").unlink()
        self.succeeds(*make, f"CXXFLAGS=-fopenmp {' '.join(CUDA_INCLUDES).replace('-I', '-isystem ')}")
        self.assert_prints(app_output(CUDA), "./app")


class TwoCompilers(Consumer):
    def test_a_struct_that_hides_a_vector_from_a_file_that_falls_back_to_the_cpu(self) -> None:
        sources = HERE / "sources"
        self.succeeds(NVCC, "-c", "-x", "cu", DROP_IN, sources / "model.cpp")
        self.succeeds("g++", "-c", DROP_IN, sources / "model_user.cpp")
        self.succeeds(NVCC, "model.o", "model_user.o")
        self.assertRegex(self.fails("./a.out"), "impel: .*two backends, (cuda and seq|seq and cuda).*-DIMPEL_BACKEND")

    def test_host_calls_in_a_cuda_file_raise_no_warning(self) -> None:
        flags = ["-Werror=all-warnings", "-DON_THE_HOST", "-DVALID", f"-I{ROOT / 'include'}"]
        for source in ("wrong_side.cu", "host_strings.cu"):
            with self.subTest(source):
                self.succeeds(NVCC, *flags, HERE / "sources" / source)
                self.succeeds("./a.out")

    def test_the_host_compilers_strict_warnings_find_nothing_inside_the_library(self) -> None:
        strict = f"-Xcompiler={','.join(STRICT_WARNINGS)}"
        self.succeeds(NVCC, "-c", "-x", "cu", "-arch=compute_75", DROP_IN, strict, HERE / "sources/mixed_signs.cpp")

    def test_the_ptx_of_a_build_with_no_architecture_assembles_for_later_gpus(self) -> None:
        # The driver does this when the program starts, and a failure there is cudaErrorInvalidPtx.
        source = ROOT / "benchmarks/compile_time_cases/sort_and_reduce.cpp"
        self.succeeds(NVCC, "-ptx", "-x", "cu", DROP_IN, source, "-o", "sort.ptx")
        for architecture in ("sm_90", "sm_120"):
            with self.subTest(architecture):
                self.succeeds(Path(NVCC).with_name("ptxas"), f"-arch={architecture}", "sort.ptx")


class Manual(Consumer):
    def test_its_code_compiles_under_nvcc(self) -> None:
        plain = code_blocks((ROOT / "docs/guide/kernels.md").read_text(), "cuda")
        source = self.source(manual_as_source(with_mpi=False) + "".join(plain), "manual.cu")
        self.succeeds(NVCC, "-ptx", "--extended-lambda", f"-I{ROOT / 'include'}", source)

    def test_the_code_of_the_reference_passes_its_front_end(self) -> None:
        source = self.source(examples_as_source() + tasks_as_source(), "reference.cu")
        self.succeeds(NVCC, "-ptx", "-fdevice-syntax-only", "--extended-lambda", f"-I{ROOT / 'include'}", source)


class Mdspan(Consumer):
    def test_a_grid_converts_to_and_from_one(self) -> None:
        flags = ["-std=c++17", "-DIMPEL_BACKEND=IMPEL_BACKEND_SEQ", f"-I{ROOT / 'include'}", *CUDA_INCLUDES]
        self.succeeds("g++", *flags, HERE / "sources/mdspan.cpp")
        self.succeeds("./a.out")


class BesideNvidiasThrust(Consumer):
    def test_both_libraries_in_one_file(self) -> None:
        systems = ["-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP", "-DIMPEL_BACKEND=IMPEL_BACKEND_OMP", "-fopenmp"]
        command = ["g++", f"-I{ROOT / 'include'}", *CUDA_INCLUDES, *systems, str(HERE / "sources/beside_thrust.cpp")]
        self.succeeds(*command)
        self.assertEqual(self.succeeds("./a.out"), "4950 4950\n")

    def test_libcudacxx_on_a_cpu_backend_in_a_wrapped_namespace(self) -> None:
        source = self.source(
            "#include <thrust/device_vector.h>\n"
            "namespace mine { namespace thrust { inline int seven() { return 7; } } }\n"
            "_CCCL_HOST_DEVICE int main() {\n"
            "  mine::thrust::device_vector<int> v(2, mine::thrust::seven());\n"
            "  auto rows = mine::thrust::make_zip_iterator(cuda::std::make_tuple(v.begin(), v.begin()));\n"
            "  return cuda::std::get<1>(rows[1]) != 7;\n}\n"
        )
        flags = ["-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP", "-DTHRUST_WRAPPED_NAMESPACE=mine"]
        self.succeeds("g++", *flags, DROP_IN, *CUDA_INCLUDES, source)
        self.succeeds("./a.out")

    def test_libcudacxx_types_mix_with_ours_on_a_cpu_backend(self) -> None:
        source = HERE / "sources/cuda/beside_libcudacxx.cpp"
        self.succeeds("g++", "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP", DROP_IN, *CUDA_INCLUDES, source)
        self.succeeds("./a.out")

    def test_both_libraries_in_one_file_under_nvcc(self) -> None:
        source = HERE / "sources/beside_thrust.cpp"
        self.succeeds(NVCC, "-x", "cu", "-ptx", "-DIMPEL_FIRST", f"-I{ROOT / 'include'}", source)

    def test_a_header_of_cub_before_any_of_ours(self) -> None:
        for header in ("block/block_scan", "warp/warp_reduce", "device/device_segmented_sort"):
            with self.subTest(header):
                source = self.source(f"#include <cub/{header}.cuh>\n#include <thrust/sort.h>\n", "source.cu")
                self.succeeds(NVCC, "-ptx", DROP_IN, *GUARD, source)

    def test_their_headers_first_on_the_path(self) -> None:
        source = self.source("#include <thrust/pair.h>\n")
        command = ["g++", "-fsyntax-only", "-fmax-errors=1", *GUARD, *CUDA_INCLUDES, DROP_IN]
        self.assert_first_error("another_Thrust_comes_before_impel", *command, source)

    def test_their_headers_first_on_the_path_in_a_file_that_uses_impel(self) -> None:
        command = ["g++", "-fsyntax-only", "-fmax-errors=1", *CUDA_INCLUDES, DROP_IN, f"-I{ROOT / 'include'}"]
        for headers in itertools.permutations(("thrust/pair.h", "impel/pair.hpp")):
            with self.subTest(headers):
                source = self.source("".join(f"#include <{header}>\n" for header in headers))
                self.assert_first_error("another.Thrust", *command, source)

    def test_a_private_header_that_only_they_have(self) -> None:
        source = self.source("#include <thrust/sort.h>\n#include <thrust/detail/range/head_flags.h>\n")
        self.assert_first_error("impel: .*another Thrust", "g++", "-fsyntax-only", DROP_IN, *CUDA_INCLUDES, source)


class Mistakes(Consumer):
    def assert_refused(self, pattern: str, statement: str) -> None:
        source = self.source(
            "#include <thrust/device_vector.h>\n#include <thrust/host_vector.h>\n#include <thrust/transform.h>\n"
            "struct host_only { int operator()(int x) const { return x; } };\n"
            f"void f(thrust::host_vector<int>& h, thrust::device_vector<int>& d) {{ {statement}; }}\n",
            "source.cu",
        )
        self.assert_first_error(pattern, NVCC, "-ptx", DROP_IN, source)

    def test_a_host_only_functor_on_the_device(self) -> None:
        self.assert_refused(
            "__host__ function.*host_only", "thrust::transform(d.begin(), d.end(), d.begin(), host_only())"
        )

    def test_a_host_only_functor_under_the_device_policy_in_a_kernel(self) -> None:
        self.assert_refused(
            "__host__ function.*host_only",
            "} __global__ void kernel(int* p) { thrust::transform(thrust::device, p, p + 1, p, host_only())",
        )

    def test_host_only_code_under_seq_in_a_kernel(self) -> None:
        for call in ("for_each_n(thrust::seq, p, p->k, clear())", "sort(thrust::seq, p, p + p->k)"):
            with self.subTest(call):
                source = self.source(
                    "#include <thrust/sort.h>\n"
                    "struct key { int k; SIDE bool operator<(key b) const { return k < b.k; } };\n"
                    "struct clear { SIDE void operator()(key& x) const { x.k = 0; } };\n"
                    f"__global__ void kernel(key* p) {{ thrust::{call}; }}\n",
                    "source.cu",
                )
                command = [NVCC, "-cubin", DROP_IN, str(source)]
                self.assert_first_error("impel_a_kernel_calls_a_host_only", *command, "-DSIDE=")
                self.succeeds(*command, "-DSIDE=__device__")

    def test_each_call_from_the_wrong_side_is_refused_by_name(self) -> None:
        source = HERE / "sources/wrong_side.cu"
        command = [NVCC, "-c", "--extended-lambda", f"-I{ROOT / 'include'}", str(source)]
        for side, macro in (("host_only", "-UON_THE_HOST"), ("device_only", "-DON_THE_HOST")):
            refusals = [line for line in self.fails(*command, macro).splitlines() if "error: calling a" in line]
            for name in set(re.findall(rf"\b{side}_\w+", source.read_text())):
                with self.subTest(name):
                    self.assertTrue(any(name in line.partition(" from a ")[0] for line in refusals))

    def test_a_device_lambda_on_the_host(self) -> None:
        for wrapper in ("", "cuda::proclaim_return_type<int>"):
            source = self.source(
                "#include <thrust/for_each.h>\n"
                f"void f(int* p) {{ auto set = {wrapper}([] __device__(int& x) {{ return x = 1; }});\n"
                "thrust::for_each_n(thrust::seq, p, 1, set); }\n",
                "source.cu",
            )
            self.assert_first_error("impel: .*__device__ lambda", NVCC, "-c", "--extended-lambda", DROP_IN, source)

    def test_the_address_of_what_a_device_lambda_returns_by_reference(self) -> None:
        source = self.source(
            "#include <impel/device_vector.hpp>\n#include <impel/views.hpp>\n"
            "auto positive() { return impel::views::filter(impel::placeholders::_1 > 0); }\n"
            "void f(impel::device_vector<int>& v, impel::device_vector<const int*>& pointers) {\n"
            "auto refer = impel::views::transform([] __device__(const int& x) -> const int& { return x; });\n"
            "auto point = impel::views::transform([] __device__(const int& x) -> const int* { return &x; });\n"
            "impel::ranges::copy(v | positive() | refer | point, pointers); }\n",
            "source.cu",
        )
        command = [NVCC, "-ptx", "--extended-lambda", f"-I{ROOT / 'include'}"]
        self.assert_first_error("impel: .*how long that lives", *command, source)

    def test_a_device_lambda_whose_fractions_an_integer_total_would_lose(self) -> None:
        def source(result: str) -> Path:
            return self.source(
                "#include <thrust/execution_policy.h>\n#include <thrust/transform_reduce.h>\n"
                f"int f(int* p) {{ auto half = [] __device__(int x) {result}{{ return x * .5f; }};\n"
                "return thrust::transform_reduce(thrust::device, p, p + 9, half, 0, thrust::plus<>()); }\n",
                "source.cu",
            )

        command = [NVCC, "-ptx", "--extended-lambda", DROP_IN]
        self.assert_first_error("impel: .*trailing return type", *command, source(""))
        self.succeeds(*command, source("-> float "))

    def test_a_device_only_operator_that_nvcc_lets_through_on_the_host_is_named_at_exit(self) -> None:
        source = self.source(
            "#include <thrust/extrema.h>\n"
            "struct key { int k; __device__ bool operator<(key b) const { return k < b.k; } };\n"
            "int main() { key keys[2] = {}; thrust::min_element(keys, keys + 2); }\n",
            "source.cu",
        )
        self.succeeds(NVCC, DROP_IN, source)
        self.assertRegex(self.fails("./a.out"), "impel: .*inside min_element on the host.*__device__")

    def test_host_and_device_iterators_in_one_call(self) -> None:
        self.assert_refused("impel: .*host", "thrust::transform(h.begin(), h.end(), d.begin(), thrust::negate<int>())")

    def test_a_kernel_in_a_file_that_gxx_compiles(self) -> None:
        source = HERE / "sources/kernels.cu"
        command = ["g++", "-fsyntax-only", "-xc++", DROP_IN, *CUDA_INCLUDES]
        self.assert_first_error("impel: .*needs the GPU's compiler", *command, source)
