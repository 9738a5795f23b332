#pragma once

#include "../../impel/count.hpp"
#include "detail/config.h"
