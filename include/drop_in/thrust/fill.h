#pragma once

#include "../../impel/fill.hpp"
#include "detail/prelude.h"
