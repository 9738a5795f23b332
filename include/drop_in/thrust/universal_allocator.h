#pragma once

#include "../../impel/universal_vector.hpp"
#include "detail/config.h"
