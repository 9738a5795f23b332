#pragma once

#include "../../impel/find.hpp"
#include "detail/prelude.h"
