#pragma once

#include "../../impel/unique.hpp"
#include "detail/config.h"
