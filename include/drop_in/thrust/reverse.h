#pragma once

#include "impel_drop_in.h"

#include "../../impel/reverse.hpp"
#include "detail/prelude.h"
