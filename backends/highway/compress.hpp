// Highway's compression of vectors, which no compiler finds for a filter's loop. IMPEL_WITH_HIGHWAY opts in.
#pragma once

// The compiler's flags choose the vectors, as they do for every other loop.
#ifndef HWY_COMPILE_ONLY_STATIC
#define HWY_COMPILE_ONLY_STATIC
#endif
#include <hwy/highway.h>

#include "../base/storage.hpp"

HWY_BEFORE_NAMESPACE();
IMPEL_NAMESPACE_BEGIN
namespace detail::highway {

namespace ops = ::hwy::HWY_NAMESPACE;

// Narrower vectors lose to a loop over the set bits. Tests lower this, to run on any processor.
#ifndef IMPEL_DETAIL_LEAST_VECTOR_BYTES
#define IMPEL_DETAIL_LEAST_VECTOR_BYTES 64
#endif

template <class T>
inline constexpr bool compresses_v =
    std::is_trivial_v<T> && (sizeof(T) == 4 || sizeof(T) == 8) && HWY_MAX_BYTES >= IMPEL_DETAIL_LEAST_VECTOR_BYTES;

/// Copies those of 64 elements whose bits are set. It may write to all 64 places.
template <class T>
void compress(std::uint64_t bits, const T* from, T* to) {
  using word = unsigned_of<sizeof(T)>;
  const ops::CappedTag<word, 16> lanes;
  auto* out = reinterpret_cast<word*>(to);
  for (std::size_t first = 0; first < 64; first += ops::Lanes(lanes)) {
    const auto own = static_cast<std::uint16_t>(bits >> first);
    const std::uint8_t mask[8] = {static_cast<std::uint8_t>(own), static_cast<std::uint8_t>(own >> 8)};
    const auto kept = ops::LoadMaskBits(lanes, mask);
    ops::StoreU(ops::Compress(ops::LoadU(lanes, reinterpret_cast<const word*>(from) + first), kept), lanes, out);
    out += ops::CountTrue(lanes, kept);
  }
}

}  // namespace detail::highway
IMPEL_NAMESPACE_END
HWY_AFTER_NAMESPACE();
