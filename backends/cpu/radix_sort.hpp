#pragma once

#include "../seq/sort.hpp"
#include "team.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {
using seq::radix_sort;
}  // namespace detail::cpu
IMPEL_NAMESPACE_END
