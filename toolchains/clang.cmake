# Clang, for the omp, tbb and seq backends. Its OpenMP runtime is a separate package (libomp-dev on Debian).
find_program(CMAKE_CXX_COMPILER clang++ REQUIRED)
