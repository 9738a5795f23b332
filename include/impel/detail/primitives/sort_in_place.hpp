// The swaps, rotations and sorts that one thread can do without scratch memory, and so inside a kernel.
#pragma once

#include "../../../../backends/seq/sort/in_place.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

using seq::sort_in_place;
using seq::swappable_items;

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
