#pragma once

#include "impel_drop_in.h"

#include "../../impel/gather.hpp"
#include "detail/prelude.h"
