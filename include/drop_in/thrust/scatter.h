#pragma once

#include "../../impel/scatter.hpp"
#include "detail/config.h"
