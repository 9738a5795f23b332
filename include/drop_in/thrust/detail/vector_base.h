#pragma once

#include "../../../impel/detail/vector_base.hpp"
#include "prelude.h"
