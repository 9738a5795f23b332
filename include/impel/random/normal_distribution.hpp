/// \file
/// `normal_distribution`: Gaussian random numbers, for host and device code.
#pragma once

#include <cmath>
#include <limits>

#include "../detail/random/distribution.hpp"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// The Gaussian distribution. Its numbers are Thrust's under the same compiler: the inverse error function of one draw
/// under a compiler that has that function, and elsewhere the Box-Muller pair of two draws.
template <class RealType = double>
class normal_distribution : public thrust::detail::distribution<normal_distribution<RealType>, RealType> {
  using base = thrust::detail::distribution<normal_distribution, RealType>;
  friend base;
  static constexpr RealType largest = std::numeric_limits<RealType>::max();

 public:
  IMPEL_HOST_DEVICE explicit normal_distribution(RealType mean = 0, RealType stddev = 1) : base(mean, stddev) {}
  IMPEL_HOST_DEVICE explicit normal_distribution(const pair<RealType, RealType>& shape)
      : base(shape.first, shape.second) {}

  IMPEL_HOST_DEVICE RealType mean() const { return this->param().first; }
  IMPEL_HOST_DEVICE RealType stddev() const { return this->param().second; }
  IMPEL_HOST_DEVICE RealType min() const { return -largest; }
  IMPEL_HOST_DEVICE RealType max() const { return largest; }

  /// Discards the cached second number of a Box-Muller pair.
  IMPEL_HOST_DEVICE void reset() { has_cached_ = false; }

 private:
  template <class Engine>
  IMPEL_HOST_DEVICE RealType draw(Engine& engine, RealType centre, RealType spread) {
#if IMPEL_DETAIL_HAS_ERFCINV
    // The upper half mirrors the lower, so that both tails have the same resolution.
    constexpr auto range = impel::detail::engine_range<Engine>::width;
    constexpr auto step = static_cast<RealType>(1 / static_cast<double>(range));
    constexpr auto root_two = static_cast<RealType>(1.4142135623730950488);
    const auto drawn = engine() - impel::detail::engine_range<Engine>::least;
    const bool upper = drawn > range / 2;
    const RealType tail = static_cast<RealType>(upper ? range - drawn : drawn) * step + step / 2;
    return centre + spread * (upper ? root_two : -root_two) * ::erfcinv(2 * tail);
#else
    has_cached_ = !has_cached_;
    if (!has_cached_) return centre + spread * cached_;
    constexpr RealType turn = 2 * static_cast<RealType>(3.14159265358979323846);
    constexpr RealType least = std::numeric_limits<RealType>::epsilon() / 4;
    const RealType angle = turn * thrust::detail::draw_fraction<RealType>(engine);
    const RealType fraction = 1 - thrust::detail::draw_fraction<RealType>(engine);
    const RealType radius = std::sqrt(-2 * std::log(fraction > 0 ? fraction : least));  // rounding can yield 0
    cached_ = radius * std::sin(angle);
    return centre + spread * (radius * std::cos(angle));
#endif
  }

  RealType cached_ = 0;
  bool has_cached_ = false;
};

}  // namespace random

using random::normal_distribution;
IMPEL_NAMESPACE_END
