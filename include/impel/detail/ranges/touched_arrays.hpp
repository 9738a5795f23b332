// Finds out whether an output overlaps an array that a view reads, and then writes it through a temporary. It sees the
// arrays behind ranges and views, and not those that a functor reads.
#pragma once

#include <stdexcept>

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
  std::size_t step;  // The size of an element if position i touches element i alone, and otherwise 0.
};

/// The elements [first, last) of a view, and whether position i touches element i alone.
struct touched_elements {
  index first;
  index last;
  bool is_in_order;
};

/// visit(view, elements, f) calls f(touched_bytes) for each array behind a lowered view.
struct array_visitor {
  template <class View, class F>
  static void visit(const View& /*opaque*/, touched_elements /*where*/, const F& /*f*/) {}

  template <class T, class F>
  static void visit(const span<T>& view, touched_elements where, const F& f) {
    const auto at = [&](index i) {
      return reinterpret_cast<std::uintptr_t>(view.data) + static_cast<std::uintptr_t>(i) * sizeof(T);
    };
    if (where.first < where.last) f(touched_bytes{at(where.first), at(where.last), where.is_in_order ? sizeof(T) : 0});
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

  /// Of an array that is read at computed positions, only the start is known.
  template <class Value, class View, class Positions, class F>
  static void visit(const permuted<Value, View, Positions>& view, touched_elements where, const F& f) {
    if constexpr (std::is_same_v<Positions, backwards>) {
      visit(view.view, {-where.last, -where.first, false}, f);
    } else if (where.first < where.last) {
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
      if (read.last <= written.first || written.last <= read.first) return;
      const bool is_same = read.first == written.first && read.step == written.step && read.step != 0;
      worst = detail::max(worst, is_same ? overlap_kind::same_positions : overlap_kind::other);
    });
  });
  return worst;
}

[[noreturn]] inline void throw_overlap() {
  throw std::invalid_argument(
      "impel::ranges::copy: to overlap the input, the output must be a contiguous range of trivially copyable "
      "elements, or a zip of such ranges");
}

/// Calls write(sink) with a temporary of `length` elements, copies that to the output, and returns what `write` did. If
/// `LearnsCount`, that is the number of elements. Otherwise the temporary starts as a copy of the output.
template <bool LearnsCount, class Backend, class Sink, class Write>
index write_through_temporary([[maybe_unused]] const Backend& backend, [[maybe_unused]] const Sink& output,
                              [[maybe_unused]] index length, [[maybe_unused]] const Write& write) {
  if constexpr (is_columns_v<Sink> && !is_discard_v<Sink>) {
    const auto copy = [&](const Sink& from, const Sink& to, index count) {
      const auto copy_column = [&](auto* target, auto* source) {
        backend.copy_bytes_in_order(target, source, static_cast<std::size_t>(count) * sizeof(*target));
      };
      if (count > 0) detail::for_each_column(copy_column, to, from);
    };
    Sink staged = output;
    const workspace<Backend> space(backend, [&](arena& memory) { staged = memory.take_like(output, length); });
    if (!LearnsCount) copy(output, staged, length);
    const index count = write(staged);
    copy(staged, output, LearnsCount ? detail::min(count, length) : length);
    if constexpr (Backend::is_gpu) {
      if (backend.is_blocking()) Backend::vendor::wait(backend.stream);
    }
    return count;
  } else {
    detail::throw_overlap();
  }
}

/// Whether a copy stays on one side, and has iterators that can be lowered.
template <class Policy, class Input, class Output>
inline constexpr bool may_overlap_v = is_random_access_v<Input> && is_random_access_v<Output> && !is_mixed_v<Policy> &&
                                      !is_mixed_v<system_for_t<Input, Output>>;

/// Copies n elements through a temporary if the output overlaps them, and returns whether it did.
template <class Backend, class Input, class Output>
bool copy_if_overlapping(const Backend& backend, const Input& first, index n, const Output& result) {
  const auto source = detail::read_once<Input>(detail::lower(backend, first));
  const auto sink = detail::lower(backend, result);
  const auto for_each_read = [&](const auto& f) {
    array_visitor::visit(detail::lower(backend, first), {0, n, true}, f);
  };
  const overlap_kind found = detail::overlap_with(sink, n, for_each_read);
  // A tuple of references is assigned field by field, so one field could overwrite the source of the next.
  constexpr bool reads_first = std::is_same_v<std::decay_t<element_t<decltype(source)>>, iterator_value_t<Input>>;
  if (found == overlap_kind::none || (found == overlap_kind::same_positions && reads_first)) return false;
  detail::write_through_temporary<true>(backend, sink, n, [&](const auto& staged) {
    detail::copy_view(backend, n, source, staged);
    return n;
  });
  return true;
}

}  // namespace detail
IMPEL_NAMESPACE_END
