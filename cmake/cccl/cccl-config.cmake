# Answers find_package(CCCL) under ../switch.cmake, on a machine that has neither CCCL nor a CUDA toolkit. Only Thrust
# is provided: the targets for CUB and libcu++ exist, and are empty.
find_package(Thrust REQUIRED CONFIG NO_DEFAULT_PATH PATHS "${CMAKE_CURRENT_LIST_DIR}/../thrust")

if(NOT TARGET CCCL::CCCL)
  message(STATUS "impel: CCCL is not installed, so CCCL::CCCL has neither CUB nor libcu++")
  foreach(_impel_name CCCL CUB libcudacxx)
    add_library(CCCL::${_impel_name} INTERFACE IMPORTED GLOBAL)
  endforeach()
  if(CCCL_ENABLE_DEFAULT_THRUST_TARGET OR NOT DEFINED CCCL_ENABLE_DEFAULT_THRUST_TARGET)
    thrust_create_target(CCCL::Thrust GLOBAL FROM_OPTIONS ADVANCED
                         HOST_OPTION CCCL_THRUST_HOST_SYSTEM DEVICE_OPTION CCCL_THRUST_DEVICE_SYSTEM)
    target_link_libraries(CCCL::CCCL INTERFACE CCCL::Thrust)
  endif()
endif()
