#pragma once

#include "impel_drop_in.h"

#include "../../impel/future.hpp"
#include "detail/prelude.h"
