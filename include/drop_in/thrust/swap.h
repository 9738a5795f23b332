#pragma once

#include "../../impel/swap.hpp"
#include "detail/config.h"
