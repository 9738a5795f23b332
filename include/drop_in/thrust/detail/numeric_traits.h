#pragma once

#include "../../../impel/compat/numeric_traits.hpp"
#include "config.h"
