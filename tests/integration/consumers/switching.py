"""Small projects that were written for Thrust, and are configured with cmake/switch.cmake."""

from pathlib import Path

from consumer import ROOT, Consumer

SWITCH = f"-DCMAKE_PROJECT_INCLUDE={ROOT / 'cmake/switch.cmake'}"
WHICH_THRUST = ("cmake", "-P", str(ROOT / "cmake/which_thrust.cmake"))
# It compiles only with impel. The header is the lightest that has the configuration.
NEEDS_IMPEL = "#include <thrust/version.h>\nstatic_assert(IMPEL_VERSION > 0);\nint main() {}\n"

FIND_MODULE = """
find_path(THRUST_INCLUDE_DIR thrust/version.h HINTS "${PROJECT_SOURCE_DIR}/vendor" REQUIRED)
find_path(CUB_INCLUDE_DIR cub/version.cuh REQUIRED)
find_path(LIBCUDACXX_INCLUDE_DIR cuda/std/version REQUIRED)
file(STRINGS "${THRUST_INCLUDE_DIR}/thrust/version.h" version REGEX "#define THRUST_VERSION [0-9]+")
message(STATUS "the module read: ${version}")
add_library(own::thrust INTERFACE IMPORTED)
target_include_directories(own::thrust INTERFACE ${THRUST_INCLUDE_DIR} ${CUB_INCLUDE_DIR} ${LIBCUDACXX_INCLUDE_DIR})
"""


def needs_system(system: str) -> str:
    return f"{NEEDS_IMPEL}static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_{system});\n"


class Switched(Consumer):
    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def project(self, body: str, source: str = NEEDS_IMPEL, languages: str = "CXX") -> None:
        """Writes a project with the target `app`, which `body` goes on to set up."""
        name = "app.cu" if "CUDA" in languages else "app.cpp"
        self.write(name, source)
        head = f"cmake_minimum_required(VERSION 3.18)\nproject(user {languages})\nadd_executable(app {name})\n"
        self.write("CMakeLists.txt", f'{head}list(APPEND CMAKE_MODULE_PATH "${{PROJECT_SOURCE_DIR}}/cmake")\n{body}\n')

    def vendor_thrust(self, folder: str = "vendor") -> None:
        """Writes a stand-in for an old Thrust, which knows none of the macros that would make it fail."""
        self.write(f"{folder}/thrust/version.h", "#define THRUST_VERSION 100802\n")

    def configure(self, *options: str) -> list[str]:
        return ["cmake", "--fresh", "-S.", "-Bbuild", "-GNinja", *options]

    def assert_switches(self, *options: str) -> str:
        """Builds the project with the switch, and returns what CMake printed."""
        printed = self.succeeds(*self.configure(SWITCH, *options))
        self.succeeds("cmake", "--build", "build", "-j1")
        self.assertIn("used impel", self.succeeds(*WHICH_THRUST, "build"))
        return printed
