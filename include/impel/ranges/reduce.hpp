/// \file
/// The range forms of the reductions.
#pragma once

#include "../detail/ranges/bounded_output.hpp"
#include "../detail/ranges/projection.hpp"
#include "../inner_product.hpp"
#include "../reduce.hpp"
#include "../reduce_pairs.hpp"
#include "../reproducible_reduce.hpp"
#include "../run_length.hpp"
#include "../transform_reduce.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Returns `init` and the elements, combined by `op`.
template <class Policy, class Range, class Projection = identity<>,
          class T = detail::projected_value_t<Range, Projection>, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, BinaryOp, Projection>>
detail::result_t<Policy, detail::decayed_t<T>>
reduce(const detail::execution_policy_base<Policy>& policy, Range&& range, T init = detail::zero<T>(), BinaryOp op = {},
       Projection proj = {}) {
  static_cast<void>(detail::initial_value<T, iterator_t<Range>>::holds);
  if constexpr (detail::is_identity_v<Projection>) {
    return impel::reduce(policy, ranges::begin(range), ranges::end(range), init, op);
  } else {
    return impel::transform_reduce(policy, ranges::begin(range), ranges::end(range), detail::as_source_of<T>(proj),
                                   init, op);
  }
}

/// Returns `init` and the elements, combined by `op`.
template <class Range, class Projection = identity<>, class T = detail::projected_value_t<Range, Projection>,
          class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::range_call<detail::operands<Range>, BinaryOp, Projection>>
detail::decayed_t<T>
reduce(Range&& range, T init = detail::zero<T>(), BinaryOp op = {}, Projection proj = {}) {
  return ranges::reduce(detail::system_for_operands<Range>(), std::forward<Range>(range), init, op, proj);
}

/// Assigns that to the first element of the output.
template <class Policy, class Range, class Output, class Projection = identity<>,
          class T = detail::projected_value_t<Range, Projection>, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, BinaryOp, Projection>>
void
reduce_into(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result,
            T init = detail::zero<T>(), BinaryOp op = {}, Projection proj = {}) {
  const auto items = detail::keys_of(range, detail::as_source_of<T>(proj));
  impel::reduce_into(policy, ranges::begin(items), ranges::end(items),
                     detail::with_at_least(1, result, "ranges::reduce_into", "result"), init, op);
}

/// Assigns that to the first element of the output.
template <class Range, class Output, class Projection = identity<>,
          class T = detail::projected_value_t<Range, Projection>, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::range_call<detail::operands<Range, Output>, BinaryOp, Projection>>
void
reduce_into(Range&& range, Output&& result, T init = detail::zero<T>(), BinaryOp op = {}, Projection proj = {}) {
  ranges::reduce_into(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                      std::forward<Output>(result), init, op, proj);
}

/// The same, for a length from impel::stored_count.
template <class Policy, class Range, class CountIt, class Output, class T = range_value_t<Range>,
          class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, BinaryOp>>
void
reduce_into(const detail::execution_policy_base<Policy>& policy, Range&& range, detail::stored_count_t<CountIt> n,
            Output&& result, T init = detail::zero<T>(), BinaryOp op = {}) {
  impel::reduce_into(policy, detail::with_at_least(n.bound, range, "ranges::reduce_into", "range"), n,
                     detail::with_at_least(1, result, "ranges::reduce_into", "result"), init, op);
}

/// The same, for a length from impel::stored_count.
template <class Range, class CountIt, class Output, class T = range_value_t<Range>,
          class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::range_call<detail::operands<Range, Output>, BinaryOp>>
void
reduce_into(Range&& range, detail::stored_count_t<CountIt> n, Output&& result, T init = detail::zero<T>(),
            BinaryOp op = {}) {
  ranges::reduce_into(detail::system_for_operands<Range, Output>(), std::forward<Range>(range), n,
                      std::forward<Output>(result), init, op);
}

/// Returns `init` and all f(x[i]), combined by `op`.
template <class Policy, class Range, class UnaryOp, class T, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, UnaryOp, BinaryOp>>
detail::result_t<Policy, detail::decayed_t<T>>
transform_reduce(const detail::execution_policy_base<Policy>& policy, Range&& range, UnaryOp f, T init,
                 BinaryOp op = {}) {
  return impel::transform_reduce(policy, ranges::begin(range), ranges::end(range), detail::as_source_of<T>(f), init,
                                 op);
}

