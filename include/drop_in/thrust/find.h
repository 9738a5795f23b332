#pragma once

#include "../../impel/find.hpp"
#include "detail/config.h"
