#pragma once

#include "../../impel/scan.hpp"
#include "detail/config.h"
