// What the kernels of a radix sort share: the digits of a code, and the plan that says which digits to sort by.
//
// A code is the unsigned integer that an encoder makes of a key (base/key_encoding.hpp).
#pragma once

#include "../key_value.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

inline constexpr int digit_bits = 8;
inline constexpr int bins = 1 << digit_bits;

template <class Encoder>
inline constexpr int code_bytes_v = detail::divide_up(Encoder::bit_count, digit_bits);

/// Codes of one or two bytes need so few passes that the hybrid sort would save none.
template <class Encoder>
inline constexpr bool may_use_buckets_v = code_bytes_v<Encoder> > 2;

/// The hybrid sort shifts the digits, so that one of them ends at the highest bit that varies. A code that is
/// shifted like this spans one more digit than it has bytes.
template <class Encoder>
inline constexpr int digits_v = code_bytes_v<Encoder> + (may_use_buckets_v<Encoder> ? 1 : 0);

/// The most digits of any code, which has at most 64 bits.
inline constexpr int most_digits = 9;

/// Extracts one digit from a code.
struct digit {
  /// Ranking costs a ballot for each bit, so the pass kernel has a variant for digits in which only this many vary.
  static constexpr int narrow_bits = 6;
  static constexpr std::uint8_t not_narrow = 0xff;

  std::uint8_t number;  // 0 for the least significant
  std::uint8_t shift;
  std::uint8_t mask;
  std::uint8_t narrow_shift = not_narrow;  // where in the digit those narrow_bits bits start

  /// The boundaries between the digits lie `offset` bits below those between the bytes. That shortens digit 0.
  static IMPEL_INLINE digit at(int number, int offset) {
    return {static_cast<std::uint8_t>(number),
            static_cast<std::uint8_t>(number == 0 ? 0 : number * digit_bits - offset),
            static_cast<std::uint8_t>((bins - 1) >> (number == 0 ? offset : 0))};
  }

  template <class Code>
  IMPEL_INLINE std::uint32_t operator()(Code code) const {
    return static_cast<std::uint32_t>(code >> shift) & mask;
  }
};

/// The digit of each pass. The plan stays in device memory, so a host that does not wait can launch every possible
/// pass, and those that the plan does not need return at once.
struct pass_plan {
  int passes;
  digit digits[most_digits];
};

/// What a host that waits learns of the plan, so that it launches only what is needed.
struct plan_summary {
  std::uint8_t passes;
  std::uint8_t unsorted_bits;  // the low bits that the passes leave to the bucket kernel; 0 if they sort every digit
  std::uint8_t first_digit;
  bool is_invalid;  // the guess about the digits was wrong: no pass will run, and the keys must be counted again
};

/// The codes of n keys.
template <class Keys, class Encoder>
struct encoded_keys {
  using code = unsigned_of<detail::max<std::size_t>(sizeof(typename Encoder::bits), 4)>;

  index n;
  Keys keys;
  Encoder encode;

  IMPEL_KERNEL_CODE code operator()(index i) const { return encode(keys(i)); }

  /// The code at position n * fraction / 2^24.
  IMPEL_KERNEL_CODE code sample(std::uint64_t fraction) const {
    return (*this)(static_cast<index>(fraction * static_cast<std::uint64_t>(n) >> 24));
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
