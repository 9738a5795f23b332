/// \file
/// The range forms of the algorithms on segments and tiles. There is one more offset than there are segments.
#pragma once

#include "../detail/ranges/projection.hpp"
#include "../segmented_reduce.hpp"
#include "../segmented_scan.hpp"
#include "../segmented_sort.hpp"
#include "../stencil.hpp"
#include "../tiles.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Writes the reduction of each segment, and returns the end of the output.
template <class Policy, class Range, class Offsets, class Output, class Projection = identity<>,
          class T = detail::projected_value_t<Range, Projection>, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Offsets, Output>, BinaryOp, Projection>>
borrowed_output_t<Output>
segmented_reduce(const detail::execution_policy_base<Policy>& policy, Range&& range, Offsets&& offsets, Output&& result,
                 T init = detail::zero<T>(), BinaryOp op = {}, Projection proj = {}) {
  const auto items = detail::keys_of(range, detail::as_source_of<T>(proj));
  return impel::segmented_reduce(
      policy, ranges::begin(items), ranges::end(items), ranges::begin(offsets), ranges::end(offsets),
      detail::with_at_least(ranges::ssize(offsets) - 1, result, "ranges::segmented_reduce", "result"), init, op);
}

/// Writes the reduction of each segment, and returns the end of the output.
template <class Range, class Offsets, class Output, class Projection = identity<>,
          class T = detail::projected_value_t<Range, Projection>, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::range_call<detail::operands<Range, Offsets, Output>, BinaryOp, Projection>>
borrowed_output_t<Output>
segmented_reduce(Range&& range, Offsets&& offsets, Output&& result, T init = detail::zero<T>(), BinaryOp op = {},
                 Projection proj = {}) {
  return ranges::segmented_reduce(detail::system_for_operands<Range, Offsets, Output>(), std::forward<Range>(range),
                                  std::forward<Offsets>(offsets), std::forward<Output>(result), init, op, proj);
}

/// Writes the inclusive scan of each segment, and returns the end of the output.
template <class Policy, class Range, class Offsets, class Output, class BinaryOp = plus<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Offsets, Output>, BinaryOp>>
borrowed_output_t<Output>
segmented_inclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Offsets&& offsets,
                         Output&& result, BinaryOp op = {}) {
  return impel::segmented_inclusive_scan(
      policy, ranges::begin(range), ranges::end(range), ranges::begin(offsets), ranges::end(offsets),
      detail::with_at_least(ranges::ssize(range), result, "ranges::segmented_inclusive_scan", "result"), op);
}

/// Writes the inclusive scan of each segment, and returns the end of the output.
template <class Range, class Offsets, class Output, class BinaryOp = plus<>,
          class = detail::range_call<detail::operands<Range, Offsets, Output>, BinaryOp>>
borrowed_output_t<Output>
segmented_inclusive_scan(Range&& range, Offsets&& offsets, Output&& result, BinaryOp op = {}) {
  return ranges::segmented_inclusive_scan(detail::system_for_operands<Range, Offsets, Output>(),
                                          std::forward<Range>(range), std::forward<Offsets>(offsets),
                                          std::forward<Output>(result), op);
}

/// Writes the exclusive scan of each segment, starting from `init`, and returns the end of the output.
template <class Policy, class Range, class Offsets, class Output, class T = range_value_t<Range>,
          class BinaryOp = plus<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Offsets, Output>, BinaryOp>>
borrowed_output_t<Output>
segmented_exclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Offsets&& offsets,
                         Output&& result, T init = T(), BinaryOp op = {}) {
  return impel::segmented_exclusive_scan(
      policy, ranges::begin(range), ranges::end(range), ranges::begin(offsets), ranges::end(offsets),
      detail::with_at_least(ranges::ssize(range), result, "ranges::segmented_exclusive_scan", "result"), init, op);
}

/// Writes the exclusive scan of each segment, starting from `init`, and returns the end of the output.
template <class Range, class Offsets, class Output, class T = range_value_t<Range>, class BinaryOp = plus<>,
          class = detail::range_call<detail::operands<Range, Offsets, Output>, BinaryOp>>
