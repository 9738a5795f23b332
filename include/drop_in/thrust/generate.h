#pragma once

#include "../../impel/generate.hpp"
#include "detail/prelude.h"
