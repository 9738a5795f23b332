#pragma once

#include "../../impel/extrema.hpp"
#include "detail/config.h"
