#pragma once

#include "impel_drop_in.h"

#include "../../impel/addressof.hpp"
#include "detail/config.h"
