#pragma once

#include "../../../impel/detail/raw_reference_cast.hpp"
#include "config.h"
