/// \file
/// Exponentials, logarithms, roots and powers of complex numbers. Branch cuts and signed zeros are those of
/// `<complex>`, and values near either end of the range are rescaled on the way.
#pragma once

#include <cmath>
#include <limits>

#include "arithmetic.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// These are variables because device code cannot call the functions of std::numeric_limits.
template <class T>
struct real_constants {
  static constexpr T infinity = std::numeric_limits<T>::infinity();
  static constexpr T epsilon = std::numeric_limits<T>::epsilon();
  static constexpr T near_overflow = std::numeric_limits<T>::max() / 4;
  static constexpr T near_underflow = std::numeric_limits<T>::min() * 4;
  static constexpr T log_two = static_cast<T>(0.693147180559945309417232121458176568L);
  static constexpr T log_ten = static_cast<T>(2.302585092994045684017991454684364208L);
  static constexpr T right_angle = static_cast<T>(1.570796326794896619231321691639751442L);
  static constexpr T largest_exponent = (std::numeric_limits<T>::max_exponent - 2) * log_two;  // exp stays finite
};

/// Computes factor * e^x / divisor, even where e^x alone would overflow.
template <class T>
IMPEL_HOST_DEVICE T
times_exp(T factor, T x, T divisor = 1) {
  if (x <= real_constants<T>::largest_exponent) return factor * std::exp(x) / divisor;
  if (factor == 0) return factor;
  const T root = std::exp(x / 2);
  return factor * root * (root / divisor);
}

template <class T>
IMPEL_HOST_DEVICE T
log_magnitude(T x, T y) {
  using constants = real_constants<T>;
  x = std::fabs(x);
  y = std::fabs(y);
  const T larger = x < y ? y : x;
  const T smaller = x < y ? x : y;
  if (larger > constants::near_overflow) return std::log(std::hypot(x / 2, y / 2)) + constants::log_two;
  if (larger < constants::near_underflow) {
    return std::log(std::hypot(x / constants::epsilon, y / constants::epsilon)) + std::log(T{constants::epsilon});
  }
  if (2 * larger > 1 && larger < 2) return std::log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2;
  return std::log(std::hypot(x, y));
}

}  // namespace detail

/// Maps every infinity to one point.
template <class T>
IMPEL_HOST_DEVICE complex<T>
proj(const complex<T>& z) {
  if (!std::isinf(z.real()) && !std::isinf(z.imag())) return z;
  return {T{detail::real_constants<T>::infinity}, std::copysign(T{0}, z.imag())};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
exp(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  if (y == 0) return {std::exp(x), y};
  if (std::isinf(x) && !std::isfinite(y)) return x < 0 ? complex<T>(0, 0) : complex<T>(x, y * 0);
  return {detail::times_exp(std::cos(y), x), detail::times_exp(std::sin(y), x)};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
log(const complex<T>& z) {
  return {detail::log_magnitude(z.real(), z.imag()), thrust::arg(z)};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
log10(const complex<T>& z) {
  return thrust::log(z) / T{detail::real_constants<T>::log_ten};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
sqrt(const complex<T>& z) {
  using constants = detail::real_constants<T>;
  const T x = z.real();
  const T y = z.imag();
  if (std::isinf(y)) return {T{constants::infinity}, y};
  if (x == 0 && y == 0) return {0, y};
  const T size = std::fmax(std::fabs(x), std::fabs(y));
  const T scale = size > constants::near_overflow    ? T{2}
                  : size < constants::near_underflow ? T{constants::epsilon}
                                                     : T{1};
  const T a = std::fabs(x) / (scale * scale);
  const T b = y / (scale * scale);
  // The larger part of the root. The smaller follows by division, which avoids a cancellation.
  const T larger = std::sqrt((a + std::hypot(a, b)) / 2) * scale;
  const T smaller = std::fabs(y) / (2 * larger);
  return x < 0 ? complex<T>(smaller, std::copysign(larger, y)) : complex<T>(larger, std::copysign(smaller, y));
}

template <class T, class U>
IMPEL_HOST_DEVICE detail::common_complex<T, U>
pow(const complex<T>& base, const complex<U>& exponent) {
  using result = detail::common_complex<T, U>;
  if (exponent == U{0}) return result(1);
  if (base == T{0} && exponent.real() > 0) return result(0);
  return thrust::exp(thrust::log(result(base)) * result(exponent));
}

template <class T, class U>
IMPEL_HOST_DEVICE detail::common_complex<T, U>
pow(const complex<T>& base, const U& exponent) {
  return thrust::pow(base, detail::common_complex<T, U>(exponent));
}

template <class T, class U>
IMPEL_HOST_DEVICE detail::common_complex<T, U>
pow(const T& base, const complex<U>& exponent) {
  return thrust::pow(detail::common_complex<T, U>(base), exponent);
}

IMPEL_NAMESPACE_END
