#pragma once

#include "impel_drop_in.h"

#include "../../impel/copy.hpp"
#include "detail/prelude.h"
