// How a GPU reads the arrays behind a view: in aligned runs, and ahead of their use.
#pragma once

#include "../../base/arrays.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// How many consecutive elements a thread takes: enough for a 16-byte access to the narrowest array, within 64 bytes.
template <class... Views>
inline constexpr int run_length_v = [] {
  using all = arrays_of_all<Views...>;
  const int most = 64 / detail::max(all::bytes, 1);
  return detail::floor_power_of_two(detail::min(detail::divide_up(16, all::narrowest), most));
}();

template <int Run, class View>
IMPEL_INLINE bool has_aligned_runs(const View& view) {
  bool aligned = true;
  arrays_of<View>::visit(view, [&](auto* data) {
    aligned &=
        reinterpret_cast<std::uintptr_t>(data) % run_alignment_v<std::remove_pointer_t<decltype(data)>, Run> == 0;
  });
  return aligned;
}

/// How many elements lie between the start of a cache line and the view's first, in its first array.
template <class View>
IMPEL_INLINE int elements_into_line(const View& view) {
  constexpr std::size_t line_bytes = 128;
  int elements = -1;
  arrays_of<View>::visit(view, [&](auto* data) {
    if (elements >= 0 || line_bytes % sizeof(*data) != 0) return;
    elements = static_cast<int>(reinterpret_cast<std::uintptr_t>(data) % line_bytes / sizeof(*data));
  });
  return detail::max(elements, 0);
}

/// Asks for the elements from `first` on, at most `count` of them and none from `end` on. For one thread to call.
template <class Group, class View>
IMPEL_KERNEL_CODE void prefetch(const Group& group, const View& view, index first, int count, index end) {
  if (first >= end) return;
  const auto present = static_cast<int>(detail::min<index>(count, end - first));
  arrays_of<View>::visit(view, [&](auto* data) {
    group.prefetch(const_cast<const void*>(static_cast<const volatile void*>(data + first)),
                   present * static_cast<int>(sizeof(*data)));
  });
}

IMPEL_TUNED_NAMESPACE_END
