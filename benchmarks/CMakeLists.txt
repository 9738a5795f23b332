# One benchmark against one library, built as a user would build it. benchmarks/run drives this project.
cmake_minimum_required(VERSION 3.25)
project(impel_benchmark LANGUAGES CXX)

set(PROGRAM yardstick CACHE STRING "The benchmark: a source file of this folder, without .cpp")
set(LIBRARY impel CACHE STRING "impel, thrust (the CUDA toolkit's) or thrust-cached (with a caching allocator)")
set(CMAKE_CXX_STANDARD 17)

add_subdirectory(.. impel)
add_executable(benchmark ${PROGRAM}.cpp)
impel_compile(benchmark)
target_compile_options(benchmark PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-march=native>")

if(PROGRAM MATCHES "^cuda/")  # these have NVIDIA's Thrust and CUB beside impel::
  target_link_libraries(benchmark PRIVATE impel::impel)
elseif(PROGRAM MATCHES "^mpi_")
  target_link_libraries(benchmark PRIVATE impel::mpi)
elseif(LIBRARY STREQUAL "impel")
  target_link_libraries(benchmark PRIVATE impel::thrust)
  target_compile_definitions(benchmark PRIVATE WITH_IMPEL)
elseif(LIBRARY STREQUAL "thrust-cached")
  target_compile_definitions(benchmark PRIVATE CACHED)
elseif(NOT BACKEND STREQUAL "cuda")
  find_package(CUDAToolkit REQUIRED)
  list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /cccl OUTPUT_VARIABLE cccl)
  string(TOUPPER ${BACKEND} system)
  target_include_directories(benchmark PRIVATE ${cccl} ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(benchmark PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_${system})
endif()
