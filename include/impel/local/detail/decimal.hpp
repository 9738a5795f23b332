// Exact conversion between binary floating point and decimal digits, by doubling and halving a long decimal number.
// It is slow, but it needs no tables, no recursion and no floating-point arithmetic.
#pragma once

#include "../../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::local {

template <class T>
struct float_format {
  static_assert(sizeof(T) == 4 || sizeof(T) == 8, "impel: a local string converts float and double");
  using bits = unsigned_of<sizeof(T)>;
  static constexpr int fraction_bits = sizeof(T) == 4 ? 23 : 52;
  static constexpr int bias = sizeof(T) == 4 ? 127 : 1023;
  static constexpr bits sign = bits{1} << (8 * sizeof(T) - 1);
  static constexpr bits infinity = bits{2 * bias + 1} << fraction_bits;
  static constexpr bits quiet_nan = infinity | bits{1} << (fraction_bits - 1);
};

/// The number 0.d1 d2 d3 ... times 10^point, whose first digit is not 0.
class decimal {
 public:
  IMPEL_INLINE decimal() {}  // NOLINT(modernize-use-equals-default): that would zero the digits
  IMPEL_HOST_DEVICE explicit decimal(std::uint64_t whole) { prepend(whole); }

  /// Returns the exact value of a finite T, given the bits of its magnitude.
  template <class T>
  static IMPEL_HOST_DEVICE decimal exactly(std::uint64_t bits) {
    using format = float_format<T>;
    const std::uint64_t hidden_bit = std::uint64_t{1} << format::fraction_bits;
    const auto exponent = static_cast<int>(bits >> format::fraction_bits);
    decimal number(bits % hidden_bit + (exponent > 0 ? hidden_bit : 0));
    number.scale_by_two(detail::max(exponent, 1) - format::bias - format::fraction_bits);
    return number;
  }

  /// Appends a digit after the decimal point.
  IMPEL_INLINE void append(unsigned digit) {
    if (count_ == 0 && digit == 0) {
      --point_;
    } else if (count_ < most_digits) {
      digits_[count_++] = static_cast<std::uint8_t>(digit);
    } else {
      has_more_ |= digit != 0;
    }
  }
  IMPEL_INLINE void append_whole(unsigned digit) {
    append(digit);
    ++point_;
  }
  IMPEL_INLINE void scale_by_ten(int power) { point_ += power; }

  /// Returns the bits of the nearest T, with ties to even. This destroys the number's value.
  template <class T>
  IMPEL_HOST_DEVICE typename float_format<T>::bits nearest() {
    using format = float_format<T>;
    if (count_ == 0 || point_ < -330) return 0;
    if (point_ > 310) return format::infinity;
    // Scale the number into [1/2, 1), from above or from below.
    int exponent = -1;
    while (point_ > 0 || point_ < 0 || digits_[0] < 5) {
      const int step = point_ > 0 ? -detail::max(3 * (point_ - 1), 1) : detail::max(-3 * point_, 1);
      scale_by_two(step);
      exponent -= step;
    }
    if (exponent > format::bias) return format::infinity;
    const int lost_bits = detail::max(1 - format::bias - exponent, 0);  // of a subnormal number
    scale_by_two(format::fraction_bits + 1 - lost_bits);
    std::uint64_t significand = 0;
    for (int i = 0; i < point_; ++i) significand = significand * 10 + digit(i);
    significand += rounds_up_before(point_) ? 1 : 0;
    // The leading bit, and any carry from rounding, add to the exponent's field.
    const auto field = static_cast<std::uint64_t>(exponent + lost_bits + format::bias - 1);
    return static_cast<typename format::bits>((field << format::fraction_bits) + significand);
  }

  /// Writes the number rounded to `decimals` digits after the point, with ties to even. This destroys the number's
  /// value.
  template <class String>
  IMPEL_HOST_DEVICE void write(String& out, int decimals) {
    if (count_ == 0) point_ = 0;
    if (rounds_up_before(point_ + decimals)) {
      count_ = point_ + decimals;
      while (count_ > 0 && digits_[count_ - 1] == 9) --count_;
      count_ > 0 ? static_cast<void>(++digits_[count_ - 1]) : prepend(1);
    }
    for (int i = detail::min(point_ - 1, 0); i < point_ + decimals; ++i) {
      if (i == point_) out += '.';
      out += static_cast<char>('0' + digit(i));
    }
  }

 private:
  /// A number halfway between two doubles has at most 768 significant digits.
  static constexpr int most_digits = 800;

  IMPEL_INLINE unsigned digit(int i) const { return i >= 0 && i < count_ ? digits_[i] : 0; }

  IMPEL_HOST_DEVICE bool rounds_up_before(int i) const {
    if (digit(i) != 5) return digit(i) > 5;
    for (int later = i + 1; later < count_; ++later) {
      if (digits_[later] != 0) return true;
    }
    return has_more_ || digit(i - 1) % 2 == 1;
  }

  /// Puts the digits of `whole` in front.
  IMPEL_HOST_DEVICE void prepend(std::uint64_t whole) {
    int length = 0;
    for (std::uint64_t rest = whole; rest > 0; rest /= 10) ++length;
    for (; count_ + length > most_digits; --count_) has_more_ |= digits_[count_ - 1] != 0;
    for (int i = count_ - 1; i >= 0; --i) digits_[i + length] = digits_[i];
    for (int i = length - 1; i >= 0; --i, whole /= 10) digits_[i] = static_cast<std::uint8_t>(whole % 10);
    count_ += length;
    point_ += length;
  }

  IMPEL_HOST_DEVICE void scale_by_two(int power) {
    constexpr int widest_step = 56;  // ten times 2^56 fits a word
    while (power != 0 && count_ > 0) {
      const int step = detail::clamp(power, -widest_step, widest_step);
      step > 0 ? multiply(step) : divide(-step);
      power -= step;
    }
  }

  IMPEL_HOST_DEVICE void multiply(int shift) {
    std::uint64_t carry = 0;
    for (int i = count_ - 1; i >= 0; --i, carry /= 10) {
      carry += std::uint64_t{digits_[i]} << shift;
      digits_[i] = static_cast<std::uint8_t>(carry % 10);
    }
    prepend(carry);
  }

  /// Divides by 2^shift in place, by long division. No digit is overwritten before it has been read.
  IMPEL_HOST_DEVICE void divide(int shift) {
    const int former_count = count_;
    std::uint64_t rest = 0;
    count_ = 0;
    for (int i = 0; i < former_count || rest != 0; ++i) {
      rest = rest * 10 + (i < former_count ? digits_[i] : 0);
      append(static_cast<unsigned>(rest >> shift));
      rest &= (std::uint64_t{1} << shift) - 1;
    }
  }

  std::uint8_t digits_[most_digits];
  int count_ = 0;
  int point_ = 0;
  bool has_more_ = false;  // whether a nonzero digit was dropped after the stored ones
};

}  // namespace detail::local
IMPEL_NAMESPACE_END
