// The digits of float keys for the hybrid radix sort.
//
// The top bits of a float are its exponent, which crowds most keys into a few bins. So if a sample of the keys is
// spread fairly evenly by value, the passes take their digits from a linear function of the value instead, as an
// interpolation sort does. That function keeps the order but not every difference, so the buckets are still sorted by
// the keys' own codes.
#pragma once

#include <cmath>

#include "../../../base/key_encoding.hpp"
#include "../../block/merge_search.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

/// Maps a float to key * scale + offset, rounded and clamped to [2^23, 2^24). There a float's mantissa is an integer.
struct linear_code {
  static constexpr int bit_count = 23;

  float scale = 0;  // It is negative in a descending sort, and 0 if the passes use the keys' own codes.
  float offset = 0;

  /// Spreads the keys from `first` to `last` over all codes. The result is unused if that cannot be done.
  static IMPEL_KERNEL_CODE linear_code between(float first, float last) {
    constexpr float codes = 1 << bit_count;
    const float scale = codes / (last - first);
    const float offset = codes - first * scale;
    return is_finite(scale) && is_finite(offset) ? linear_code{scale, offset} : linear_code{};
  }

  IMPEL_KERNEL_CODE bool is_used() const { return scale != 0; }

  IMPEL_KERNEL_CODE std::uint32_t operator()(float key) const {
    // A NaN or an infinity becomes the greatest finite number of its sign.
    const std::uint32_t bits = detail::min<std::uint32_t>(detail::bit_cast<std::uint32_t>(key), sign_bit | max_finite);
    const auto finite = detail::bit_cast<float>(detail::min<std::int32_t>(static_cast<std::int32_t>(bits), max_finite));
    // Every kernel must round alike, so the fusion is not left to the compiler.
    const auto mapped = detail::bit_cast<std::int32_t>(std::fma(finite, scale, offset));
    return detail::clamp<std::int32_t>(mapped, first_code, first_code | code_mask) & code_mask;
  }

 private:
  static constexpr std::uint32_t sign_bit = 0x80000000;
  static constexpr std::int32_t max_finite = 0x7f7fffff;
  static constexpr std::int32_t first_code = 0x4b000000;  // the bits of 2^23
  static constexpr std::int32_t code_mask = (1 << bit_count) - 1;

  static IMPEL_KERNEL_CODE bool is_finite(float value) {
    return (detail::bit_cast<std::uint32_t>(value) & ~sign_bit) <= max_finite;
  }
};

template <class Encoder>
inline constexpr bool may_use_linear_code_v = false;
template <direction Direction>
inline constexpr bool may_use_linear_code_v<arithmetic_encoder<float, Direction>> = true;

/// Calls f with the function that gives a key's digits: `linear` if the plan uses it, and otherwise `encode`.
template <class Encoder, class F>
IMPEL_KERNEL_CODE auto with_digit_code(const Encoder& encode, [[maybe_unused]] const linear_code& linear, const F& f) {
  if constexpr (may_use_linear_code_v<Encoder>) {
    if (linear.is_used()) return f(linear_code(linear));
  }
  return f(encode);
}

/// The bits from which a key's digits are taken.
template <class Encoder, class Key>
IMPEL_KERNEL_CODE typename Encoder::bits digit_code(const Encoder& encode, const linear_code& linear, Key&& key) {
  return radix::with_digit_code(encode, linear,
                                [&](const auto& code_of) -> typename Encoder::bits { return code_of(key); });
}

/// The least of the keys' own codes in the bucket of `later`, which must not be the bucket of `earlier`. Every lane of
/// the warp must call it.
template <class Group, class Encoder>
IMPEL_KERNEL_CODE std::uint32_t first_code_of_bucket(const Group& group, const Encoder& encode,
                                                     const linear_code& linear, int unsorted_bits, float earlier,
                                                     float later) {
  const std::uint32_t bucket = linear(later) >> unsorted_bits;
  const auto is_earlier = [&](index code) {
    return linear(encode.key_of(static_cast<std::uint32_t>(code))) >> unsorted_bits < bucket;
  };
  return static_cast<std::uint32_t>(gpu::warp_partition_point(
      group, detail::log2_of(Group::width), index{encode(earlier)}, index{encode(later)}, is_earlier));
}

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
