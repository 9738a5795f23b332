#pragma once

#include "../../../impel/mr/new.hpp"
#include "../detail/config.h"
