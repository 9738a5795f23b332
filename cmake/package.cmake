# `cmake --install` and `cpack`. Nothing in an install depends on the backend, or on where it lies.
#
# It copies the checkout's layout to a folder that find_package searches and compilers do not, so it hides no Thrust.
set(impel_folder share/impel)
install(DIRECTORY include backends cmake toolchains DESTINATION ${impel_folder}
        PATTERN development.cmake EXCLUDE PATTERN package.cmake EXCLUDE PATTERN *.pc.in EXCLUDE)
install(PROGRAMS ci/setup DESTINATION ${impel_folder}/ci)  # the error for a missing toolchain points to it
install(DIRECTORY docs DESTINATION share/doc/impel)
install(FILES README.md DESTINATION share/doc/impel)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(impel-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/impel-config-version.cmake" DESTINATION ${impel_folder}/cmake)

foreach(module impel impel-thrust)
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${module}.pc" DESTINATION share/pkgconfig)
endforeach()

set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME impel-${PROJECT_VERSION})
set(CPACK_PACKAGE_CONTACT "The impel project")
set(CPACK_DEBIAN_PACKAGE_NAME libimpel-dev)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.25), libtbb-dev, libopenmpi-dev")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Headers and CMake files for CUDA, HIP, SYCL, OpenMP and oneTBB.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
include(CPack)
