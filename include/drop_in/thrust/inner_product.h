#pragma once

#include "impel_drop_in.h"

#include "../../impel/inner_product.hpp"
#include "detail/prelude.h"
