#pragma once

#include "../../impel/gather.hpp"
#include "detail/prelude.h"