borrowed_output_t<Output>
segmented_exclusive_scan(Range&& range, Offsets&& offsets, Output&& result, T init = T(), BinaryOp op = {}) {
  return ranges::segmented_exclusive_scan(detail::system_for_operands<Range, Offsets, Output>(),
                                          std::forward<Range>(range), std::forward<Offsets>(offsets),
                                          std::forward<Output>(result), init, op);
}

/// Sorts the elements of each segment.
template <class Policy, class Range, class Offsets, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Offsets>, Compare, Projection>>
void
segmented_sort(const detail::execution_policy_base<Policy>& policy, Range&& range, Offsets&& offsets, Compare comp = {},
               Projection proj = {}) {
  impel::segmented_sort(policy, ranges::begin(range), ranges::end(range), ranges::begin(offsets), ranges::end(offsets),
                        detail::projected_ordering<Range>(comp, proj));
}

/// Sorts the elements of each segment.
template <class Range, class Offsets, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Offsets>, Compare, Projection>>
void
segmented_sort(Range&& range, Offsets&& offsets, Compare comp = {}, Projection proj = {}) {
  ranges::segmented_sort(detail::system_for_operands<Range, Offsets>(), std::forward<Range>(range),
                         std::forward<Offsets>(offsets), comp, proj);
}

/// Sorts the keys of each segment, and moves each value with its key.
template <class Policy, class Keys, class Values, class Offsets, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, Offsets>, Compare, Projection>>
void
segmented_sort_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
                      Offsets&& offsets, Compare comp = {}, Projection proj = {}) {
  impel::segmented_sort_by_key(
      policy, ranges::begin(keys), ranges::end(keys),
      detail::with_exactly(ranges::ssize(keys), values, "ranges::segmented_sort_by_key", "values"),
      ranges::begin(offsets), ranges::end(offsets), detail::projected_ordering<Keys>(comp, proj));
}

/// Sorts the keys of each segment, and moves each value with its key.
template <class Keys, class Values, class Offsets, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values, Offsets>, Compare, Projection>>
void
segmented_sort_by_key(Keys&& keys, Values&& values, Offsets&& offsets, Compare comp = {}, Projection proj = {}) {
  ranges::segmented_sort_by_key(detail::system_for_operands<Keys, Values, Offsets>(), std::forward<Keys>(keys),
                                std::forward<Values>(values), std::forward<Offsets>(offsets), comp, proj);
}

/// These take whole grids already.
using impel::for_each_tile;
using impel::stencil;

/// Writes the reduction of each tile's elements, and returns the end of the output.
template <class Policy, class Element, int N, class Output, class T = std::remove_const_t<Element>,
          class BinaryOp = plus<T>>
borrowed_output_t<Output>
reduce_tiles(const detail::execution_policy_base<Policy>& policy, grid<Element, N> elements,
             detail::type_identity_t<extents<N>> shape, Output&& result, T init = detail::zero<T>(), BinaryOp op = {}) {
  std::ptrdiff_t tiles = 1;
  for (int axis = 0; axis < N; ++axis)
    tiles *= shape[axis] > 0 ? detail::divide_up(elements.extent(axis), shape[axis]) : 0;
  return impel::reduce_tiles(policy, elements, shape,
                             detail::with_at_least(tiles, result, "ranges::reduce_tiles", "result"), init, op);
}

/// Writes the reduction of each tile's elements, and returns the end of the output. It runs on `device`.
template <class Element, int N, class Output, class T = std::remove_const_t<Element>, class BinaryOp = plus<T>>
borrowed_output_t<Output>
reduce_tiles(grid<Element, N> elements, detail::type_identity_t<extents<N>> shape, Output&& result,
             T init = detail::zero<T>(), BinaryOp op = {}) {
  return ranges::reduce_tiles(device, elements, shape, std::forward<Output>(result), init, op);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
