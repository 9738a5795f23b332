/// \file
/// `to_string` and the sto* functions of `<string>`, for local strings. They give what the standard's do in the "C"
/// locale, digit for digit and bit for bit, except that stod and stof read only decimal numbers, inf and nan, and give
/// a subnormal number or zero for one that is too small.
///
/// Where the standard's would throw, these do too on the host, and trap in a kernel. try_parse returns false instead.
#pragma once

#include "detail/decimal.hpp"
#include "string.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::local {

enum class parsed { number, nothing, out_of_range };

/// A cursor over text. The constructor skips leading white space and a sign.
struct number_reader {
  text source;
  std::size_t position = 0;
  bool is_negative = false;

  IMPEL_HOST_DEVICE explicit number_reader(text from) : source(from) {
    while (text(" \t\n\v\f\r").holds(peek())) ++position;
    is_negative = take_sign();
  }

  IMPEL_INLINE char peek(std::size_t ahead = 0) const {
    return position + ahead < source.size ? source.data[position + ahead] : '\0';
  }
  IMPEL_INLINE unsigned digit(std::size_t ahead = 0) const {
    const char letter = static_cast<char>(peek(ahead) | 0x20);
    if (peek(ahead) >= '0' && peek(ahead) <= '9') return static_cast<unsigned>(peek(ahead) - '0');
    return letter >= 'a' && letter <= 'z' ? static_cast<unsigned>(letter - 'a' + 10) : 36;
  }
  IMPEL_INLINE bool take_sign() { return (peek() == '-' || peek() == '+') && source.data[position++] == '-'; }
  IMPEL_HOST_DEVICE bool take_word(text lower_case) {
    for (std::size_t i = 0; i < lower_case.size; ++i) {
      if ((peek(i) | 0x20) != lower_case.data[i]) return false;
    }
    position += lower_case.size;
    return true;
  }

  template <class T>
  IMPEL_HOST_DEVICE parsed read_integer(T& value, unsigned base) {
    if ((base == 0 || base == 16) && peek() == '0' && (peek(1) | 0x20) == 'x' && digit(2) < 16) {
      position += 2;
      base = 16;
    }
    if (base == 0) base = peek() == '0' ? 8 : 10;
    if (base < 2 || base > 36 || digit() >= base) return parsed::nothing;
    constexpr auto all_ones = static_cast<std::make_unsigned_t<T>>(-1);
    const std::uint64_t most = std::is_signed_v<T> ? all_ones / 2 + std::uint64_t{is_negative} : all_ones;
    std::uint64_t magnitude = 0;
    for (; digit() < base; ++position) {
      if (magnitude > (most - digit()) / base) return parsed::out_of_range;
      magnitude = magnitude * base + digit();
    }
    value = static_cast<T>(is_negative ? 0 - magnitude : magnitude);
    return parsed::number;
  }

  template <class T>
  IMPEL_HOST_DEVICE parsed read_real(T& value) {
    using format = float_format<T>;
    typename format::bits bits = format::infinity;
    if (take_word("nan")) {
      bits = format::quiet_nan;
    } else if (!take_word("infinity") && !take_word("inf")) {
      if (digit(peek() == '.' ? 1 : 0) >= 10) return parsed::nothing;
      decimal number;
      for (; digit() < 10; ++position) number.append_whole(digit());
      if (peek() == '.') {
        for (++position; digit() < 10; ++position) number.append(digit());
      }
      number.scale_by_ten(read_exponent());
      bits = number.nearest<T>();
      if (bits == format::infinity) return parsed::out_of_range;
    }
    value = detail::bit_cast<T>(static_cast<typename format::bits>(is_negative ? bits | format::sign : bits));
    return parsed::number;
  }

  IMPEL_HOST_DEVICE int read_exponent() {
    if ((peek() | 0x20) != 'e' || digit(peek(1) == '-' || peek(1) == '+' ? 2 : 1) >= 10) return 0;
    ++position;
    const int sign = take_sign() ? -1 : 1;
    int exponent = 0;
    for (; digit() < 10; ++position) exponent = detail::min(exponent, 100'000'000) * 10 + static_cast<int>(digit());
    return sign * exponent;
  }

  template <class T>
  IMPEL_INLINE parsed read(T& value, [[maybe_unused]] int base) {
    if constexpr (std::is_integral_v<T>) {
      return read_integer(value, static_cast<unsigned>(base));
    } else {
      return read_real(value);
    }
  }
};

template <class T>
IMPEL_HOST_DEVICE T
parse(text source, std::size_t* used, int base) {
  number_reader reader(source);
  T value{};
  const parsed outcome = reader.read(value, base);
  if (outcome == parsed::nothing) this_thread::fail<std::invalid_argument>("impel: a local string holds no number");
  if (outcome == parsed::out_of_range)
    this_thread::fail<std::out_of_range>("impel: a local string's number is too large");
  if (used != nullptr) *used = reader.position;
  return value;
}

}  // namespace detail::local

namespace local {

/// A float or a double gets six decimals.
template <class T, detail::require<std::is_arithmetic_v<T>> = 0>
IMPEL_HOST_DEVICE string
to_string(T value, heap_view heap = {}) {
  string digits(heap);
  if constexpr (std::is_integral_v<T>) {
    const bool is_negative = std::is_signed_v<T> && static_cast<std::int64_t>(value) < 0;
    const auto magnitude = is_negative ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
    if (is_negative) digits += '-';
    detail::local::decimal(magnitude).write(digits, 0);
  } else {
    using format = detail::local::float_format<T>;
    const auto bits = detail::bit_cast<typename format::bits>(value);
    const typename format::bits magnitude = bits & ~format::sign;
    if (bits != magnitude) digits += '-';
    if (magnitude >= format::infinity) return digits + (magnitude == format::infinity ? "inf" : "nan");
    detail::local::decimal::exactly<T>(magnitude).write(digits, 6);
  }
  return digits;
}

/// Returns whether all of `text` is a number that T can hold. If it is not, `value` is unchanged.
template <class T>
[[nodiscard]] IMPEL_HOST_DEVICE bool
try_parse(detail::local::text text, T& value, int base = 10) {
  detail::local::number_reader reader(text);
  T found{};
  if (reader.read(found, base) != detail::local::parsed::number || reader.position != text.size) return false;
  if (std::is_unsigned_v<T> && reader.is_negative && found != T{}) return false;
  value = found;
  return true;
}

#define IMPEL_DETAIL_PARSER(name, T)                                                                  \
  template <class Text, detail::require<std::is_convertible_v<const Text&, detail::local::text>> = 0> \
  IMPEL_HOST_DEVICE T name(const Text& text, std::size_t* used = nullptr, int base = 10) {            \
    return detail::local::parse<T>(text, used, base);                                                 \
  }
IMPEL_DETAIL_PARSER(stoi, int)
IMPEL_DETAIL_PARSER(stol, long)
IMPEL_DETAIL_PARSER(stoll, long long)
IMPEL_DETAIL_PARSER(stoul, unsigned long)
IMPEL_DETAIL_PARSER(stoull, unsigned long long)
IMPEL_DETAIL_PARSER(stof, float)
IMPEL_DETAIL_PARSER(stod, double)
#undef IMPEL_DETAIL_PARSER

}  // namespace local
IMPEL_NAMESPACE_END
