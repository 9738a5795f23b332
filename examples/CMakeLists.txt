add_executable(particle_cells particle_cells.cpp)
target_link_libraries(particle_cells PRIVATE impel::impel)
impel_compile(particle_cells)
