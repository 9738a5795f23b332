#pragma once

#include "../../../../impel/detail/select_system.hpp"
#include "../../detail/config.h"
