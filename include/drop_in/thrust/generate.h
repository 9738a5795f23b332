#pragma once

#include "../../impel/generate.hpp"
#include "detail/config.h"
