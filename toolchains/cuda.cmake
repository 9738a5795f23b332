# NVIDIA GPUs. nvcc is CMAKE_CUDA_COMPILER or $CUDACXX if either is set, then a normal install, then `ci/setup cuda`'s.
include("${CMAKE_CURRENT_LIST_DIR}/prefixes.cmake")
set(IMPEL_TOOLCHAIN_BACKEND cuda)

if(NOT CMAKE_CUDA_COMPILER AND DEFINED ENV{CUDACXX})
  find_program(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}")
elseif(NOT CMAKE_CUDA_COMPILER)
  block()
    _impel_tool_prefixes(cuda13)
    set(newest "${IMPEL_TOOL_PREFIXES}")
    _impel_tool_prefixes(cuda12)
    find_program(CMAKE_CUDA_COMPILER nvcc
      HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH ENV CUDA_HOME
      PATHS /usr/local/cuda /opt/cuda ${newest} ${IMPEL_TOOL_PREFIXES}
      PATH_SUFFIXES bin)
  endblock()
endif()
