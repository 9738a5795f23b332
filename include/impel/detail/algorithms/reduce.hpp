// Implements <impel/reduce.hpp>.
#pragma once

#include "../primitives/reduce.hpp"
#include "../primitives/reduce_runs.hpp"
#include "common/accumulator.hpp"
#include "common/aliasing.hpp"
#include "common/stored_count.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Backend, class Input, class T, class Op, class Destination>
IMPEL_HOST_DEVICE void reduce_range(const Backend& backend, const Input& first, const Input& last, const T& init,
                                    const Op& op, const Destination& destination) {
  using total = accumulator_t<Op, T, iterator_value_t<Input>>;
  detail::reduce_or_store_init<total>(backend, last - first, detail::lower(backend, first), init, op, destination);
}

/// The total of the elements of a run that lie below a stored count. `has_elements` is false if there are none.
template <class T>
struct counted_total {
  T value;
  bool has_elements;
};

/// A source that gives the elements below a stored count, and empty totals after them.
template <class T, class Source, class Count>
struct counted_items {
  Source source;
  below_count<Count> is_present;
  T filler;

  IMPEL_INLINE counted_total<T> operator()(index i) const {
    if (is_present(i)) return {T(source(i)), true};
    return {filler, false};
  }
};

template <class Op>
struct combine_present {
  Op op;

  template <class T>
  IMPEL_INLINE counted_total<T> operator()(counted_total<T> left, counted_total<T> right) const {
    if (!right.has_elements) return left;
    return {op(left.value, right.value), true};
  }
};

struct value_of_total {
  template <class T>
  IMPEL_INLINE T operator()(const counted_total<T>& total) const {
    return total.value;
  }
};

namespace generic {

template <class Policy, class Input, class T = iterator_value_t<Input>, class Op = plus<T>>
IMPEL_HOST_DEVICE T reduce(execution_policy<Policy>& policy, Input first, Input last, T init = detail::zero<T>(),
                           Op op = {}) {
  using total = accumulator_t<Op, T, iterator_value_t<Input>>;
  const auto backend = detail::backend_for(policy);
  return detail::reduce_and_convert<total>(backend, last - first, detail::lower(backend, first), init, op);
}

template <class Policy, class Input, class Output, class T = iterator_value_t<Input>, class Op = plus<T>>
IMPEL_HOST_DEVICE void reduce_into(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                   T init = detail::zero<T>(), Op op = {}) {
  const auto backend = detail::backend_for(policy);
  detail::reduce_range(backend, first, last, init, op, detail::lower(backend, result));
}

template <class Policy, class Input, class Count, class Output, class T = iterator_value_t<Input>, class Op = plus<T>>
IMPEL_HOST_DEVICE void reduce_into(execution_policy<Policy>& policy, Input first, stored_count_t<Count> length,
                                   Output result, T init = detail::zero<T>(), Op op = {}) {
  const auto backend = detail::backend_for(policy);
  using backend_type = decltype(backend);
  using total = accumulator_t<Op, T, iterator_value_t<Input>>;
  const auto start = static_cast<total>(init);
  const counted_items<total, lowered_t<backend_type, Input>, lowered_t<backend_type, Count>> items{
      detail::lower(backend, first), {detail::lower(backend, length.count)}, start};
  if constexpr (is_checking_v<backend_type>) backend.check_lengths(length.bound, items.source, 0, discard{});
  const auto lowered = detail::lower_operator<total>(backend, op);
  primitives::reduce(backend, length.bound, items, maybe<counted_total<total>>(counted_total<total>{start, true}),
                     combine_present<decltype(lowered)>{lowered},
                     premapped<value_of_total, lowered_t<backend_type, Output>>{{}, detail::lower(backend, result)});
}

template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput,
          class Equal = equal_to<iterator_value_t<Keys>>, class Op = plus<iterator_value_t<Values>>>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> reduce_by_key(execution_policy<Policy>& policy, Keys keys_first,
                                                             Keys keys_last, Values values_first, KeyOutput keys_result,
                                                             ValueOutput values_result, Equal equal = {}, Op op = {}) {
  using total = iterator_value_t<Values>;
  const auto backend = detail::backend_for(policy);
  const index n = keys_last - keys_first;
  detail::expect_to_wait(backend);
  const auto key_sink = detail::lower(backend, keys_result);
  const auto value_sink = detail::lower(backend, values_result);
  const auto keys = detail::copy_if_aliased(backend, n, detail::lower(backend, keys_first), key_sink, value_sink);
  const auto values = detail::copy_if_aliased(backend, n, detail::lower(backend, values_first), key_sink, value_sink);
  const index runs =
      primitives::reduce_runs<total>(backend, n, keys.view, values.view, detail::wrap<bool>(backend, equal),
                                     detail::lower_operator<total>(backend, op), key_sink, value_sink, to_caller{});
  return {keys_result + runs, values_result + runs};
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(reduce)
IMPEL_DETAIL_ALGORITHM(reduce_into)
IMPEL_DETAIL_ALGORITHM(reduce_by_key)
IMPEL_NAMESPACE_END
