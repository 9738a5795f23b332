#pragma once

#include "../../impel/event.hpp"
#include "detail/config.h"
