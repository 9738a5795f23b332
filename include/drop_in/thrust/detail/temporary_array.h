#pragma once

#include "../../../impel/compat/temporary_array.hpp"
#include "config.h"
