#pragma once

#include "impel_drop_in.h"

#include "../../impel/partition.hpp"
#include "../../impel/remove.hpp"
#include "../../impel/sort.hpp"
#include "detail/prelude.h"
