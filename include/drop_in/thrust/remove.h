#pragma once

#include "../../impel/remove.hpp"
#include "detail/config.h"
