/// \file
/// The class complex, and its operators.
#pragma once

#include <cmath>
#include <complex>
#include <type_traits>

#include "../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
struct alignas(2 * sizeof(T)) complex {
  using value_type = T;

  complex() = default;
  IMPEL_HOST_DEVICE constexpr complex(const T& re, const T& im = T()) : real_(re), imag_(im) {}
  template <class U>
  IMPEL_HOST_DEVICE constexpr complex(const complex<U>& z)
      : complex(static_cast<T>(z.real()), static_cast<T>(z.imag())) {}
  // The standard promises this layout. The accessors of std::complex are host functions.
  template <class U>
  IMPEL_HOST_DEVICE complex(const std::complex<U>& z)
      : complex(static_cast<T>(reinterpret_cast<const U*>(&z)[0]), static_cast<T>(reinterpret_cast<const U*>(&z)[1])) {}

  operator std::complex<T>() const { return {real_, imag_}; }

  IMPEL_HOST_DEVICE constexpr T real() const { return real_; }
  IMPEL_HOST_DEVICE constexpr T imag() const { return imag_; }
  IMPEL_HOST_DEVICE T real() const volatile { return real_; }
  IMPEL_HOST_DEVICE T imag() const volatile { return imag_; }
  IMPEL_HOST_DEVICE constexpr void real(T re) { real_ = re; }
  IMPEL_HOST_DEVICE constexpr void imag(T im) { imag_ = im; }
  IMPEL_HOST_DEVICE void real(T re) volatile { real_ = re; }
  IMPEL_HOST_DEVICE void imag(T im) volatile { imag_ = im; }

  IMPEL_HOST_DEVICE constexpr complex& operator=(const T& re) { return *this = complex(re); }

  template <class U>
  IMPEL_HOST_DEVICE constexpr complex& operator+=(const U& z) {
    return *this = complex(*this + z);
  }
  template <class U>
  IMPEL_HOST_DEVICE constexpr complex& operator-=(const U& z) {
    return *this = complex(*this - z);
  }
  template <class U>
  IMPEL_HOST_DEVICE constexpr complex& operator*=(const U& z) {
    return *this = complex(*this * z);
  }
  template <class U>
  IMPEL_HOST_DEVICE constexpr complex& operator/=(const U& z) {
    return *this = complex(*this / z);
  }

 private:
  T real_;
  T imag_;
};

namespace detail {

template <class T, class U>
using common_complex = complex<std::common_type_t<T, U>>;

/// Smith's method, which never squares the divisor and so seldom overflows. Integers divide exactly instead.
template <class T>
IMPEL_HOST_DEVICE constexpr complex<T>
quotient(T a, T b, T c, T d) {
  if constexpr (std::is_integral_v<T>) {
    return complex<T>((a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d));
  } else {
    if (d == T()) return {a / c, b / c};
    if ((c < T() ? -c : c) < (d < T() ? -d : d)) {
      const T ratio = c / d;
      const T scale = c * ratio + d;
      return {(a * ratio + b) / scale, (b * ratio - a) / scale};
    }
    const T ratio = d / c;
    const T scale = d * ratio + c;
    return {(b * ratio + a) / scale, (b - a * ratio) / scale};
  }
}

}  // namespace detail

template <class T>
IMPEL_HOST_DEVICE constexpr complex<T>
operator+(const complex<T>& z) {
  return z;
}
template <class T>
IMPEL_HOST_DEVICE constexpr complex<T>
operator-(const complex<T>& z) {
  return complex<T>(-z.real(), -z.imag());
}

