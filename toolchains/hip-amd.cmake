# AMD GPUs. The compiler is CMAKE_HIP_COMPILER or $HIPCXX if either is set, then a normal ROCm's, then Debian's.
include("${CMAKE_CURRENT_LIST_DIR}/prefixes.cmake")
set(IMPEL_TOOLCHAIN_BACKEND hip)

# With a GPU present, CMake finds its architecture.
if(NOT EXISTS /dev/kfd)
  set(CMAKE_HIP_ARCHITECTURES "gfx90a;gfx1030" CACHE STRING "HIP architectures")
endif()

find_path(IMPEL_HIP_INCLUDE_DIR hip/hip_runtime.h HINTS ENV HIP_PATH ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include)
if(DEFINED ENV{HIPCXX})
  find_program(CMAKE_HIP_COMPILER "$ENV{HIPCXX}")
endif()
if(NOT IMPEL_HIP_INCLUDE_DIR)
  return()
endif()
if(NOT IMPEL_HIP_INCLUDE_DIR STREQUAL "/usr/include" OR EXISTS /usr/lib/cmake/hip-lang)
  find_program(CMAKE_HIP_COMPILER clang++ HINTS "${IMPEL_HIP_INCLUDE_DIR}/.." PATH_SUFFIXES llvm/bin lib/llvm/bin)
  return()
endif()

# ---- The rest is for Debian 12's ROCm 5.2.

# The choice of compiler needs the card's architecture before CMake looks for it. gfx000 is the CPU.
if(NOT CMAKE_HIP_ARCHITECTURES)
  execute_process(COMMAND rocm_agent_enumerator OUTPUT_VARIABLE agents COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "gfx[1-9][0-9a-f]+" agents "${agents}")
  list(REMOVE_DUPLICATES agents)
  set(CMAKE_HIP_ARCHITECTURES "${agents}" CACHE STRING "HIP architectures")
endif()

# Its compiler, clang 15, predates these architectures. They take clang 19 and the device libraries of `ci/setup hip`.
if(CMAKE_HIP_ARCHITECTURES MATCHES "gfx(9[45].|1[12]..)")
  _impel_tool_prefixes(rocm)
  find_program(CMAKE_HIP_COMPILER clang++-19)
  find_path(IMPEL_HIP_DEVICE_LIBRARIES ockl.bc PATHS ${IMPEL_TOOL_PREFIXES} PATH_SUFFIXES lib/amdgcn/bitcode)
  set(IMPEL_HIP_COMPAT_OPTIONS "-include${CMAKE_CURRENT_LIST_DIR}/compat/hip_fence.h")
else()
  find_program(CMAKE_HIP_COMPILER clang++-15)
  find_path(IMPEL_HIP_DEVICE_LIBRARIES ockl.bc PATHS /usr/lib/x86_64-linux-gnu/amdgcn/bitcode)
endif()
if(NOT IMPEL_HIP_DEVICE_LIBRARIES)
  message(FATAL_ERROR "impel: no ROCm device libraries for ${CMAKE_HIP_ARCHITECTURES}. `ci/setup hip` installs them.")
endif()
# clang finds no version file there, and without one it leaves out the device's overloads of <cmath>.
set(CMAKE_HIP_FLAGS_INIT "--hip-version=5.2.21153 --rocm-path=/usr --rocm-device-lib-path=${IMPEL_HIP_DEVICE_LIBRARIES}")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_HIP_ARCHITECTURES)

# CMake 3.25 misses the hip-lang package in Debian's multiarch directory, so it is given a stand-in.
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${CMAKE_BINARY_DIR}/rocm-root")
file(CONFIGURE OUTPUT "${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib/cmake/hip-lang/hip-lang-config.cmake" CONTENT [[
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED)
  set_target_properties(hip-lang::device PROPERTIES
    INTERFACE_LINK_OPTIONS "$<$<LINK_LANGUAGE:HIP>:--hip-link>"
    INTERFACE_LINK_LIBRARIES amdhip64)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
]] @ONLY)
