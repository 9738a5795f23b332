#pragma once

#include "../../impel/zip_function.hpp"
#include "detail/config.h"
