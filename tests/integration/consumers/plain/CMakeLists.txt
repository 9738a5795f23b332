# The three lines of the README, in a project that enables only CXX.
cmake_minimum_required(VERSION 3.25)
project(plain LANGUAGES CXX)

add_executable(app ../sources/app.cpp ../sources/kernels.cu)

add_subdirectory(../../../.. impel)
target_link_libraries(app PRIVATE impel::thrust)
impel_compile(app ${COMPILE_ARGUMENTS})
