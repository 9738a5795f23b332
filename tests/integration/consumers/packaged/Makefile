CXXFLAGS = -std=c++17 -fopenmp $(shell pkg-config --cflags impel)

particle_cells: particle_cells.cpp
