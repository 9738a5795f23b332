/// \file
/// The range forms of gather and scatter. A position outside the range that it indexes is neither read nor written, and
/// std::invalid_argument follows. A queued call leaves that to its stream's next wait. A gather leaves an unspecified
/// value in the output for such a position.
#pragma once

#include "../detail/ranges/bounded_output.hpp"
#include "../detail/ranges/positions.hpp"
#include "../gather.hpp"
#include "../scatter.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Assigns input[map[i]] to result[i], and returns the end of the output.
template <class Policy, class Map, class Input, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Map, Input, Output>>>
borrowed_output_t<Output>
gather(const detail::execution_policy_base<Policy>& policy, Map&& map, Input&& input, Output&& result) {
  const auto out = detail::with_at_least(ranges::ssize(map), result, "ranges::gather", "result");
  const auto in = detail::with_at_least(ranges::ssize(map) > 0 ? 1 : 0, input, "ranges::gather", "input");
  detail::run_checking(
      policy, "ranges::gather", detail::argument_error::position_out_of_range, [&](detail::error_flag outside) {
        const auto positions = impel::make_transform_iterator(
            ranges::begin(map), detail::position_or_zero{{detail::capacity_of(input), outside}});
        impel::gather(policy, positions, detail::position_after(positions, ranges::ssize(map)), in, out);
      });
  return detail::position_after(out, ranges::ssize(map));
}

/// Assigns input[map[i]] to result[i], and returns the end of the output.
template <class Map, class Input, class Output, class = detail::range_call<detail::operands<Map, Input, Output>>>
borrowed_output_t<Output>
gather(Map&& map, Input&& input, Output&& result) {
  return ranges::gather(detail::system_for_operands<Map, Input, Output>(), std::forward<Map>(map),
                        std::forward<Input>(input), std::forward<Output>(result));
}

/// Assigns input[map[i]] to result[i] where pred(stencil[i]) is true, and returns the end of the output.
template <class Policy, class Map, class Stencil, class Input, class Output, class Predicate = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Map, Stencil, Input, Output>, Predicate>>
borrowed_output_t<Output>
gather_if(const detail::execution_policy_base<Policy>& policy, Map&& map, Stencil&& stencil, Input&& input,
          Output&& result, Predicate pred = {}) {
  const auto out = detail::with_at_least(ranges::ssize(map), result, "ranges::gather_if", "result");
  const auto both = impel::make_zip_iterator(
      detail::with_exactly(ranges::ssize(map), stencil, "ranges::gather_if", "stencil"), ranges::begin(map));
  detail::run_checking(
      policy, "ranges::gather_if", detail::argument_error::position_out_of_range, [&](detail::error_flag outside) {
        impel::gather_if(policy, ranges::begin(map), ranges::end(map), both, detail::start_of(input), out,
                         detail::selected_and_in_range<Predicate>{pred, {detail::capacity_of(input), outside}});
      });
  return detail::position_after(out, ranges::ssize(map));
}

/// Assigns input[map[i]] to result[i] where pred(stencil[i]) is true, and returns the end of the output.
template <class Map, class Stencil, class Input, class Output, class Predicate = identity<>,
          class = detail::range_call<detail::operands<Map, Stencil, Input, Output>, Predicate>>
borrowed_output_t<Output>
gather_if(Map&& map, Stencil&& stencil, Input&& input, Output&& result, Predicate pred = {}) {
  return ranges::gather_if(detail::system_for_operands<Map, Stencil, Input, Output>(), std::forward<Map>(map),
                           std::forward<Stencil>(stencil), std::forward<Input>(input), std::forward<Output>(result),
                           pred);
}

/// Assigns element i to result[map[i]].
template <class Policy, class Range, class Map, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Range, Map, Output>>>
void
scatter(const detail::execution_policy_base<Policy>& policy, Range&& range, Map&& map, Output&& result) {
  const auto positions = detail::with_exactly(ranges::ssize(range), map, "ranges::scatter", "map");
  detail::run_checking(policy, "ranges::scatter", detail::argument_error::position_out_of_range,
                       [&](detail::error_flag outside) {
                         impel::scatter(policy, ranges::begin(range), ranges::end(range), positions,
                                        detail::bounded_start(result, outside));
                       });
}

/// Assigns element i to result[map[i]].
template <class Range, class Map, class Output, class = detail::range_call<detail::operands<Range, Map, Output>>>
void
scatter(Range&& range, Map&& map, Output&& result) {
  ranges::scatter(detail::system_for_operands<Range, Map, Output>(), std::forward<Range>(range), std::forward<Map>(map),
                  std::forward<Output>(result));
}

/// Assigns element i to result[map[i]] where pred(stencil[i]) is true.
template <class Policy, class Range, class Map, class Stencil, class Output, class Predicate = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Map, Stencil, Output>, Predicate>>
void
scatter_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Map&& map, Stencil&& stencil,
           Output&& result, Predicate pred = {}) {
  const auto positions = detail::with_exactly(ranges::ssize(range), map, "ranges::scatter_if", "map");
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::scatter_if", "stencil");
  detail::run_checking(policy, "ranges::scatter_if", detail::argument_error::position_out_of_range,
                       [&](detail::error_flag outside) {
                         impel::scatter_if(policy, ranges::begin(range), ranges::end(range), positions, flags,
                                           detail::bounded_start(result, outside), pred);
                       });
}

/// Assigns element i to result[map[i]] where pred(stencil[i]) is true.
template <class Range, class Map, class Stencil, class Output, class Predicate = identity<>,
          class = detail::range_call<detail::operands<Range, Map, Stencil, Output>, Predicate>>
void
scatter_if(Range&& range, Map&& map, Stencil&& stencil, Output&& result, Predicate pred = {}) {
  ranges::scatter_if(detail::system_for_operands<Range, Map, Stencil, Output>(), std::forward<Range>(range),
                     std::forward<Map>(map), std::forward<Stencil>(stencil), std::forward<Output>(result), pred);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
