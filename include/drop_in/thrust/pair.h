#pragma once

#include "impel_drop_in.h"

#include "../../impel/pair.hpp"
#include "detail/config.h"
