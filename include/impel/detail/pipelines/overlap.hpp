// Finds out whether an output of a pipeline overlaps an array that the same pass reads.
#pragma once

#include "../ranges/touched_arrays.hpp"
#include "passing.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether a stage may look at an element of an earlier tile.
template <class Stage>
inline constexpr bool looks_back_v =
    is_one_of_v<Stage, unique_view, expand_view, inclusive_scan_view, exclusive_scan_view, reduce_by_key_view>;
template <std::size_t N>
inline constexpr bool looks_back_v<adjacent_view<N>> = true;

/// Calls f(touched_bytes) for each array that the last pass of a view reads. If the view gives addresses, and
/// `is_late`, they may be read while other tiles are stored, or after that.
template <passing How, class Backend, class Iterator, class F>
void for_each_read(const Backend& backend, const ranges::subrange<Iterator>& range, bool is_late, const F& f) {
  const bool is_in_order = !is_late || (How == passing::by_value && !std::is_pointer_v<iterator_value_t<Iterator>>);
  array_visitor::visit(detail::lower(backend, range.begin()), {0, ranges::ssize(range), is_in_order}, f);
}
template <passing How, class Backend, class Stage, class T, class Base, class... Arguments, class F>
void for_each_read([[maybe_unused]] const Backend& backend,
                   [[maybe_unused]] const ranges::pipeline<Stage, T, Base, Arguments...>& view,
                   [[maybe_unused]] bool is_late, [[maybe_unused]] const F& f) {
  if constexpr (std::is_same_v<Stage, gather_view>) {
    const auto& source = std::get<0>(view.arguments());
    array_visitor::visit(detail::lower(backend, source.begin()), {0, ranges::ssize(source), false}, f);
  }
  constexpr passing input = detail::input_passing<How, Stage, T, Base, Arguments...>();
  if constexpr (input == passing::by_address || !std::is_same_v<Stage, expand_view>) {
    detail::for_each_read<input>(backend, view.base(), is_late || looks_back_v<Stage>, f);
  }
}

/// How the first `length` elements of a sink overlap what a view reads.
template <passing How, class Backend, class View, class Sink>
overlap_kind overlap_of(const Backend& backend, const View& view, const Sink& sink, index length) {
  constexpr bool sink_reads_addresses = How == passing::by_address;
  return detail::overlap_with(
      sink, length, [&](const auto& f) { detail::for_each_read<How>(backend, view, sink_reads_addresses, f); });
}

}  // namespace detail
IMPEL_NAMESPACE_END
