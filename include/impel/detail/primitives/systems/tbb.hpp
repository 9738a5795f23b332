// The CPU backend and its oneTBB executor.
#pragma once

#include "../../../../../backends/cpu/backend.hpp"
#include "../../../../../backends/tbb/executor.hpp"
