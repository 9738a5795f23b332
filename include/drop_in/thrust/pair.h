#pragma once

#include "../../impel/pair.hpp"
#include "detail/config.h"
