// Columns are the structure-of-arrays layout that the backends sort. A view is columns if it is a `span` of bytewise
// copyable elements, a `zipped` of columns, or `discard`. An element of a zip has one field in each column.
//
// A scratch copy has the same view type as the user's data, so one instantiation of a sort pass copies either way.
#pragma once

#include "views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class View>
inline constexpr bool is_columns_v = is_discard_v<View>;
template <class T>
inline constexpr bool is_columns_v<span<T>> = is_bytewise_v<T>;
template <class Value, class Reference, class... Columns>
inline constexpr bool is_columns_v<zipped<Value, Reference, Columns...>> =
    ((is_columns_v<Columns> && !is_discard_v<Columns>) && ...);

template <class View>
inline constexpr bool has_const_column_v = false;
template <class T>
inline constexpr bool has_const_column_v<span<const T>> = true;
template <class Value, class Reference, class... Columns>
inline constexpr bool has_const_column_v<zipped<Value, Reference, Columns...>> = (has_const_column_v<Columns> || ...);

/// The size of one element over all columns, without the padding that a tuple would add.
template <class Columns>
inline constexpr std::size_t element_bytes_v = 0;
template <class T>
inline constexpr std::size_t element_bytes_v<span<T>> = sizeof(T);
template <class Value, class Reference, class... Columns>
inline constexpr std::size_t element_bytes_v<zipped<Value, Reference, Columns...>> =
    (element_bytes_v<Columns> + ... + 0);

/// Keys and values of more bytes than this never reach a backend's sort. The frontend sorts their indices instead, and
/// then moves each of them once.
inline constexpr std::size_t widest_sorted_key = 32;
inline constexpr std::size_t widest_sorted_value = 16;
/// The key limit for a CPU's comparison sort, where moving two cache lines costs less than a cache miss in each
/// comparison.
inline constexpr std::size_t widest_key_compared_on_cpu = 128;

/// Calls f(pointer, other pointers...) for each column of one or more views of the same shape.
template <class F, class... Others>
IMPEL_INLINE void for_each_column(F&& /*f*/, discard /*columns*/, const Others&... /*others*/) {}

template <class F, class T, class... Others>
IMPEL_INLINE void for_each_column(F&& f, const span<T>& column, const Others&... others) {
  f(column.data, others.data...);
}

template <std::size_t Position = 0, class F, class Value, class Reference, class... Columns, class... Others>
IMPEL_INLINE void for_each_column(F&& f, const zipped<Value, Reference, Columns...>& zip, const Others&... others) {
  if constexpr (Position < sizeof...(Columns)) {
    detail::for_each_column(f, detail::view_at<Position>(zip.columns), detail::view_at<Position>(others.columns)...);
    detail::for_each_column<Position + 1>(f, zip, others...);
  }
}

/// Returns a copy of `columns` in which f(pointer&, other pointers...) has set each column's pointer.
template <class Columns, class F, class... Others>
IMPEL_INLINE Columns with_pointers(Columns columns, const F& f, const Others&... others) {
  detail::for_each_column(
      [&](auto* const& column, auto*... rest) { f(const_cast<std::decay_t<decltype(column)>&>(column), rest...); },
      columns, others...);
  return columns;
}

/// The same columns, starting `offset` elements later.
template <class Columns>
IMPEL_INLINE Columns advanced(const Columns& columns, index offset) {
  return detail::with_pointers(columns, [&](auto*& column) { column += offset; });
}

/// Chooses one of two views, pointer by pointer. Indexing an array of views would put that array in local memory.
template <class Columns>
IMPEL_KERNEL_CODE Columns either(bool second, const Columns& a, const Columns& b) {
  return detail::with_pointers(a, [&](auto*& column, auto* other) { column = second ? other : column; }, b);
}

template <class View, std::size_t Widest>
inline constexpr bool is_narrow_columns_v = is_columns_v<View> && element_bytes_v<View> <= Widest;

}  // namespace detail
IMPEL_NAMESPACE_END
