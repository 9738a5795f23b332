#pragma once

#include "impel_drop_in.h"

#include "../../impel/tabulate.hpp"
#include "detail/prelude.h"
