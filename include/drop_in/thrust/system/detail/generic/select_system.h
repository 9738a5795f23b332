#pragma once

#include "../../../../../impel/compat/select_system.hpp"
#include "../../../detail/config.h"
