#pragma once

#include "../../impel/limits.hpp"
#include "detail/config.h"
