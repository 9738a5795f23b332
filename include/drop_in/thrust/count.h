#pragma once

#include "../../impel/count.hpp"
#include "detail/prelude.h"
