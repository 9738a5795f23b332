#pragma once

#include "../../impel/optional.hpp"
#include "detail/config.h"
