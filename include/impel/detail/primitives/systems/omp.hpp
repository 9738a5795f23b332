// The CPU backend and its OpenMP executor.
#pragma once

#include "../../../../../backends/cpu/backend.hpp"
#include "../../../../../backends/omp/executor.hpp"
