#pragma once

#include "../../impel/logical.hpp"
#include "detail/prelude.h"
