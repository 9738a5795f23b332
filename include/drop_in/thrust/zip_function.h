#pragma once

#include "impel_drop_in.h"

#include "../../impel/zip_function.hpp"
#include "detail/config.h"
