#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/detail/dispatch/select_system.hpp"
#include "../../detail/config.h"
