# A project written for NVIDIA's Thrust. It never names impel.
cmake_minimum_required(VERSION 3.15)
project(thrust_package LANGUAGES CXX)

find_package(Thrust 1.17 REQUIRED CONFIG)
thrust_create_target(Thrust FROM_OPTIONS DEVICE OMP)

add_executable(app ../sources/app.cpp ../sources/kernels.cu)
if(THRUST_DEVICE_SYSTEM STREQUAL "CUDA")
  enable_language(CUDA)
  set_property(TARGET app PROPERTY CUDA_ARCHITECTURES 75)
else()
  set_source_files_properties(../sources/kernels.cu PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -xc++)
endif()
target_link_libraries(app Thrust)
