/// \file
/// Two functions of C++20's `<bit>` that also work in kernels, for the masks that a warp's ballot gives.
#pragma once

#include <cstdint>

#include "detail/dispatch/kernel_side.hpp"

IMPEL_NAMESPACE_BEGIN

/// The number of set bits.
template <class T, detail::require<std::is_unsigned_v<T> && sizeof(T) <= 8> = 0>
IMPEL_INLINE int
popcount(T bits) {
#if IMPEL_DETAIL_DEVICE_PASS
  return detail::this_group::popcount(std::uint64_t{bits});
#else
  return IMPEL_POPCOUNT64(bits);
#endif
}

/// The position of the lowest set bit, or the number of bits in T if there is none.
template <class T, detail::require<std::is_unsigned_v<T> && sizeof(T) <= 8> = 0>
IMPEL_INLINE int
countr_zero(T bits) {
  return impel::popcount(static_cast<T>(~bits & (bits - 1U)));
}

IMPEL_NAMESPACE_END
