#pragma once

#include "impel_drop_in.h"

#include "../../impel/transform_scan.hpp"
#include "detail/prelude.h"
