#pragma once

#include "../../impel/host_vector.hpp"
#include "detail/prelude.h"
