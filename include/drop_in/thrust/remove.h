#pragma once

#include "../../impel/remove.hpp"
#include "detail/prelude.h"
