#pragma once

#include "../../../impel/detail/raw_pointer_cast.hpp"
#include "config.h"
