#pragma once

#include "../../impel/event.hpp"
#include "detail/prelude.h"
