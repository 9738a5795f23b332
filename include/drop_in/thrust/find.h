#pragma once

#include "impel_drop_in.h"

#include "../../impel/find.hpp"
#include "detail/prelude.h"
