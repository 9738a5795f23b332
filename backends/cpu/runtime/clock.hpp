// A clock for scheduling decisions. It must be cheap to read, and need only be right to within a factor of two.
#pragma once

#include <chrono>
#include <cstdint>

#include "../../base/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

using ticks = std::int64_t;

#if defined(__x86_64__) && !IMPEL_DETAIL_DEVICE_PASS

/// The time-stamp counter is cheaper to read than steady_clock. It runs at 2 to 4 GHz, whatever the core's speed.
inline ticks read_clock() {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  asm volatile("rdtsc" : "=a"(low), "=d"(high));
  return static_cast<ticks>(std::uint64_t{high} << 32 | low);
}
inline constexpr ticks microsecond = 2500;

#else

inline ticks read_clock() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}
inline constexpr ticks microsecond = 1000;

#endif

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
