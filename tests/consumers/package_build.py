"""Projects outside the checkout use impel's packages, on a machine that has the toolkit's Thrust and Debian's."""

import itertools
import shutil
import subprocess
import tempfile
from pathlib import Path

from consumer import HERE, OMP, ROOT, SEQ, TBB, Consumer, app_output
from toolkit import CUDA_INCLUDES, NVCC

DEBIANS_THRUST = Path("/usr/include/thrust")


class Packages(Consumer):
    packages: Path
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.packages = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        configure = ["cmake", "-S", str(ROOT), "-B", ".", "-DBACKEND=seq", "-DIMPEL_BUILD_TESTS=OFF"]
        for command in (configure, ["cpack"]):
            subprocess.run(command, cwd=cls.packages, check=True, stdout=subprocess.DEVNULL)
        (tarball,) = cls.packages.glob("impel-*.tar.gz")
        shutil.unpack_archive(tarball, cls.packages / "unpacked")
        cls.prefix = (cls.packages / "unpacked" / tarball.name.removesuffix(".tar.gz")).rename(cls.packages / "moved")

    def setUp(self) -> None:
        super().setUp()
        self.env["PKG_CONFIG_PATH"] = str(self.prefix / "share/pkgconfig")
        sources = (ROOT / "examples/particle_cells.cpp", ROOT / "examples/particles.hpp", HERE / "sources/app.cpp")
        for path in (*sources, HERE / "sources/kernels.cu", *(HERE / "packaged").iterdir()):
            shutil.copy(path, self.folder)

    def configure(self, *options: str) -> list[str]:
        return ["cmake", "-S.", "-Bbuild", "-GNinja", "-DCMAKE_BUILD_TYPE=Quick", *options]

    def assert_bins_points(self, program: str) -> None:
        points = self.source("0.5 0.5 0.5\n0.25 0.25 0.25\n2.25 2.25 2.25\n", "points.txt")
        self.assertRegex(self.succeeds(program, points, "1"), r"\Aparticles 3\ncells 2\n")

    def test_find_package_in_a_moved_tarball(self) -> None:
        self.succeeds(*self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DBACKEND=tbb", "-DWANTED=0.1"))
        self.succeeds("ninja", "-Cbuild", "-j1")
        self.assert_bins_points("build/particle_cells")
        self.assertEqual(self.succeeds("build/app"), app_output(TBB))
        self.assertEqual(self.succeeds("build/serial_app"), app_output(SEQ))

    def test_find_package_for_cuda(self) -> None:
        nvcc = (f"-DCMAKE_CUDA_COMPILER={NVCC}", "-DCMAKE_CUDA_ARCHITECTURES=75-virtual")
        self.succeeds(*self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DBACKEND=cuda", *nvcc))
        self.succeeds("ninja", "-Cbuild", "-j1", "app")
        self.assertIn("impel_cuda", self.succeeds("nm", "build/app"))

    def test_a_version_that_is_too_new(self) -> None:
        errors = self.fails(*self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DWANTED=99"))
        self.assertIn("impel-config.cmake, version", errors)

    def test_fetch_content_from_a_git_url(self) -> None:
        # A repository of the files as they are now, since the checkout may have changes or no history.
        origin = self.folder / "origin"
        for name in ("backends", "cmake", "include", "toolchains"):
            shutil.copytree(ROOT / name, origin / name)
        shutil.copy(ROOT / "CMakeLists.txt", origin)
        git = ("git", "-C", str(origin), "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for step in (("init", "--initial-branch=main"), ("add", "."), ("commit", "--message=impel")):
            self.succeeds(*git, *step)
        self.succeeds(*self.configure(f"-DGIT_URL={origin.as_uri()}"))
        self.succeeds("ninja", "-Cbuild", "-j1", "particle_cells", "app")
        self.assert_bins_points("build/particle_cells")
        self.assertEqual(self.succeeds("build/app"), app_output(OMP))

    def test_a_makefile_with_pkg_config(self) -> None:
        self.succeeds("make")
        self.assert_bins_points("./particle_cells")

    def test_the_header_and_pkg_config_agree_on_the_version(self) -> None:
        major, minor, patch = map(int, self.succeeds("pkg-config", "--modversion", "impel").split("."))
        claim = f"static_assert(IMPEL_VERSION == {major * 10000 + minor * 100 + patch});"
        flags = self.succeeds("pkg-config", "--cflags", "impel").split()
        self.succeeds("g++", "-fsyntax-only", *flags, self.source(f"#include <impel/version.hpp>\n{claim}\n"))

    def test_the_debian_package_holds_the_same_files_and_no_default_include_folder(self) -> None:
        (package,) = self.packages.glob("libimpel-dev_*_all.deb")
        self.succeeds("dpkg-deb", "--extract", package, "root")
        self.succeeds("diff", "--recursive", "root/usr", self.prefix)
        self.assertEqual([path.name for path in self.prefix.iterdir()], ["share"])

    def test_ours_wins_or_the_build_says_why_not(self) -> None:
        self.assertTrue(DEBIANS_THRUST.is_dir(), "`ci/setup package` installs Debian's Thrust")
        # The compiler ignores -I/usr/include, so Debian's copy gets a second address.
        (self.folder / "debian").mkdir()
        (self.folder / "debian/thrust").symlink_to(DEBIANS_THRUST)
        ours = self.succeeds("pkg-config", "--cflags", "impel-thrust").split()
        source = self.source("#include <thrust/pair.h>\nstatic_assert(sizeof(impel::pair<int, int>) == 8);\n")
        command = ("g++", "-fsyntax-only", "-fmax-errors=1", str(source))
        for order in itertools.permutations((ours, CUDA_INCLUDES, ["-Idebian"])):
            flags = list(itertools.chain(*order))
            with self.subTest(flags):
                if order[0] is ours:
                    self.succeeds(*command, *flags)
                else:
                    self.assert_first_error("another_Thrust_comes_before_impel", *command, *flags)
                self.succeeds(*command, *(flag if flag in ours else f"-isystem{flag[2:]}" for flag in flags))
