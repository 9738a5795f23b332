"""Other projects build against impel and get right answers."""

import re
from fractions import Fraction
from pathlib import Path

from consumer import DROP_IN, HERE, OMP, ROOT, SEQ, STRICT_WARNINGS, TBB, Consumer, app_output, parts_output
from manual import manual_as_source


class WithCMake(Consumer):
    def test_a_target_picks_its_own_backend(self) -> None:
        self.build("plain", "-DBACKEND=seq", "-DCOMPILE_ARGUMENTS=BACKEND;omp")
        self.assertEqual(self.succeeds("./app"), app_output(OMP))

    def test_two_backends_in_one_program(self) -> None:
        self.build("two_backends", "-DSECOND_BACKEND=tbb")
        for program in ("./from_objects", "./from_shared"):
            self.assertEqual(self.succeeds(program), parts_output(OMP, TBB))

    def test_two_shared_libraries_with_one_backend_and_hidden_symbols(self) -> None:
        self.build("two_backends", "-DSECOND_BACKEND=omp", "-DCMAKE_VISIBILITY_INLINES_HIDDEN=ON")
        self.assertEqual(self.succeeds("./from_shared"), parts_output(OMP, OMP))

    def test_find_package_thrust(self) -> None:
        self.build("thrust_package", f"-DThrust_DIR={ROOT / 'cmake/thrust'}", "-DTHRUST_DEVICE_SYSTEM=TBB")
        self.assertEqual(self.succeeds("./app"), app_output(TBB))