/// Returns `init` and all f(x[i]), combined by `op`.
template <class Range, class UnaryOp, class T, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::range_call<detail::operands<Range>, UnaryOp, BinaryOp>>
detail::decayed_t<T>
transform_reduce(Range&& range, UnaryOp f, T init, BinaryOp op = {}) {
  return ranges::transform_reduce(detail::system_for_operands<Range>(), std::forward<Range>(range), f, init, op);
}

/// Returns `init` and all multiply(x[i], y[i]), combined by `add`, for two ranges of one length.
template <class Policy, class Range1, class Range2, class T, class BinaryOp1 = plus<detail::decayed_t<T>>,
          class BinaryOp2 = multiplies<detail::decayed_t<T>>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2>, BinaryOp1, BinaryOp2>>
detail::result_t<Policy, detail::decayed_t<T>>
inner_product(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, T init,
              BinaryOp1 add = {}, BinaryOp2 multiply = {}) {
  return impel::inner_product(policy, ranges::begin(range1), ranges::end(range1),
                              detail::with_exactly(ranges::ssize(range1), range2, "ranges::inner_product", "range2"),
                              init, add, multiply);
}

/// Returns `init` and all multiply(x[i], y[i]), combined by `add`, for two ranges of one length.
template <class Range1, class Range2, class T, class BinaryOp1 = plus<detail::decayed_t<T>>,
          class BinaryOp2 = multiplies<detail::decayed_t<T>>,
          class = detail::range_call<detail::operands<Range1, Range2>, BinaryOp1, BinaryOp2>>
detail::decayed_t<T>
inner_product(Range1&& range1, Range2&& range2, T init, BinaryOp1 add = {}, BinaryOp2 multiply = {}) {
  return ranges::inner_product(detail::system_for_operands<Range1, Range2>(), std::forward<Range1>(range1),
                               std::forward<Range2>(range2), init, add, multiply);
}

/// Returns `init` and f(x[i], x[j]) for all i < j, combined by `op`.
template <class Policy, class Range, class PairFunction, class T, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, PairFunction, BinaryOp>>
detail::result_t<Policy, detail::decayed_t<T>>
reduce_pairs(const detail::execution_policy_base<Policy>& policy, Range&& range, PairFunction f, T init,
             BinaryOp op = {}) {
  return impel::reduce_pairs(policy, ranges::begin(range), ranges::end(range), f, init, op);
}

/// Returns `init` and f(x[i], x[j]) for all i < j, combined by `op`.
template <class Range, class PairFunction, class T, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::range_call<detail::operands<Range>, PairFunction, BinaryOp>>
detail::decayed_t<T>
reduce_pairs(Range&& range, PairFunction f, T init, BinaryOp op = {}) {
  return ranges::reduce_pairs(detail::system_for_operands<Range>(), std::forward<Range>(range), f, init, op);
}

/// For each run of equal keys, writes the first key and the values combined by `op`. Returns both ends.
template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput,
          class BinaryPredicate = equal_to<>, class BinaryOp = plus<iterator_value_t<detail::start_t<Values>>>,
          class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, KeyOutput, ValueOutput>,
                                            BinaryPredicate, BinaryOp, Projection>>
detail::result_t<Policy, pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>>
reduce_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
              KeyOutput&& keys_result, ValueOutput&& values_result, BinaryPredicate pred = {}, BinaryOp op = {},
              Projection proj = {}) {
  const auto values_first = detail::with_exactly(ranges::ssize(keys), values, "ranges::reduce_by_key", "values");
  const auto write = [&](auto keys_out, auto values_out) {
    return impel::reduce_by_key(policy, ranges::begin(keys), ranges::end(keys), values_first, keys_out, values_out,
                                detail::projected_test<2>(pred, proj), op);
  };
  return detail::write_within(policy, "ranges::reduce_by_key", ranges::ssize(keys), write, keys_result, values_result);
}

/// For each run of equal keys, writes the first key and the values combined by `op`. Returns both ends.
template <class Keys, class Values, class KeyOutput, class ValueOutput, class BinaryPredicate = equal_to<>,
          class BinaryOp = plus<iterator_value_t<detail::start_t<Values>>>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values, KeyOutput, ValueOutput>, BinaryPredicate, BinaryOp,
                                     Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
