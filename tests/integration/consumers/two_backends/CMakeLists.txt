# One source, built for two backends, and linked into one program: as objects, and as shared libraries.
cmake_minimum_required(VERSION 3.25)
project(two_backends LANGUAGES CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_subdirectory(../../../.. impel)

function(add_part name)
  add_library(${name} OBJECT part.cpp)
  target_compile_definitions(${name} PRIVATE PART=${name})
  target_link_libraries(${name} PRIVATE impel::impel)
  impel_compile(${name} ${ARGN})
  add_library(${name}_shared SHARED)
  target_link_libraries(${name}_shared PRIVATE ${name})
endfunction()

add_part(first)
add_part(second BACKEND ${SECOND_BACKEND})

add_executable(from_objects main.cpp)
target_link_libraries(from_objects PRIVATE first second)
add_executable(from_shared main.cpp)
target_link_libraries(from_shared PRIVATE first_shared second_shared)
