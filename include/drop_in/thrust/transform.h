#pragma once

#include "../../impel/transform.hpp"
#include "detail/config.h"