class WithMake(Consumer):
    def test_fopenmp_means_omp_and_a_mismatch_does_not_link(self) -> None:
        self.succeeds(*self.make("CXXFLAGS=-fopenmp", "KERNEL_FLAGS=-fopenmp"))
        self.assertEqual(self.succeeds("./app"), app_output(OMP))
        (self.folder / "app.o").unlink()
        self.assertRegex(self.fails(*self.make("LDLIBS=-fopenmp")), "undefined reference to .sort_and_sum.*impel_seq")

    def test_a_mismatch_in_a_return_type_does_not_link(self) -> None:
        declaration = "#include <thrust/device_vector.h>\nthrust::device_vector<int> make()"
        self.succeeds("g++", "-c", "-fopenmp", DROP_IN, self.source(f"{declaration} {{ return {{}}; }}\n", "make.cpp"))
        user = self.source(f"{declaration};\nint main() {{ make(); }}\n")
        self.assertRegex(
            self.fails("g++", DROP_IN, user, "make.o", "-lgomp"), "undefined reference to .make.*impel_seq"
        )

    def test_files_that_infer_different_backends_stop_at_start_up(self) -> None:
        def compile_as(name: str, source: Path, *flags: str) -> None:
            self.succeeds("g++", "-c", "-fPIC", DROP_IN, f"-I{ROOT / 'include'}", *flags, source, "-o", name)

        compile_as("omp.o", HERE / "sources/model.cpp", "-fopenmp")
        compile_as("inferred.o", HERE / "sources/model_user.cpp")
        compile_as("chosen.o", HERE / "sources/model_user.cpp", "-DIMPEL_BACKEND=IMPEL_BACKEND_SEQ")
        on_host = (
            "#include <impel/impel.hpp>\n"
            "struct only_declared { impel::device_vector<int> cells; impel::device_ptr<int> first; };\n"
            "int main() { return impel::host_vector<int>(1)[0]; }\n"
        )
        compile_as("host.o", self.source(on_host))
        compile_as("universal.o", self.source(on_host.replace("host_vector", "universal_vector")))
        for inferred in ("inferred.o", "universal.o"):
            self.succeeds("g++", "-fopenmp", "omp.o", inferred)
            self.assertRegex(self.fails("./a.out"), "impel: .*two backends, (omp and seq|seq and omp).*-DIMPEL_BACKEND")
        self.succeeds("g++", "-shared", "-fopenmp", "omp.o", "-o", "libmodel.so")
        for parts in (["omp.o", "chosen.o"], ["omp.o", "host.o"], ["inferred.o", "./libmodel.so"]):
            with self.subTest(parts):
                self.succeeds("g++", "-fopenmp", *parts)
                self.succeeds("./a.out")

    def test_thrust_device_system_outranks_the_compiler(self) -> None:
        flags = "-fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP"
        self.succeeds(*self.make(f"CXXFLAGS={flags}", f"KERNEL_FLAGS={flags}"))
        self.assertEqual(self.succeeds("./app"), app_output(SEQ))

    def test_thrust_device_system_says_when_it_outranks_the_builds_backend(self) -> None:
        command = ["g++", "-fsyntax-only", DROP_IN, "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP"]
        source = self.source("#include <thrust/pair.h>\n")
        self.assertIn("overrides", self.attempt(*command, "-DIMPEL_BACKEND=IMPEL_BACKEND_OMP", source).stderr)
        self.assertEqual(self.attempt(*command, "-DIMPEL_BACKEND=IMPEL_BACKEND_SEQ", source).stderr, "")

    def test_the_c_preprocessor_reads_the_version(self) -> None:
        source = self.source("#include <thrust/version.h>\nTHRUST_VERSION\n")
        self.assertEqual(self.succeeds("g++", "-xc", "-E", "-P", DROP_IN, source).strip(), "200805")

    def test_the_older_macros_choose_the_systems_too(self) -> None:
        source = self.source(
            "#include <thrust/version.h>\n"
            "static_assert(IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_TBB && IMPEL_HOST_BACKEND == IMPEL_BACKEND_OMP);\n"
        )
        flags = ["-DTHRUST_DEVICE_BACKEND=THRUST_DEVICE_BACKEND_TBB", "-DTHRUST_HOST_BACKEND=THRUST_HOST_BACKEND_OMP"]
        self.succeeds("g++", "-fsyntax-only", "-fopenmp", *flags, DROP_IN, source)

    def test_the_example_raises_no_warning_when_fully_optimised(self) -> None:
        flags = ["-O3", "-DNDEBUG", "-Wall", "-Wextra", "-Werror", "-fopenmp", DROP_IN, f"-I{ROOT / 'include'}"]
        self.succeeds("g++", "-c", *flags, "-DIMPEL_DETAIL_KEEP_WARNINGS", ROOT / "examples/particle_cells.cpp")

    def test_strict_warnings_find_nothing_inside_the_library(self) -> None:
        for compiler in ("g++", "clang++"):
            with self.subTest(compiler):
                source = HERE / "sources/mixed_signs.cpp"
                self.succeeds(compiler, "-std=c++17", "-fsyntax-only", "-fopenmp", DROP_IN, *STRICT_WARNINGS, source)

    def test_exact_sums_survive_a_compiler_that_regroups_additions(self) -> None:
        exact = float(1 + 1023 * Fraction(float.fromhex("0x1.0000000001p-20"))).hex()
        for compiler in ("g++", "clang++"):
            with self.subTest(compiler):
                flags = ["-std=c++17", "-O2", "-ffast-math", "-fno-finite-math-only", f"-I{ROOT / 'include'}"]
                self.succeeds(compiler, *flags, HERE / "sources/exact_sums.cpp")
                self.assertEqual(self.succeeds("./a.out").split(), [exact, exact])

    def test_the_code_in_the_manual_compiles(self) -> None:
        source = self.source(manual_as_source(with_mpi=False))
        self.succeeds("g++", "-fsyntax-only", "-fopenmp", f"-I{ROOT / 'include'}", source)

    def test_the_multi_launch_macro_reaches_every_policy(self) -> None:
        source = self.source(
            "#include <impel/execution_policy.hpp>\n"
            "template <class P> int mode(P p) "
            "{ return static_cast<int>(impel::detail::backend_of(p).progress_mode); }\n"
            "int main() { return mode(impel::device) != mode(impel::device.multi_launch()); }\n"
        )
        emulator = ["-DIMPEL_BACKEND=IMPEL_BACKEND_CUSTOM", f'-DIMPEL_VENDOR_HEADER="{ROOT}/tests/emulator/vendor.hpp"']
        self.succeeds("g++", "-DIMPEL_MULTI_LAUNCH", *emulator, f"-I{ROOT / 'include'}", source)
        self.succeeds("./a.out")
        self.succeeds("g++", "-DIMPEL_MULTI_LAUNCH=0", *emulator, f"-I{ROOT / 'include'}", source)
        self.fails("./a.out")

    def test_no_name_is_a_macro_of_qt_a_system_header_or_a_typical_simulation(self) -> None:
        """Thrust has the other single letters too."""
        names = (
            "[GHIJKMOPQWYZ]|B0|Real|Int|emit|signals|slots|foreach|forever|small|near|far|interface|Status|Bool|None"
        )
        taken = re.compile(rf"\b({names})\b")
        for header in (path for folder in ("include", "backends") for path in (ROOT / folder).rglob("*.h*")):
            code = re.sub(r'//.*|"(?:\\.|[^"\\\n])*"', "", header.read_text())
            self.assertEqual(taken.findall(code), [], header)

    def test_an_unqualified_abs_does_not_truncate(self) -> None:
        check = "static_assert(sizeof(abs(0.5)) == 8 && sizeof(sqrt(0.5F)) == 4 && sizeof(isnan(0.5)) == 1);"
        for header in ("device_vector", "execution_policy", "sort", "transform_reduce"):
            with self.subTest(header):
                self.succeeds("g++", "-fsyntax-only", DROP_IN, self.source(f"#include <thrust/{header}.h>\n{check}\n"))

    def test_a_header_brings_what_thrusts_does(self) -> None:
        for header, names in {
            "device_ptr": "fill transform for_each counting_iterator zip_iterator distance plus",
            "extrema": "device copy reduce inclusive_scan transform_reduce",
            "functional": "tuple device_reference",
            "partition": "sort remove_if count_if sequence",
            "shuffle": "default_random_engine",
        }.items():
            with self.subTest(header):
                uses = "".join(f"using thrust::{name};\n" for name in names.split())
                self.succeeds("g++", "-fsyntax-only", DROP_IN, self.source(f"#include <thrust/{header}.h>\n{uses}"))


