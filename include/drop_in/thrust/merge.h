#pragma once

#include "../../impel/merge.hpp"
#include "detail/config.h"
