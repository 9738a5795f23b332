#pragma once

#include "impel_drop_in.h"

#include "../../impel/event.hpp"
#include "detail/prelude.h"
