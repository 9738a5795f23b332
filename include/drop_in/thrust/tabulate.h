#pragma once

#include "../../impel/tabulate.hpp"
#include "detail/config.h"
