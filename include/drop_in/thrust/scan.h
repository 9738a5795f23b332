#pragma once

#include "../../impel/scan.hpp"
#include "detail/prelude.h"
