#pragma once

#include "../../impel/mismatch.hpp"
#include "detail/config.h"
