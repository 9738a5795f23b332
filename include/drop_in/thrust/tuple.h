#pragma once

#include "../../impel/tuple.hpp"
#include "detail/config.h"
