#pragma once

#include "impel_drop_in.h"

#include "../../impel/logical.hpp"
#include "detail/prelude.h"
