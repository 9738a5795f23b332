#pragma once

#include "../../impel/partition.hpp"
#include "detail/config.h"
