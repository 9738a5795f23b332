// How kernels access the arrays behind a view: with vector loads and stores, on cache lines, and with prefetches.
#pragma once

#include "../../base/arrays.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// How many consecutive elements a thread takes as one vector. That is enough for a 16-byte access to the narrowest
/// array, unless the vector would be too large in all arrays together.
template <class... Views>
inline constexpr int vector_length_v = [] {
  using all = arrays_of_all<Views...>;
  const int most = tuning::max_vector_bytes / detail::max(all::bytes, 1);
  return detail::floor_power_of_two(detail::min(detail::divide_up(16, all::narrowest), most));
}();

/// Whether every array of the view is aligned for vectors of Length elements.
template <int Length, class View>
IMPEL_INLINE bool is_vector_aligned(const View& view) {
  bool aligned = true;
  arrays_of<View>::visit(view, [&](auto* data) {
    aligned &=
        reinterpret_cast<std::uintptr_t>(data) % run_alignment_v<std::remove_pointer_t<decltype(data)>, Length> == 0;
  });
  return aligned;
}

/// Whether a view is an array of structs of type T that may be moved as words, and that take several accesses each.
template <class View, class T>
inline constexpr bool is_struct_array_v = (std::is_same_v<View, span<T>> || std::is_same_v<View, span<const T>>) &&
                                          assigns_bytes_v<T> && (sizeof(T) > detail::min<std::size_t>(alignof(T), 16));

/// Whether the size of such a struct would allow wider accesses than its alignment does.
template <class View, class T>
inline constexpr bool is_under_aligned_v = is_struct_array_v<View, T> && (run_alignment_v<T, 1> > alignof(T));

/// How many elements past the start of a cache line the view's first array begins.
template <class View>
IMPEL_INLINE int offset_in_cache_line(const View& view) {
  constexpr std::size_t line_bytes = tuning::cache_line_bytes;
  int elements = -1;
  arrays_of<View>::visit(view, [&](auto* data) {
    if (elements >= 0 || line_bytes % sizeof(*data) != 0) return;
    elements = static_cast<int>(reinterpret_cast<std::uintptr_t>(data) % line_bytes / sizeof(*data));
  });
  return detail::max(elements, 0);
}

/// Prefetches the elements in [first, min(first + count, end)). Only one thread should call it.
template <class Group, class View>
IMPEL_KERNEL_CODE void prefetch(const Group& group, const View& view, index first, int count, index end) {
  if (first >= end) return;
  const auto present = static_cast<int>(detail::min<index>(count, end - first));
  arrays_of<View>::visit(view, [&](auto* data) {
    group.prefetch(const_cast<const void*>(static_cast<const volatile void*>(data + first)),
                   present * static_cast<int>(sizeof(*data)));
  });
}

/// Prefetches the elements that lie a fixed distance after this block's `count` elements from `first` on. A block loads
/// nothing while it looks back. Prefetching keeps the memory busy meanwhile, and shortens later blocks'
/// loads.
template <class Group, class View>
IMPEL_KERNEL_CODE void prefetch_ahead([[maybe_unused]] const Group& group, [[maybe_unused]] const View& view,
                                      [[maybe_unused]] index first, [[maybe_unused]] int count,
                                      [[maybe_unused]] index end) {
  constexpr int bytes = arrays_of<View>::bytes;
  if constexpr (tuning::prefetch_bytes > 0 && bytes > 0 && bytes <= tuning::max_prefetched_bytes) {
    if (group.rank() == 0) gpu::prefetch(group, view, first + tuning::prefetch_bytes / bytes, count, end);
  }
}

IMPEL_TUNED_NAMESPACE_END
