/// \file
/// Run-length coding. Decoding balances its work by output elements, however uneven the runs.
///
/// - Defaults: elements are compared with `==`.
/// - Preconditions: the outputs have room. A negative length throws std::invalid_argument before anything is written;
///   under impel::into, it gives a negative result instead.
/// - Aliasing: an output must not overlap an input.
/// - Scratch: encoding takes that of reduce_by_key, and decoding 8 bytes for each run.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> v = {7, 7, 7, 2, 7}, values(3), lengths(3);
/// impel::run_length_encode(v.begin(), v.end(), values.begin(), lengths.begin());
/// for (int i = 0; i < 3; ++i) std::cout << lengths[i] << 'x' << values[i] << ' ';  // Prints: 3x7 1x2 1x7
/// ```
#pragma once

#include "detail/algorithms/run_length.hpp"
#include "reduce.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the first element and the length of each run of adjacent equal elements, and returns both ends.
template <class Policy, class InputIt, class ValueOutputIt, class LengthOutputIt,
          class BinaryPredicate = equal_to<iterator_value_t<InputIt>>,
          class = detail::policy_call<Policy, InputIt, ValueOutputIt, LengthOutputIt, BinaryPredicate>>
detail::result_t<Policy, pair<ValueOutputIt, LengthOutputIt>>
run_length_encode(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                  ValueOutputIt values_result, LengthOutputIt lengths_result, BinaryPredicate pred = {}) {
  return detail::dispatch_from_host<detail::run_length_encode_algorithm, detail::input<InputIt>,
                                    detail::output<ValueOutputIt>, detail::output<LengthOutputIt>,
                                    detail::callable<BinaryPredicate, 2>>(policy, first, last, values_result,
                                                                          lengths_result, pred);
}

/// Writes the first element and the length of each run of adjacent equal elements, and returns both ends.
template <class InputIt, class ValueOutputIt, class LengthOutputIt,
          class BinaryPredicate = equal_to<iterator_value_t<InputIt>>,
          class = detail::iterator_call<InputIt, ValueOutputIt, LengthOutputIt, BinaryPredicate>>
pair<ValueOutputIt, LengthOutputIt>
run_length_encode(InputIt first, InputIt last, ValueOutputIt values_result, LengthOutputIt lengths_result,
                  BinaryPredicate pred = {}) {
  return impel::run_length_encode(detail::system_for<InputIt, ValueOutputIt, LengthOutputIt>(), first, last,
                                  values_result, lengths_result, pred);
}

/// Writes each value as often as its length says, and returns the end of the output.
template <class Policy, class ValueIt, class LengthIt, class OutputIt,
          class = detail::policy_call<Policy, ValueIt, LengthIt, OutputIt>>
detail::result_t<Policy, OutputIt>
run_length_decode(const detail::execution_policy_base<Policy>& policy, ValueIt values_first, ValueIt values_last,
                  LengthIt lengths_first, OutputIt result) {
  return detail::dispatch_from_host<detail::run_length_decode_algorithm, detail::input<ValueIt>,
                                    detail::input<LengthIt>, detail::output<OutputIt>>(
      policy, values_first, values_last, lengths_first, result);
}

/// Writes each value as often as its length says, and returns the end of the output.
template <class ValueIt, class LengthIt, class OutputIt, class = detail::iterator_call<ValueIt, LengthIt, OutputIt>>
OutputIt
run_length_decode(ValueIt values_first, ValueIt values_last, LengthIt lengths_first, OutputIt result) {
  return impel::run_length_decode(detail::system_for<ValueIt, LengthIt, OutputIt>(), values_first, values_last,
                                  lengths_first, result);
}

IMPEL_NAMESPACE_END
