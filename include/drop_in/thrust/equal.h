#pragma once

#include "../../impel/equal.hpp"
#include "detail/config.h"
