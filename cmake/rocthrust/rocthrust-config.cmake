# Answers find_package(rocthrust) with impel, under ../switch.cmake. As with rocThrust, a file uses the GPU if HIP's
# compiler builds it.
find_package(Thrust REQUIRED CONFIG NO_DEFAULT_PATH PATHS "${CMAKE_CURRENT_LIST_DIR}/../thrust")

if(NOT TARGET roc::rocthrust)
  add_library(roc::rocthrust INTERFACE IMPORTED GLOBAL)
  target_link_libraries(roc::rocthrust INTERFACE Thrust::Thrust)
  # rocThrust's target brings rocPRIM's, and through it HIP's flags. Projects rely on both.
  find_package(rocprim QUIET CONFIG)
  if(TARGET roc::rocprim_hip)
    target_link_libraries(roc::rocthrust INTERFACE roc::rocprim_hip)
  else()
    target_link_libraries(roc::rocthrust INTERFACE $<TARGET_NAME_IF_EXISTS:hip::device>)
  endif()
endif()

foreach(_impel_prefix rocthrust ROCTHRUST)
  get_filename_component(${_impel_prefix}_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../include/drop_in" ABSOLUTE)
  set(${_impel_prefix}_INCLUDE_DIRS "${${_impel_prefix}_INCLUDE_DIR}")
  set(${_impel_prefix}_LIBRARY roc::rocthrust)
  set(${_impel_prefix}_LIBRARIES roc::rocthrust)
endforeach()
