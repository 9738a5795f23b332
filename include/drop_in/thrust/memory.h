#pragma once

#include "../../impel/memory.hpp"
#include "detail/prelude.h"
