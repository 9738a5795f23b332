#pragma once

#include "../../impel/sequence.hpp"
#include "detail/config.h"
