#pragma once

#include "../../impel/equal.hpp"
#include "detail/prelude.h"
