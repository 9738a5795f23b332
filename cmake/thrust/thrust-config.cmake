# Answers find_package(Thrust) with impel, under ../switch.cmake or -DThrust_DIR=<this folder>.
#
# It has the targets, functions and variables that NVIDIA's package documents. As there, the project enables its
# languages and chooses each file's compiler.
if(CMAKE_VERSION VERSION_LESS 3.25)
  message(FATAL_ERROR "impel needs CMake 3.25 or later, and this is ${CMAKE_VERSION}.")
endif()
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../backends.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../headers.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/functions.cmake")

# These are in the cache because a project may call find_package in one directory and read them in another.
set(THRUST_HOST_SYSTEM_OPTIONS CPP OMP TBB CACHE INTERNAL "")
set(THRUST_DEVICE_SYSTEM_OPTIONS CUDA HIP SYCL OMP TBB CPP CACHE INTERNAL "")
set(THRUST_DISPATCH_TYPE_OPTIONS Dynamic Force32bit Force64bit CACHE INTERNAL "")
set(THRUST_VERSION "${${CMAKE_FIND_PACKAGE_NAME}_VERSION}" CACHE INTERNAL "")
foreach(_impel_part MAJOR MINOR PATCH TWEAK COUNT)
  set(THRUST_VERSION_${_impel_part} "${${CMAKE_FIND_PACKAGE_NAME}_VERSION_${_impel_part}}" CACHE INTERNAL "")
endforeach()

if(NOT TARGET Thrust::Thrust)
  add_library(Thrust::Thrust INTERFACE IMPORTED GLOBAL)
  _impel_use_headers(Thrust::Thrust include)
  _impel_use_alias_headers(Thrust::Thrust)
  # A CCCL checkout goes on to include NVIDIA's own file directly, which leaves our targets alone if this one exists.
  add_library(Thrust::libcudacxx INTERFACE IMPORTED GLOBAL)
  target_link_libraries(Thrust::libcudacxx INTERFACE $<TARGET_NAME_IF_EXISTS:libcudacxx::libcudacxx>)
  target_link_libraries(Thrust::Thrust INTERFACE Thrust::libcudacxx)
  message(STATUS "impel: stands in for Thrust ${THRUST_VERSION}")
endif()

# A component is a system. An optional one is loaded only if the machine has it.
foreach(_impel_system IN LISTS ${CMAKE_FIND_PACKAGE_NAME}_FIND_COMPONENTS)
  _impel_check_thrust_system(DEVICE "${_impel_system}" "a component of find_package(Thrust)")
  _impel_has_thrust_system(${_impel_system} _impel_is_present)
  if(_impel_is_present OR (${CMAKE_FIND_PACKAGE_NAME}_FIND_REQUIRED
                           AND ${CMAKE_FIND_PACKAGE_NAME}_FIND_REQUIRED_${_impel_system}))
    _impel_load_thrust_system(${_impel_system})
  endif()
endforeach()
thrust_update_system_found_flags()
