#pragma once

#include "../../impel/copy.hpp"
#include "detail/config.h"
