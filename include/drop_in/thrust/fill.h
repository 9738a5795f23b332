#pragma once

#include "../../impel/fill.hpp"
#include "detail/config.h"
