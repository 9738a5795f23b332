#pragma once

#include "../../impel/replace.hpp"
#include "detail/config.h"