template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator+(const complex<T>& x, const complex<U>& y) {
  return detail::common_complex<T, U>(x.real() + y.real(), x.imag() + y.imag());
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator+(const complex<T>& x, const U& y) {
  return detail::common_complex<T, U>(x.real() + y, x.imag());
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator+(const T& x, const complex<U>& y) {
  return y + x;
}

template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator-(const complex<T>& x, const complex<U>& y) {
  return detail::common_complex<T, U>(x.real() - y.real(), x.imag() - y.imag());
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator-(const complex<T>& x, const U& y) {
  return detail::common_complex<T, U>(x.real() - y, x.imag());
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator-(const T& x, const complex<U>& y) {
  return -y + x;
}

template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator*(const complex<T>& x, const complex<U>& y) {
  return detail::common_complex<T, U>(x.real() * y.real() - x.imag() * y.imag(),
                                      x.real() * y.imag() + x.imag() * y.real());
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator*(const complex<T>& x, const U& y) {
  return detail::common_complex<T, U>(x.real() * y, x.imag() * y);
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator*(const T& x, const complex<U>& y) {
  return y * x;
}

template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator/(const complex<T>& x, const complex<U>& y) {
  return detail::quotient<std::common_type_t<T, U>>(x.real(), x.imag(), y.real(), y.imag());
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator/(const complex<T>& x, const U& y) {
  return detail::common_complex<T, U>(x.real() / y, x.imag() / y);
}
template <class T, class U>
IMPEL_HOST_DEVICE constexpr detail::common_complex<T, U>
operator/(const T& x, const complex<U>& y) {
  return detail::common_complex<T, U>(x) / y;
}

template <class T, class U>
IMPEL_HOST_DEVICE constexpr bool
operator==(const complex<T>& x, const complex<U>& y) {
  return x.real() == y.real() && x.imag() == y.imag();
}
template <class T, class U>
IMPEL_HOST_DEVICE bool
operator==(const complex<T>& x, const std::complex<U>& y) {
  return x == complex<U>(y);
}
template <class T, class U>
IMPEL_HOST_DEVICE bool
operator==(const std::complex<T>& x, const complex<U>& y) {
  return complex<T>(x) == y;
}
template <class T, class U, class = detail::common_complex<T, U>>
IMPEL_HOST_DEVICE constexpr bool
operator==(const complex<T>& x, const U& y) {
  return x.real() == y && x.imag() == T();
}
template <class T, class U, class = detail::common_complex<T, U>>
IMPEL_HOST_DEVICE constexpr bool
operator==(const T& x, const complex<U>& y) {
  return x == y.real() && y.imag() == U();
}

template <class T, class U>
IMPEL_HOST_DEVICE constexpr bool
operator!=(const complex<T>& x, const complex<U>& y) {
  return !(x == y);
}
template <class T, class U>
IMPEL_HOST_DEVICE bool
operator!=(const complex<T>& x, const std::complex<U>& y) {
  return !(x == y);
}
template <class T, class U>
IMPEL_HOST_DEVICE bool
operator!=(const std::complex<T>& x, const complex<U>& y) {
  return !(x == y);
}
template <class T, class U, class = detail::common_complex<T, U>>
IMPEL_HOST_DEVICE constexpr bool
operator!=(const complex<T>& x, const U& y) {
  return !(x == y);
}
template <class T, class U, class = detail::common_complex<T, U>>
IMPEL_HOST_DEVICE constexpr bool
operator!=(const T& x, const complex<U>& y) {
  return !(x == y);
}

template <class T, class Char, class Traits>
std::basic_ostream<Char, Traits>&
operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  return out << std::complex<T>(z.real(), z.imag());
}

template <class T, class Char, class Traits>
std::basic_istream<Char, Traits>&
operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  std::complex<T> read;
  if (in >> read) z = read;
  return in;
}

template <class T>
IMPEL_HOST_DEVICE constexpr complex<T>
conj(const complex<T>& z) {
  return complex<T>(z.real(), -z.imag());
}

/// The square of the magnitude.
template <class T>
IMPEL_HOST_DEVICE constexpr T
norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

template <class T>
IMPEL_HOST_DEVICE T
abs(const complex<T>& z) {
  return std::hypot(z.real(), z.imag());
}

template <class T>
IMPEL_HOST_DEVICE T
arg(const complex<T>& z) {
  return std::atan2(z.imag(), z.real());
}

template <class T, class U = T>
IMPEL_HOST_DEVICE detail::common_complex<T, U>
polar(const T& magnitude, const U& angle = U()) {
  const std::common_type_t<T, U> theta = angle;
  return detail::common_complex<T, U>(magnitude * std::cos(theta), magnitude * std::sin(theta));
}

IMPEL_NAMESPACE_END
