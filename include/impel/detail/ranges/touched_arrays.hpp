// Finds out whether an output overlaps an array that a view reads, and then writes it through a temporary. It sees the
// arrays behind ranges and views, and not those that a functor reads.
#pragma once

#include <stdexcept>

#include "../../iterator/counting_iterator.hpp"
#include "../../iterator/reverse_iterator.hpp"
#include "../../iterator/transform_iterator.hpp"
#include "../algorithms/common/assigning.hpp"
#include "../algorithms/common/workspace.hpp"
#include "../pipelines/adjacent_iterator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The bytes of one array that a view touches.
struct touched_bytes {
  std::uintptr_t first;
  std::uintptr_t last;
  std::size_t step;   // The size of an element if position i touches element i alone, and otherwise 0.
  std::size_t width;  // The size of an element.
  std::size_t pitch;  // The distance between the elements that are touched.

  bool is_apart_from(const touched_bytes& other) const {
    if (last <= other.first || other.last <= first) return true;
    const std::size_t offset = (other.first % pitch + pitch - first % pitch) % pitch;
    return pitch == other.pitch && offset >= width && offset + other.width <= pitch;
  }
};

/// The elements of a view from `first` to before `last`, `stride` apart, and whether position i touches element i
/// alone.
struct touched_elements {
  index first;
  index last;
  bool is_in_order;
  index stride = 1;
};

/// Whether positions are evenly spaced, so that the host can compute them.
template <class Positions>
inline constexpr bool is_progression_v = false;
template <class T, class... Rest, bool OnGpu>
inline constexpr bool is_progression_v<iterated<counting_iterator<T, Rest...>, OnGpu>> = std::is_integral_v<T>;

/// visit(view, elements, f) calls f(touched_bytes) for each array behind a lowered view.
struct array_visitor {
  template <class View, class F>
  static void visit(const View& /*opaque*/, touched_elements /*where*/, const F& /*f*/) {}

  template <class T, class F>
  static void visit(const span<T>& view, touched_elements where, const F& f) {
    const auto at = [&](index i) {
      return reinterpret_cast<std::uintptr_t>(view.data) + static_cast<std::uintptr_t>(i) * sizeof(T);
    };
    if (where.first >= where.last) return;
    f(touched_bytes{at(where.first), at(where.last), where.is_in_order ? sizeof(T) : 0, sizeof(T),
                    static_cast<std::size_t>(where.stride) * sizeof(T)});
  }

  template <class Value, class Reference, class... Columns, class F>
  static void visit(const zipped<Value, Reference, Columns...>& view, touched_elements where, const F& f) {
    visit_each(view.columns, where, f);
  }

  template <class Function, class... Sources, class F>
  static void visit(const mapped<Function, Sources...>& view, touched_elements where, const F& f) {
    visit_each(view.sources, where, f);
  }

  template <class Function, class Sink, class F>
  static void visit(const premapped<Function, Sink>& view, touched_elements where, const F& f) {
    visit(view.sink, where, f);
  }

  template <class Value, class Function, class Source, class F>
  static void visit(const projected<Value, Function, Source>& view, touched_elements where, const F& f) {
    visit(view.source, where, f);
  }

  template <class Value, class Positions, class Source, class F>
  static void visit(const windows<Value, Positions, Source>& view, touched_elements where, const F& f) {
    visit(view.source, {where.first, where.last + index{Positions::size()} - 1, false}, f);
  }

  /// Of an array that is gathered, only the start is known.
  template <class Value, class View, class Positions, class F>
  static void visit(const permuted<Value, View, Positions>& view, touched_elements where, const F& f) {
    if constexpr (std::is_same_v<Positions, backwards>) {
      visit(view.view, {-where.last, -where.first, false}, f);
    } else if (where.first >= where.last) {
      return;
    } else if constexpr (is_progression_v<Positions>) {
      const auto counter = view.positions.first;  // Only a kernel may call a GPU's view.
      const auto from = static_cast<index>(counter[where.first]);
      const auto to = static_cast<index>(counter[where.last - 1]);
      const index low = detail::min(from, to);
      const index high = detail::max(from, to);
      const index steps = detail::max<index>(where.last - 1 - where.first, 1);
      visit(view.view, {low, high + 1, false, detail::max<index>((high - low) / steps, 1)}, f);
    } else {
      visit(view.positions, where, f);
      visit(view.view, {0, 1, false}, f);
    }
  }

  template <std::size_t... Positions, class... Views, class F>
  static void visit_each(const members<std::index_sequence<Positions...>, Views...>& views, touched_elements where,
                         const F& f) {
    (visit(detail::view_at<Positions>(views), where, f), ...);
  }
};

enum class overlap_kind { none, same_positions, other };

/// How the first `length` elements of a sink overlap the arrays for which for_each_read(f) calls f(touched_bytes).
template <class Sink, class ForEachRead>
overlap_kind overlap_with(const Sink& sink, index length, const ForEachRead& for_each_read) {
  overlap_kind worst = overlap_kind::none;
  array_visitor::visit(sink, {0, length, true}, [&](touched_bytes written) {
    for_each_read([&](touched_bytes read) {
      if (read.is_apart_from(written)) return;
      const bool is_same = read.first == written.first && read.step == written.step && read.step != 0;
      worst = detail::max(worst, is_same ? overlap_kind::same_positions : overlap_kind::other);
    });
  });
  return worst;
}

/// Whether both ranges have random access, and are both on the host or both on the device.
template <class Policy, class Input, class Output>
inline constexpr bool may_overlap_v = is_random_access_v<Input> && is_random_access_v<Output> && !is_mixed_v<Policy> &&
                                      !is_mixed_v<system_for_t<Input, Output>>;

/// Copies n elements through a temporary if the output may overlap them, and returns whether it did.
template <class Backend, class Input, class Output>
bool try_overlapping_copy(const Backend& backend, const Input& first, index n, const Output& result) {
  using T = iterator_value_t<Input>;
  const auto input = detail::lower(backend, first);
  const auto sink = detail::lower(backend, result);
  const overlap_kind found =
      detail::overlap_with(sink, n, [&](const auto& f) { array_visitor::visit(input, {0, n, true}, f); });
  // A tuple of references is assigned field by field, so one field could overwrite the source of the next.
  constexpr bool is_whole = std::is_same_v<std::decay_t<element_t<decltype(input)>>, T>;
  if (found == overlap_kind::none || (found == overlap_kind::same_positions && is_whole)) return false;

  const auto source = detail::read_once<Input>(input);
  if constexpr (std::is_constructible_v<T, element_t<decltype(source)>> && std::is_copy_constructible_v<T>) {
    detail::with_scratch_array<T>(backend, n, [&](const auto& staged) {
      detail::copy_view(backend, n, source, staged);
      detail::copy_view(backend, n, staged, sink);
    });
    return true;
  } else {
    throw std::invalid_argument("impel::ranges::copy: to overlap the output, the elements must be copy-constructible");
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
