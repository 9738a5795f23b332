cmake_minimum_required(VERSION 3.25)
project(impel VERSION 0.1.0 DESCRIPTION "Parallel algorithms for GPUs and CPUs, with Thrust's API" LANGUAGES CXX)

if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/impel.cmake)
  return()
endif()

include(cmake/development.cmake)
include(cmake/impel.cmake)
add_subdirectory(examples)

option(IMPEL_BUILD_TESTS "Build the tests, which need doctest" ON)
if(IMPEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
