#pragma once

#include "../../impel/addressof.hpp"
#include "detail/config.h"
