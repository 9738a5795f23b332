#pragma once

#include "../../impel/mismatch.hpp"
#include "detail/prelude.h"
