#pragma once

#include "../../impel/functional.hpp"
#include "detail/config.h"
