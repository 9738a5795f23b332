# The example and a Thrust program, with an impel that is installed or fetched. The test copies their sources here.
cmake_minimum_required(VERSION 3.25)
project(packaged LANGUAGES CXX)

if(DEFINED GIT_URL)
  include(FetchContent)
  FetchContent_Declare(impel GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(impel)
else()
  find_package(impel ${WANTED} REQUIRED)
endif()

add_executable(particle_cells particle_cells.cpp)
target_link_libraries(particle_cells PRIVATE impel::impel)
impel_compile(particle_cells)

add_executable(app app.cpp kernels.cu)
target_link_libraries(app PRIVATE impel::thrust)
impel_compile(app)

add_executable(serial_app app.cpp kernels.cu)
target_link_libraries(serial_app PRIVATE impel::thrust)
impel_compile(serial_app BACKEND seq)
