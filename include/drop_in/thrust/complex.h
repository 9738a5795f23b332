#pragma once

#include "impel_drop_in.h"

#include "../../impel/complex.hpp"
#include "detail/config.h"
