#pragma once

#include "../../../impel/detail/policy.hpp"
#include "config.h"
