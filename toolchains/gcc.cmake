# GCC, for the omp, tbb and seq backends.
find_program(CMAKE_CXX_COMPILER g++ REQUIRED)
