#pragma once

#include "../../impel/sequence.hpp"
#include "detail/prelude.h"
