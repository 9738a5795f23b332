// What the kernels of a radix sort share: the digits of a code, the plan that says which digits to sort by, and the
// buffers between which the items move.
//
// A code is the unsigned integer that an encoder makes of a key (base/key_encoding.hpp). The digits of floats may come
// from their linear code instead (linear_code.hpp).
#pragma once

#include "../block/radix_rank.hpp"
#include "../key_value.hpp"
#include "linear_code.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

template <class Encoder>
using code_t = unsigned_of<detail::max<std::size_t>(sizeof(typename Encoder::bits), 4)>;

template <class Encoder>
inline constexpr int digits_v = detail::divide_up(Encoder::bit_count, digit_bits);

/// The most digits of any code, which has at most 64 bits.
inline constexpr int most_digits = 8;

/// Codes of one or two bytes need so few passes that the hybrid sort would save none.
template <class Encoder>
inline constexpr bool may_use_buckets_v = digits_v<Encoder> > 2;

/// The encoder that a kernel uses. One that depends on device memory has a member `loaded`, which reads that once.
template <class Encoder>
IMPEL_KERNEL_CODE auto loaded(const Encoder& encode, int /*preferred*/) -> decltype(encode.loaded()) {
  return encode.loaded();
}
template <class Encoder>
IMPEL_KERNEL_CODE const Encoder& loaded(const Encoder& encode, long /*otherwise*/) {
  return encode;
}

/// Extracts one digit, of at most digit_bits bits, from a code.
struct alignas(4) digit {
  std::uint8_t shift;
  std::uint8_t mask;
  std::uint8_t histogram;     // the number of the histogram that has counted it
  std::uint8_t dropped_bits;  // how many more low bits that histogram has

  template <class Code>
  IMPEL_INLINE std::uint32_t operator()(Code code) const {
    return static_cast<std::uint32_t>(code >> shift) & mask;
  }
};

/// The digits that are counted. Digit 0 is the most significant, and ends below bit `bits`. All but the last have
/// `width` bits, and the last has as many as it can.
struct digit_layout {
  int bits;
  int count;
  int width;

  /// The fewest digits that cover the bits.
  static IMPEL_INLINE digit_layout covering(int bits) {
    const int count = detail::divide_up(bits, digit_bits);
    return {bits, count, detail::divide_up(bits, count)};
  }

  IMPEL_INLINE digit operator[](int number) const {
    const int end = bits - number * width;
    const int shift = number == count - 1 ? detail::max(end - digit_bits, 0) : end - width;
    return {static_cast<std::uint8_t>(shift), static_cast<std::uint8_t>((1 << (end - shift)) - 1),
            static_cast<std::uint8_t>(number), 0};
  }
};

/// A pseudo-random position, for samples of the keys.
IMPEL_KERNEL_CODE index random_below(index limit, index seed) {
  return static_cast<index>((detail::scrambled(static_cast<std::uint64_t>(seed) + 1) >> 40) * limit >> 24);
}

/// What a host that waits learns of the plan, so that it launches only what is needed.
struct alignas(4) plan_summary {
  std::uint8_t passes;
  std::uint8_t unsorted_bits;  // the low bits that the passes leave to the bucket kernel; 0 if they sort every digit
  std::uint8_t varying_bits;   // the codes differ only in this many low bits
  bool is_invalid;  // the guess about the digits was wrong: no pass will run, and the keys must be counted again
};

/// The plan stays in device memory, so a host that does not wait can launch every kernel that may be needed, and the
/// others return at once.
struct sort_plan {
  index n;
  plan_summary summary;
  digit digits[most_digits];  // of each pass
  linear_code linear;         // If this is used, the digits and the bits of the summary are those of this code.
};

template <class Keys, class Values>
struct radix_buffers {
  using view = key_value_view<Keys, Values>;

  view source;  // is only read, unless it is `user`
  view user;    // receives the result
  view alternate;
  bool is_in_place = true;
  // If this flag in device memory is set, the items to sort have been gathered into the alternate buffer, whose second
  // half is then their alternate buffer (overflow.hpp).
  const bool* is_gathered = nullptr;
  index half = 0;

  /// Where the items are after `done` of a sort's `passes`.
  IMPEL_KERNEL_CODE view after(int done, int passes) const {
    // A sort that is not in place can start with either buffer, and so always ends in the right one.
    const bool is_odd = (is_in_place ? done : passes - done) % 2 != 0;
    const view usual = user.unless(is_odd, alternate).unless(done == 0, source);
    return usual.unless(is_gathered != nullptr && *is_gathered, alternate.advanced(is_odd ? half : 0));
  }

  IMPEL_KERNEL_CODE view result() const { return user.unless(is_gathered != nullptr && *is_gathered, alternate); }

  /// Whether `after(passes, passes)` is `result()`.
  IMPEL_INLINE bool ends_in_result(int passes) const { return is_in_place ? passes % 2 == 0 : passes > 0; }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
