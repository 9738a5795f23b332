#pragma once

#include "../../impel/sort.hpp"
#include "detail/prelude.h"
