#pragma once

#include "impel_drop_in.h"

#include "../../impel/transform.hpp"
#include "detail/prelude.h"
