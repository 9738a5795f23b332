#pragma once

#include "../../impel/reverse.hpp"
#include "detail/config.h"
