#pragma once

#include "../../impel/tabulate.hpp"
#include "detail/prelude.h"
