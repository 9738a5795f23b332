#pragma once

#include "../../impel/extrema.hpp"
#include "detail/prelude.h"
