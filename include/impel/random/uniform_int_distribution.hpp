/// \file
/// `uniform_int_distribution`: random integers in a closed range, for host and device code.
#pragma once

#include <limits>

#include "../detail/random/distribution.hpp"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Integers in [a, b], from one draw. To give Thrust's numbers it truncates a double towards zero, so a range with a
/// negative `a` is not quite uniform: `a` itself is rare, and 0 comes twice as often as its neighbours.
template <class IntType = int>
class uniform_int_distribution : public thrust::detail::distribution<uniform_int_distribution<IntType>, IntType> {
  using base = thrust::detail::distribution<uniform_int_distribution, IntType>;
  friend base;
  static constexpr IntType largest = std::numeric_limits<IntType>::max();

 public:
  IMPEL_HOST_DEVICE explicit uniform_int_distribution(IntType a = 0, IntType b = largest) : base(a, b) {}
  IMPEL_HOST_DEVICE explicit uniform_int_distribution(const pair<IntType, IntType>& range)
      : base(range.first, range.second) {}

  IMPEL_HOST_DEVICE IntType a() const { return this->param().first; }
  IMPEL_HOST_DEVICE IntType b() const { return this->param().second; }
  IMPEL_HOST_DEVICE IntType min() const { return a(); }
  IMPEL_HOST_DEVICE IntType max() const { return b(); }

 private:
  template <class Engine>
  static IMPEL_HOST_DEVICE IntType draw(Engine& engine, IntType low, IntType high) {
    const auto first = static_cast<double>(low);
    const auto last = static_cast<double>(high);
    const double real = thrust::detail::draw_fraction<double>(engine) * (last + 1 - first) + first;
    // Rounding, and truncation below zero, must not leave the range.
    return real >= last ? high : real <= first ? low : static_cast<IntType>(real);
  }
};

}  // namespace random

using random::uniform_int_distribution;
IMPEL_NAMESPACE_END
