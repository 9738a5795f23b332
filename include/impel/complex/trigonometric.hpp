/// \file
/// Circular and hyperbolic functions of complex numbers, and their inverses. The formulas that avoid cancellation are
/// from Kahan, "Branch cuts for complex elementary functions" (1987).
#pragma once

#include <cmath>

#include "exponential.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Swaps the real and imaginary parts. For an odd circular function f, mirror(f(mirror(z))) is its hyperbolic
/// counterpart, and vice versa.
template <class T>
IMPEL_HOST_DEVICE complex<T>
mirror(const complex<T>& z) {
  return {z.imag(), z.real()};
}

/// Whether z is so large that adding 1 to it has no effect.
template <class T>
IMPEL_HOST_DEVICE bool
is_huge(const complex<T>& z) {
  return std::fmax(std::fabs(z.real()), std::fabs(z.imag())) * real_constants<T>::epsilon > 1;
}

/// Computes (p cosh x, q sinh x), even where cosh x alone would overflow.
template <class T>
IMPEL_HOST_DEVICE complex<T>
times_cosh_sinh(T p, T q, T x) {
  const T size = std::fabs(x);
  if (!(size > real_constants<T>::largest_exponent)) return {p * std::cosh(x), q * std::sinh(x)};
  return {detail::times_exp(p, size, T{2}), detail::times_exp(x < 0 ? -q : q, size, T{2})};
}

/// The magnitude of the imaginary part of both asin z and acos z, given the roots of 1 - z and 1 + z.
template <class T>
IMPEL_HOST_DEVICE T
inverse_imaginary_magnitude(const complex<T>& z, const complex<T>& below, const complex<T>& above) {
  if (detail::is_huge(z)) return detail::log_magnitude(z.real(), z.imag()) + real_constants<T>::log_two;
  return std::fabs(std::asinh(below.real() * above.imag() - below.imag() * above.real()));
}

}  // namespace detail

template <class T>
IMPEL_HOST_DEVICE complex<T>
cosh(const complex<T>& z) {
  return detail::times_cosh_sinh(std::cos(z.imag()), std::sin(z.imag()), z.real());
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
sinh(const complex<T>& z) {
  return detail::mirror(detail::times_cosh_sinh(std::sin(z.imag()), std::cos(z.imag()), z.real()));
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
tanh(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  if (std::fabs(x) > detail::real_constants<T>::largest_exponent / 4) {
    const T wave = std::isinf(x) && !std::isfinite(y) ? T{0} : 4 * std::sin(y) * std::cos(y);
    return {std::copysign(T{1}, x), wave * std::exp(-2 * std::fabs(x))};
  }
  const T tangent = std::tan(y);
  const T sine = std::sinh(x);
  const T squared_cosine = 1 / (1 + tangent * tangent);
  const T divisor = squared_cosine + sine * sine;
  return {std::cosh(x) * sine / divisor, tangent * squared_cosine / divisor};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
cos(const complex<T>& z) {
  return thrust::cosh(complex<T>(-z.imag(), z.real()));
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
sin(const complex<T>& z) {
  return detail::mirror(thrust::sinh(detail::mirror(z)));
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
tan(const complex<T>& z) {
  return detail::mirror(thrust::tanh(detail::mirror(z)));
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
acos(const complex<T>& z) {
  const complex<T> below = thrust::sqrt(T{1} - z);
  const complex<T> above = thrust::sqrt(T{1} + z);
  const T angle =
      detail::is_huge(z) ? std::atan2(std::fabs(z.imag()), z.real()) : 2 * std::atan2(below.real(), above.real());
  return {angle, std::copysign(detail::inverse_imaginary_magnitude(z, below, above), -z.imag())};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
asin(const complex<T>& z) {
  const complex<T> below = thrust::sqrt(T{1} - z);
  const complex<T> above = thrust::sqrt(T{1} + z);
  const T adjacent = detail::is_huge(z) ? std::fabs(z.imag()) : (below * above).real();
  return {std::atan2(z.real(), adjacent),
          std::copysign(detail::inverse_imaginary_magnitude(z, below, above), z.imag())};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
atanh(const complex<T>& z) {
  const T x = std::fabs(z.real());
  const T y = z.imag();
  if (detail::is_huge(z)) {
    const T half = std::hypot(x / 2, y / 2);
    return {std::copysign(std::isinf(half) ? T{0} : x / half / half / 4, z.real()),
            std::isnan(y) ? y : std::copysign(T{detail::real_constants<T>::right_angle}, y)};
  }
  // At x = 1, the square of a small y would vanish.
  const T length = x == 1 && std::fabs(y) < 1 ? (std::log(std::hypot(T{2}, y)) - std::log(std::fabs(y))) / 2
                                              : std::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
  return {std::copysign(length, z.real()), std::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
acosh(const complex<T>& z) {
  const complex<T> w = thrust::acos(z);
  return {std::fabs(w.imag()), std::copysign(w.real(), z.imag())};
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
asinh(const complex<T>& z) {
  return detail::mirror(thrust::asin(detail::mirror(z)));
}

template <class T>
IMPEL_HOST_DEVICE complex<T>
atan(const complex<T>& z) {
  return detail::mirror(thrust::atanh(detail::mirror(z)));
}

IMPEL_NAMESPACE_END
