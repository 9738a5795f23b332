#pragma once

#include "../../impel/transform.hpp"
#include "detail/prelude.h"