reduce_by_key(Keys&& keys, Values&& values, KeyOutput&& keys_result, ValueOutput&& values_result,
              BinaryPredicate pred = {}, BinaryOp op = {}, Projection proj = {}) {
  return ranges::reduce_by_key(detail::system_for_operands<Keys, Values, KeyOutput, ValueOutput>(),
                               std::forward<Keys>(keys), std::forward<Values>(values),
                               std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result), pred, op,
                               proj);
}

/// Writes the first element and the length of each run of equal elements, and returns both ends.
template <class Policy, class Range, class ValueOutput, class LengthOutput, class BinaryPredicate = equal_to<>,
          class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, ValueOutput, LengthOutput>, BinaryPredicate,
                                            Projection>>
detail::result_t<Policy, pair<borrowed_output_t<ValueOutput>, borrowed_output_t<LengthOutput>>>
run_length_encode(const detail::execution_policy_base<Policy>& policy, Range&& range, ValueOutput&& values_result,
                  LengthOutput&& lengths_result, BinaryPredicate pred = {}, Projection proj = {}) {
  const auto write = [&](auto values_out, auto lengths_out) {
    return impel::run_length_encode(policy, ranges::begin(range), ranges::end(range), values_out, lengths_out,
                                    detail::projected_test<2>(pred, proj));
  };
  return detail::write_within(policy, "ranges::run_length_encode", ranges::ssize(range), write, values_result,
                              lengths_result);
}

/// Writes the first element and the length of each run of equal elements, and returns both ends.
template <class Range, class ValueOutput, class LengthOutput, class BinaryPredicate = equal_to<>,
          class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, ValueOutput, LengthOutput>, BinaryPredicate, Projection>>
pair<borrowed_output_t<ValueOutput>, borrowed_output_t<LengthOutput>>
run_length_encode(Range&& range, ValueOutput&& values_result, LengthOutput&& lengths_result, BinaryPredicate pred = {},
                  Projection proj = {}) {
  return ranges::run_length_encode(detail::system_for_operands<Range, ValueOutput, LengthOutput>(),
                                   std::forward<Range>(range), std::forward<ValueOutput>(values_result),
                                   std::forward<LengthOutput>(lengths_result), pred, proj);
}

/// Writes each value as often as its length says, and returns the end of the output.
template <class Policy, class Values, class Lengths, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Values, Lengths, Output>>>
detail::result_t<Policy, borrowed_output_t<Output>>
run_length_decode(const detail::execution_policy_base<Policy>& policy, Values&& values, Lengths&& lengths,
                  Output&& result) {
  const auto lengths_first =
      detail::with_exactly(ranges::ssize(values), lengths, "ranges::run_length_decode", "lengths");
  const auto write = [&](auto out) {
    return impel::run_length_decode(policy, ranges::begin(values), ranges::end(values), lengths_first, out);
  };
  return detail::write_within(policy, "ranges::run_length_decode", INT64_MAX, write, result);
}

/// Writes each value as often as its length says, and returns the end of the output.
template <class Values, class Lengths, class Output,
          class = detail::range_call<detail::operands<Values, Lengths, Output>>>
borrowed_output_t<Output>
run_length_decode(Values&& values, Lengths&& lengths, Output&& result) {
  return ranges::run_length_decode(detail::system_for_operands<Values, Lengths, Output>(), std::forward<Values>(values),
                                   std::forward<Lengths>(lengths), std::forward<Output>(result));
}

/// Returns the sum of `init` and the elements, with bits that do not depend on their order.
template <class Policy, class Range, class Projection = identity<>,
          class T = detail::projected_value_t<Range, Projection>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Projection>>
detail::result_t<Policy, detail::decayed_t<T>>
reproducible_reduce(const detail::execution_policy_base<Policy>& policy, Range&& range, T init = detail::zero<T>(),
                    Projection proj = {}) {
  const auto items = detail::keys_of(range, proj);
  return impel::reproducible_reduce(policy, ranges::begin(items), ranges::end(items), init);
}

/// Returns the sum of `init` and the elements, with bits that do not depend on their order.
template <class Range, class Projection = identity<>, class T = detail::projected_value_t<Range, Projection>,
          class = detail::range_call<detail::operands<Range>, Projection>>
detail::decayed_t<T>
reproducible_reduce(Range&& range, T init = detail::zero<T>(), Projection proj = {}) {
  return ranges::reproducible_reduce(detail::system_for_operands<Range>(), std::forward<Range>(range), init, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
