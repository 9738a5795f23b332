#pragma once

#include "impel_drop_in.h"

#include "../../impel/sequence.hpp"
#include "detail/prelude.h"
