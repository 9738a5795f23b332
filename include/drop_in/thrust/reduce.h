#pragma once

#include "../../impel/reduce.hpp"
#include "detail/config.h"
