#pragma once

#include "../../impel/future.hpp"
#include "detail/config.h"
