#pragma once

#include "../../impel/replace.hpp"
#include "detail/prelude.h"
