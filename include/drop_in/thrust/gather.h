#pragma once

#include "../../impel/gather.hpp"
#include "detail/config.h"
