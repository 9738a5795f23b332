#pragma once

#include "../../../impel_drop_in.h"

#include "../../../../../impel/compat/select_system.hpp"
#include "../../../detail/config.h"
