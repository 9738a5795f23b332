#pragma once

#include "../../impel/advance.hpp"
#include "detail/config.h"
