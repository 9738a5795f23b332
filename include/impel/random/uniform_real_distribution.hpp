/// \file
/// `uniform_real_distribution`: random floating-point numbers in an interval, for host and device code.
#pragma once

#include "../detail/random/distribution.hpp"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Uniform on [a, b), from one draw. As in Thrust, rounding can yield b itself.
template <class RealType = double>
class uniform_real_distribution : public thrust::detail::distribution<uniform_real_distribution<RealType>, RealType> {
  using base = thrust::detail::distribution<uniform_real_distribution, RealType>;
  friend base;

 public:
  IMPEL_HOST_DEVICE explicit uniform_real_distribution(RealType a = 0, RealType b = 1) : base(a, b) {}
  IMPEL_HOST_DEVICE explicit uniform_real_distribution(const pair<RealType, RealType>& range)
      : base(range.first, range.second) {}

  IMPEL_HOST_DEVICE RealType a() const { return this->param().first; }
  IMPEL_HOST_DEVICE RealType b() const { return this->param().second; }
  IMPEL_HOST_DEVICE RealType min() const { return a(); }
  IMPEL_HOST_DEVICE RealType max() const { return b(); }

 private:
  template <class Engine>
  static IMPEL_HOST_DEVICE RealType draw(Engine& engine, RealType low, RealType high) {
    return thrust::detail::draw_fraction<RealType>(engine) * (high - low) + low;
  }
};

}  // namespace random

using random::uniform_real_distribution;
IMPEL_NAMESPACE_END
