# A project that never looks for MPI itself.
cmake_minimum_required(VERSION 3.25)
project(with_mpi LANGUAGES CXX)

add_executable(app mpi_app.cpp)

add_subdirectory(../../.. impel)
target_link_libraries(app PRIVATE impel::mpi)
impel_compile(app)
