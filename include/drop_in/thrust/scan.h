#pragma once

#include "impel_drop_in.h"

#include "../../impel/scan.hpp"
#include "detail/prelude.h"
