// Implements <impel/segmented_reduce.hpp>.
#pragma once

#include "../primitives/segmented_reduce.hpp"
#include "common/accumulator.hpp"
#include "common/offsets.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Offsets, class Output, class T = iterator_value_t<Input>, class Op = plus<T>>
Output segmented_reduce(execution_policy<Policy>& policy, Input first, Input last, Offsets offsets_first,
                        Offsets offsets_last, Output result, T init = detail::zero<T>(), Op op = {}) {
  const auto backend = detail::backend_for(policy);
  const auto offsets = detail::lower_offsets(backend, last - first, offsets_first, offsets_last);
  using total = accumulator_t<Op, T, iterator_value_t<Input>>;
  const bool are_valid =
      primitives::segmented_reduce(backend, detail::lower(backend, first), offsets, static_cast<total>(init),
                                   detail::lower_operator<total>(backend, op), detail::lower(backend, result));
  if (!are_valid) detail::require_valid(backend, "segmented_reduce", offsets);
  return result + offsets.count;
}

}  // namespace detail::generic

IMPEL_DETAIL_HOST_ALGORITHM(segmented_reduce)
IMPEL_NAMESPACE_END
