// arrays_of<View> describes the contiguous arrays behind a view (views.hpp): their addresses and element sizes.
// Backends use it to choose tile sizes, test alignment and vectorise loads and stores.
#pragma once

#include "segments.hpp"
#include "views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The primary template covers a view of unknown structure, which exposes no arrays.
template <class View>
struct arrays_of {
  /// `bytes` is the sum of the element sizes of all arrays, and `narrowest` is the smallest of those sizes.
  static constexpr int bytes = 0;
  static constexpr int narrowest = 1 << 30;

  template <class F>
  static IMPEL_INLINE void visit(const View& /*view*/, const F& /*f*/) {}

  /// Returns the view from `first` on, marked so that the compiler knows each run of Run elements to be aligned and can
  /// use 16-byte accesses. Functors still get references to the elements themselves.
  template <int Run>
  static IMPEL_INLINE shifted<View> aligned(const View& view, index first) {
    return {view, first};
  }
};

template <class T, int Run>
inline constexpr std::size_t run_alignment_v = detail::min<std::size_t>(16, (Run * sizeof(T)) & -(Run * sizeof(T)));

template <class T>
struct arrays_of<span<T>> {
  static constexpr int bytes = sizeof(T);
  static constexpr int narrowest = sizeof(T);

  template <class F>
  static IMPEL_INLINE void visit(const span<T>& view, const F& f) {
    f(view.data);
  }
  template <int Run>
  static IMPEL_INLINE span<T> aligned(const span<T>& view, index first) {
    // Masking bits that are already zero tells every compiler the alignment. nvcc ignores __builtin_assume_aligned.
    const auto address = reinterpret_cast<std::uintptr_t>(view.data + first) & ~(run_alignment_v<T, Run> - 1);
    return {reinterpret_cast<T*>(address)};  // NOLINT(performance-no-int-to-ptr)
  }
};

template <int Run, class View>
IMPEL_INLINE auto aligned_from(const View& view, index first) {
  return arrays_of<View>::template aligned<Run>(view, first);
}
template <int Run, class View>
using aligned_t = decltype(detail::aligned_from<Run>(std::declval<View>(), 0));

/// Combines the arrays of several views.
template <class... Views>
struct arrays_of_all {
  static constexpr int bytes = (arrays_of<Views>::bytes + ... + 0);
  static constexpr int narrowest = [] {
    int fewest = 1 << 30;
    ((fewest = detail::min(fewest, arrays_of<Views>::narrowest)), ...);
    return fewest;
  }();

  template <class F, std::size_t... Positions>
  static IMPEL_INLINE void visit_all(const members<std::index_sequence<Positions...>, Views...>& views, const F& f) {
    (arrays_of<Views>::visit(detail::view_at<Positions>(views), f), ...);
  }
  template <int Run, std::size_t... Positions>
  static IMPEL_INLINE bundle<aligned_t<Run, Views>...> align_all(
      const members<std::index_sequence<Positions...>, Views...>& views, [[maybe_unused]] index first) {
    return {{detail::aligned_from<Run>(detail::view_at<Positions>(views), first)}...};
  }
};

template <class Function, class... Sources>
struct arrays_of<mapped<Function, Sources...>> : arrays_of_all<Sources...> {
  template <class F>
  static IMPEL_INLINE void visit(const mapped<Function, Sources...>& view, const F& f) {
    arrays_of::visit_all(view.sources, f);
  }
  template <int Run>
  static IMPEL_INLINE mapped<Function, aligned_t<Run, Sources>...> aligned(const mapped<Function, Sources...>& view,
                                                                           index first) {
    return {view.f, arrays_of::template align_all<Run>(view.sources, first)};
  }
};

template <class Value, class Reference, class... Columns>
struct arrays_of<zipped<Value, Reference, Columns...>> : arrays_of_all<Columns...> {
  template <class F>
  static IMPEL_INLINE void visit(const zipped<Value, Reference, Columns...>& view, const F& f) {
    arrays_of::visit_all(view.columns, f);
  }
  template <int Run>
  static IMPEL_INLINE zipped<Value, Reference, aligned_t<Run, Columns>...> aligned(
      const zipped<Value, Reference, Columns...>& view, index first) {
    return {arrays_of::template align_all<Run>(view.columns, first)};
  }
};

template <class Function, class Sink>
struct arrays_of<premapped<Function, Sink>> : arrays_of_all<Sink> {
  template <class F>
  static IMPEL_INLINE void visit(const premapped<Function, Sink>& view, const F& f) {
    arrays_of<Sink>::visit(view.sink, f);
  }
  template <int Run>
  static IMPEL_INLINE premapped<Function, aligned_t<Run, Sink>> aligned(const premapped<Function, Sink>& view,
                                                                        index first) {
    return {view.f, detail::aligned_from<Run>(view.sink, first)};
  }
};

template <class View>
struct arrays_of<shifted<View>> : arrays_of_all<View> {
  template <class F>
  static IMPEL_INLINE void visit(const shifted<View>& view, const F& f) {
    arrays_of<View>::visit(view.view, [&](auto* data) { f(data + view.offset); });
  }
  template <int Run>
  static IMPEL_INLINE aligned_t<Run, View> aligned(const shifted<View>& view, index first) {
    return detail::aligned_from<Run>(view.view, view.offset + first);
  }
};

template <class Keys, class Equal>
struct arrays_of<segment_heads<Keys, Equal>> : arrays_of_all<Keys> {
  template <class F>
  static IMPEL_INLINE void visit(const segment_heads<Keys, Equal>& view, const F& f) {
    arrays_of<Keys>::visit(view.keys, f);
  }
  template <int Run>
  static IMPEL_INLINE with_previous<head_test<Equal>, aligned_t<Run, Keys>> aligned(
      const segment_heads<Keys, Equal>& view, index first) {
    return {detail::aligned_from<Run>(view.keys, first), {view.equal}, first == 0};
  }
};

template <class Function, class Source>
struct arrays_of<with_previous<Function, Source>> : arrays_of_all<Source> {
  template <class F>
  static IMPEL_INLINE void visit(const with_previous<Function, Source>& view, const F& f) {
    arrays_of<Source>::visit(view.source, f);
  }
  template <int Run>
  static IMPEL_INLINE with_previous<Function, aligned_t<Run, Source>> aligned(
      const with_previous<Function, Source>& view, index first) {
    return {detail::aligned_from<Run>(view.source, first), view.f, view.starts_range && first == 0};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
