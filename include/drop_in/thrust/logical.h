#pragma once

#include "../../impel/logical.hpp"
#include "detail/config.h"
