#pragma once

#include "../../impel/memory.hpp"
#include "detail/config.h"
