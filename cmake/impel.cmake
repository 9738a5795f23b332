# All that a user's project gets: the targets impel::impel and impel::thrust, and the macro impel_compile.
# Paths are relative to this file and the targets are imported, so it serves a checkout and an installed copy alike.
if(CMAKE_VERSION VERSION_LESS 3.25)
  message(FATAL_ERROR "impel needs CMake 3.25 or later, and this is ${CMAKE_VERSION}.")
endif()
if(TARGET impel::impel)
  return()
endif()
cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/backends.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/compile.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/headers.cmake")

function(_impel_add_libraries default_backend)
  # Evaluated on the target that links us, so each target can have a backend of its own.
  set(chosen "$<TARGET_PROPERTY:IMPEL_BACKEND>")

  add_library(impel::impel INTERFACE IMPORTED GLOBAL)
  _impel_use_headers(impel::impel include)
  target_link_libraries(impel::impel INTERFACE "impel::backend_$<IF:$<BOOL:${chosen}>,${chosen},${default_backend}>")

  add_library(impel::thrust INTERFACE IMPORTED GLOBAL)
  _impel_use_alias_headers(impel::thrust)
  target_link_libraries(impel::thrust INTERFACE impel::impel)
  set_property(GLOBAL PROPERTY IMPEL_BACKEND "${default_backend}")
endfunction()

block(PROPAGATE _impel_backend)
  if(NOT "${IMPEL_BACKEND}" STREQUAL "")
    set(_impel_backend "${IMPEL_BACKEND}")
    _impel_check_backend("${_impel_backend}" "IMPEL_BACKEND")
  elseif(NOT "${BACKEND}" STREQUAL "")
    set(_impel_backend "${BACKEND}")
    _impel_check_backend("${_impel_backend}" "BACKEND"
                         " If your project has its own use for BACKEND, set IMPEL_BACKEND, which overrides it.")
  elseif(IMPEL_TOOLCHAIN_BACKEND)
    set(_impel_backend "${IMPEL_TOOLCHAIN_BACKEND}")
  else()
    set(_impel_backend omp)
  endif()
endblock()

_impel_enable_backend(${_impel_backend})
_impel_add_libraries(${_impel_backend})
message(STATUS "impel: the device backend is ${_impel_backend}")
unset(_impel_backend)
