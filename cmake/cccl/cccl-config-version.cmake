include("${CMAKE_CURRENT_LIST_DIR}/../thrust/thrust-config-version.cmake")

# CPM and FetchContent look quietly before they download. They should go on to download, and so get CUB and libcu++.
if(CCCL_FIND_QUIETLY AND NOT CCCL_FIND_REQUIRED)
  set(PACKAGE_VERSION_UNSUITABLE TRUE)
endif()
