# A project that never looks for MPI itself, and links impel::mpi only through another target.
cmake_minimum_required(VERSION 3.25)
project(with_mpi LANGUAGES CXX)

add_executable(app mpi_app.cpp)

add_subdirectory(../../../.. impel)
add_library(dependencies INTERFACE)
target_link_libraries(dependencies INTERFACE impel::mpi)
target_link_libraries(app PRIVATE dependencies)
