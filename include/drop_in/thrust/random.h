#pragma once

#include "../../impel/random.hpp"
#include "detail/config.h"
