// What Thrust's algorithm, vector and policy headers happen to include, and programs have come to rely on.
#pragma once

#include "../impel_drop_in.h"

// Without <math.h>, an unqualified abs(x) would silently truncate x to an int.
#include <math.h>  // NOLINT(modernize-deprecated-headers)

#include <cassert>
#include <climits>
#include <iostream>

#include "../../../impel/advance.hpp"
#include "../../../impel/compat/explicit_element_types.hpp"
#include "../../../impel/compat/libcudacxx_tuples.hpp"
#include "../../../impel/compat/select_system.hpp"
#include "../../../impel/copy.hpp"
#include "../../../impel/count.hpp"
#include "../../../impel/distance.hpp"
#include "../../../impel/equal.hpp"
#include "../../../impel/execution_policy.hpp"
#include "../../../impel/extrema.hpp"
#include "../../../impel/fill.hpp"
#include "../../../impel/find.hpp"
#include "../../../impel/for_each.hpp"
#include "../../../impel/functional.hpp"
#include "../../../impel/generate.hpp"
#include "../../../impel/host_vector.hpp"
#include "../../../impel/iterator/constant_iterator.hpp"
#include "../../../impel/iterator/counting_iterator.hpp"
#include "../../../impel/iterator/discard_iterator.hpp"
#include "../../../impel/iterator/permutation_iterator.hpp"
#include "../../../impel/iterator/reverse_iterator.hpp"
#include "../../../impel/iterator/tabulate_output_iterator.hpp"
#include "../../../impel/iterator/transform_iterator.hpp"
#include "../../../impel/iterator/zip_iterator.hpp"
#include "../../../impel/memory.hpp"
#include "../../../impel/merge.hpp"
#include "../../../impel/mismatch.hpp"
#include "../../../impel/reduce.hpp"
#include "../../../impel/replace.hpp"
#include "../../../impel/reverse.hpp"
#include "../../../impel/scan.hpp"
#include "../../../impel/scatter.hpp"
#include "../../../impel/sequence.hpp"
#include "../../../impel/swap.hpp"
#include "../../../impel/system_error.hpp"
#include "../../../impel/tabulate.hpp"
#include "../../../impel/transform.hpp"
#include "../../../impel/transform_reduce.hpp"
#include "../../../impel/tuple.hpp"
#include "../../../impel/type_traits/integer_sequence.hpp"
#include "../../../impel/uninitialized_fill.hpp"
#include "../../../impel/zip_function.hpp"
#include "config.h"
#include "type_traits/is_call_possible.h"

// Thrust's CUDA system brings CUB's block algorithms too, which take longer to compile than all of the above.
#if defined(IMPEL_INCLUDE_CUB) && IMPEL_DETAIL_IS_ON(IMPEL_INCLUDE_CUB) && IMPEL_DETAIL_CUDA_COMPILER && \
    IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#endif

#if IMPEL_USE_LIBCUDACXX
#include <cuda/std/__functional/identity.h>
#include <cuda/std/__functional/operations.h>
#include <cuda/std/__iterator/distance.h>
#include <cuda/std/__iterator/next.h>

#include <cuda/std/cmath>
#endif
