# HIP on NVIDIA GPUs: HIP's headers over nvcc. IMPEL_HIP_INCLUDE_DIR may name any folder that holds hip/.
include("${CMAKE_CURRENT_LIST_DIR}/cuda.cmake")
set(IMPEL_TOOLCHAIN_BACKEND hip)
set(CMAKE_HIP_PLATFORM nvidia CACHE STRING "HIP's platform: amd or nvidia")

find_path(IMPEL_HIP_INCLUDE_DIR hip/hip_runtime.h HINTS ENV HIP_PATH ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include)

# Debian's HIP 5 names parts of the CUDA runtime that versions 12 and 13 removed.
if(EXISTS "${IMPEL_HIP_INCLUDE_DIR}/hip/hip_version.h")
  file(STRINGS "${IMPEL_HIP_INCLUDE_DIR}/hip/hip_version.h" _impel_old_hip REGEX "define HIP_VERSION_MAJOR 5")
  if(_impel_old_hip)
    set(IMPEL_HIP_COMPAT_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/compat/hip_nvidia")
  endif()
endif()
