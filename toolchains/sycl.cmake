# SYCL through DPC++. icpx is CMAKE_CXX_COMPILER if that is set, then a normal oneAPI's, then `ci/setup sycl`'s.
include("${CMAKE_CURRENT_LIST_DIR}/prefixes.cmake")
set(IMPEL_TOOLCHAIN_BACKEND sycl)

_impel_tool_prefixes(sycl)
find_program(CMAKE_CXX_COMPILER icpx
  PATHS "$ENV{ONEAPI_ROOT}/compiler/latest" /opt/intel/oneapi/compiler/latest ${IMPEL_TOOL_PREFIXES}
  PATH_SUFFIXES bin linux/bin)
if(NOT CMAKE_CXX_COMPILER)
  message(FATAL_ERROR "impel: the sycl backend needs DPC++ (icpx), which was not found. Install oneAPI, or set "
                      "CMAKE_CXX_COMPILER. On Debian, `ci/setup sycl` installs it.")
endif()

# Lets programs run with no environment script. The runtime loads its plug-ins itself, which only DT_RPATH reaches.
if(IS_ABSOLUTE "${CMAKE_CXX_COMPILER}")
  get_filename_component(_impel_runtime "${CMAKE_CXX_COMPILER}/../../lib" ABSOLUTE)
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--disable-new-dtags,-rpath,${_impel_runtime}")
  set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")
endif()
