#pragma once

#include "../../impel/unique.hpp"
#include "detail/prelude.h"
