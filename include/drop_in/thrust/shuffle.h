#pragma once

#include "../../impel/shuffle.hpp"
#include "detail/config.h"
