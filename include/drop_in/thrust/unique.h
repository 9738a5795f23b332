#pragma once

#include "impel_drop_in.h"

#include "../../impel/unique.hpp"
#include "detail/prelude.h"
