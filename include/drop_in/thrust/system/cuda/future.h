#pragma once

#include "../../../../impel/system/cuda/future.hpp"
#include "../../detail/config.h"
