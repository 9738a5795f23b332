#pragma once

#include "../../impel/reverse.hpp"
#include "detail/prelude.h"
