#pragma once

#include "../../impel/future.hpp"
#include "detail/prelude.h"
