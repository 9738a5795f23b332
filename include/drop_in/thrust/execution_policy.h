#pragma once

#include "impel_drop_in.h"

// Thrust's systems bring every algorithm, and programs rely on that.
#include "../../impel/adjacent_difference.hpp"
#include "../../impel/binary_search.hpp"
#include "../../impel/execution_policy.hpp"
#include "../../impel/gather.hpp"
#include "../../impel/inner_product.hpp"
#include "../../impel/logical.hpp"
#include "../../impel/partition.hpp"
#include "../../impel/remove.hpp"
#include "../../impel/set_operations.hpp"
#include "../../impel/sort.hpp"
#include "../../impel/transform_scan.hpp"
#include "../../impel/uninitialized_copy.hpp"
#include "../../impel/unique.hpp"
#include "detail/prelude.h"
