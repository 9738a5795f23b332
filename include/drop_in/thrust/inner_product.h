#pragma once

#include "../../impel/inner_product.hpp"
#include "detail/prelude.h"
