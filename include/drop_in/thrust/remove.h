#pragma once

#include "impel_drop_in.h"

#include "../../impel/remove.hpp"
#include "detail/prelude.h"
