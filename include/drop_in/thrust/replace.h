#pragma once

#include "impel_drop_in.h"

#include "../../impel/replace.hpp"
#include "detail/prelude.h"
