// The fixed-width integers and the rounding of Thrust 1.x's private headers.
#pragma once

#include <cstdint>

#include "../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

using std::int16_t;
using std::int32_t;
using std::int64_t;
using std::int8_t;
using std::intptr_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
using std::uintptr_t;

namespace util {

/// x / y, rounded up.
template <class T, class U>
IMPEL_INLINE T divide_ri(T x, U y) {
  return static_cast<T>((x + y - 1) / y);
}

/// x, rounded up to a multiple of y.
template <class T, class U>
IMPEL_INLINE T round_i(T x, U y) {
  return static_cast<T>(util::divide_ri(x, y) * y);
}

/// x, rounded down to a multiple of y.
template <class T, class U>
IMPEL_INLINE T round_z(T x, U y) {
  return static_cast<T>(x / y * y);
}

}  // namespace util
}  // namespace detail
IMPEL_NAMESPACE_END
