#pragma once

#include "impel_drop_in.h"

#include "../../impel/host_vector.hpp"
#include "detail/prelude.h"
