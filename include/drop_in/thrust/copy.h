#pragma once

#include "../../impel/copy.hpp"
#include "detail/prelude.h"
