#pragma once

#include "../../impel/complex.hpp"
#include "detail/config.h"
