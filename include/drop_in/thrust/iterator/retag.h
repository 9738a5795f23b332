#pragma once

#include "../../../impel/iterator/retag.hpp"
#include "../detail/config.h"
