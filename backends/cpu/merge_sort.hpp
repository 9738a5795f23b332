#pragma once

#include "../seq/sort.hpp"
#include "team.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {
using seq::merge_sort;
}  // namespace detail::cpu
IMPEL_NAMESPACE_END
