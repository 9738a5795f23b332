#pragma once

#include "impel_drop_in.h"

#include "../../impel/merge.hpp"
#include "detail/prelude.h"
