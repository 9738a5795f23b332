#pragma once

#include "../../../impel/compat/memory_algorithms.hpp"
#include "config.h"
