"""Other projects use impel::mpi. The manual's code is compiled here too, since some of it does."""

from consumer import ROOT, Consumer
from manual import manual_as_source


class WithMpi(Consumer):
    def test_linking_the_target_is_enough(self) -> None:
        self.build("with_mpi")
        self.assertEqual(self.succeeds("./app"), "6\n")

    def test_a_missing_mpi_stops_the_configuration(self) -> None:
        self.assertIn(
            "ci/setup mpi", " ".join(self.fails(*self.cmake("with_mpi", "-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON")).split())
        )

    def test_elements_that_are_not_trivially_copyable(self) -> None:
        source = self.source(
            "#include <impel/mpi.hpp>\n"
            "void f(std::vector<int>& k, std::vector<std::string>& v) { impel::mpi::sort_by_key(0, k, v); }\n"
        )
        command = ["mpicxx", "-fsyntax-only", "-DOMPI_SKIP_MPICXX", f"-I{ROOT / 'include'}"]
        self.assert_first_error("impel: .*trivially copyable", *command, source)

    def test_the_code_in_the_manual_compiles(self) -> None:
        source = self.source("#include <impel/mpi.hpp>\n" + manual_as_source(with_mpi=True))
        self.succeeds("mpicxx", "-fsyntax-only", "-DOMPI_SKIP_MPICXX", f"-I{ROOT / 'include'}", source)
