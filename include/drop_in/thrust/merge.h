#pragma once

#include "../../impel/merge.hpp"
#include "detail/prelude.h"
