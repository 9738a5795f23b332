#pragma once

#include "../../impel/for_each.hpp"
#include "detail/prelude.h"
