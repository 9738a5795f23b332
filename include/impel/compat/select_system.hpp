// select_system, for libraries that dispatch their own algorithms as Thrust does.
#pragma once

#include "../detail/dispatch/select_system.hpp"

IMPEL_NAMESPACE_BEGIN
namespace system::detail::generic {

/// The argument whose system can reach the memory of all the others. For systems on two sides, a new one that can copy.
template <class First, class... Rest>
IMPEL_HOST_DEVICE decltype(auto) select_system([[maybe_unused]] execution_policy<First>& first,
                                               [[maybe_unused]] execution_policy<Rest>&... rest) {
  using chosen = impel::detail::runnable_t<
      typename impel::detail::combine_systems<impel::detail::cross_system, First, Rest...>::type>;
  if constexpr (std::is_same_v<chosen, First>) {
    return impel::detail::derived_cast(first);
  } else if constexpr ((std::is_same_v<chosen, Rest> || ...)) {
    return generic::select_system(rest...);
  } else {
    return chosen();
  }
}

template <int = 0>
IMPEL_INLINE device_system_tag select_system(const any_system_tag& /*system*/) {
  return {};
}

}  // namespace system::detail::generic
IMPEL_NAMESPACE_END
