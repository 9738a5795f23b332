#pragma once

#include "../../impel/transform_scan.hpp"
#include "detail/prelude.h"
