#pragma once

#include "../../impel/scatter.hpp"
#include "detail/prelude.h"