class Mistakes(Consumer):
    def test_omp_without_openmp(self) -> None:
        source = ROOT / "tests/integration/consumers/sources/kernels.cu"
        system = "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP"
        self.assert_first_error("impel: .*-fopenmp", "g++", "-fsyntax-only", "-xc++", DROP_IN, system, source)

    def test_a_common_mistake_gets_one_short_error(self) -> None:
        for call, cause in (
            ("sort_by_key(d.begin(), d.end())", "no matching function"),
            ("transform(d.begin(), d.end(), negate, d.begin())", "must be an iterator"),
            ("reduce(d.begin(), d.end(), thrust::plus<int>(), 0)", "must be a functor"),
            ("reduce(d.begin(), d.end(), thrust::plus<int>())", "initial value"),
            ("sort(p.begin(), p.end())", "no operator<"),
            ("sort(d.begin(), d.end(), negate)", "takes two arguments"),
            ("copy(p.begin(), p.end(), p.cbegin())", "range that is const"),
        ):
            with self.subTest(call):
                source = self.source(
                    "#include <thrust/device_vector.h>\n#include <thrust/sort.h>\nstruct point { int x; };\n"
                    "void f(thrust::device_vector<int>& d, thrust::device_vector<point>& p) {\n"
                    f"auto negate = [](int x) {{ return -x; }}; thrust::{call}; }}\n"
                )
                for compiler in ("g++", "clang++"):
                    report = self.fails(compiler, "-std=c++17", "-fsyntax-only", DROP_IN, source).replace(str(ROOT), "")
                    self.assertIn(cause, next(line for line in report.splitlines() if "error:" in line))
                    self.assertLess(len(report), 5000, report)

    def test_a_const_range_as_an_output(self) -> None:
        for call in (
            "fill(c.begin(), c.end(), 1)",
            "inclusive_scan(d.begin(), d.end(), c.begin())",
            "sort(c.begin(), c.end())",
            "sort_by_key(d.begin(), d.end(), thrust::make_zip_iterator(d.begin(), c.begin()))",
        ):
            with self.subTest(call):
                source = self.source(
                    "#include <thrust/device_vector.h>\n#include <thrust/sort.h>\n"
                    f"template <class V> void f(const V& c, V& d) {{ thrust::{call}; }}\n"
                    "void g(thrust::device_vector<int>& v) { f(v, v); }\n"
                )
                self.assert_first_error("impel: .*range that is const", "g++", "-fsyntax-only", DROP_IN, source)

    def test_a_checked_build_reports_what_is_still_live_after_static_destructors(self) -> None:
        source = self.source(
            "#include <thrust/device_malloc.h>\n#include <thrust/device_vector.h>\n"
            "thrust::device_vector<int> freed_at_exit(10);\n"
            "int main() { freed_at_exit.resize(20); thrust::device_malloc<int>(25); }\n"
        )
        self.succeeds("g++", "-DIMPEL_CHECKED", DROP_IN, source)
        self.assertRegex(self.attempt("./a.out").stderr, r"\Aimpel: leak: 100 bytes at \w+ were never freed\n\Z")

    def test_the_inl_file_of_an_algorithm_brings_the_algorithm(self) -> None:
        # Editors add such includes by themselves, because Thrust defines its functions there.
        files = (ROOT / "include/drop_in/thrust/detail").glob("*.inl")
        headers = "".join(f"#include <thrust/detail/{path.name}>\n" for path in files)
        source = self.source(f"{headers}using thrust::gather, thrust::set_union, thrust::sort, thrust::unique;\n")
        self.succeeds("g++", "-fsyntax-only", DROP_IN, source)

    def test_the_alias_headers_declare_none_of_impels_own_names(self) -> None:
        headers = "".join(f"#include <thrust/{path.name}>\n" for path in (ROOT / "include/drop_in/thrust").glob("*.h"))
        names = "stream, grid, histogram, team, heap, window, tile, into, hash, local, stencil, top_k, device_count"
        source = self.source(f"{headers}using namespace thrust;\nint {names};\nint f() {{ return {names}; }}\n")
        self.succeeds("g++", "-fsyntax-only", DROP_IN, source)
