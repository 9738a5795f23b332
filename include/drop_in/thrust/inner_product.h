#pragma once

#include "../../impel/inner_product.hpp"
#include "detail/config.h"
