/// \file
/// `linear_congruential_engine`, and its instances minstd_rand0 and minstd_rand.
#pragma once

#include <cstdint>

#include "../detail/random/random_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// x becomes (Multiplier x + Increment) mod Modulus, where a modulus of 0 stands for 2 to the width of UInt. discard(n)
/// takes log n steps.
template <class UInt, UInt Multiplier, UInt Increment, UInt Modulus>
class linear_congruential_engine
    : thrust::detail::random_state<linear_congruential_engine<UInt, Multiplier, Increment, Modulus>> {
 public:
  using result_type = UInt;
  static constexpr UInt multiplier = Multiplier;
  static constexpr UInt increment = Increment;
  static constexpr UInt modulus = Modulus;
  static constexpr UInt min = Increment == 0 ? 1 : 0;
  static constexpr UInt max = static_cast<UInt>(Modulus - 1);
  static constexpr UInt default_seed = 1;

  IMPEL_HOST_DEVICE explicit linear_congruential_engine(UInt value = default_seed) { seed(value); }

  IMPEL_HOST_DEVICE void seed(UInt value = default_seed) {
    state_ = multiply_add(1, value, 0);
    if (state_ == 0 && multiply_add(1, Increment, 0) == 0) state_ = 1;  // zero would stay zero
  }

  IMPEL_HOST_DEVICE UInt operator()() { return state_ = multiply_add(Multiplier, state_, Increment); }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    // Two steps of x -> a x + c are one step of x -> a a x + (a c + c).
    for (UInt a = Multiplier, c = Increment; count != 0; count /= 2) {
      if (count % 2 != 0) state_ = multiply_add(a, state_, c);
      c = multiply_add(a, c, c);
      a = multiply_add(a, a, 0);
    }
  }

  friend IMPEL_HOST_DEVICE bool operator==(const linear_congruential_engine& a, const linear_congruential_engine& b) {
    return a.state_ == b.state_;
  }

 private:
  friend thrust::detail::random_state<linear_congruential_engine>;

  template <class Visit>
  void visit_state(const Visit& visit) {
    visit(state_);
  }

  static IMPEL_HOST_DEVICE UInt multiply_add(std::uint64_t a, std::uint64_t x, std::uint64_t c) {
    if constexpr (Modulus == 0) {
      return static_cast<UInt>(a * x + c);
    } else if constexpr ((Modulus - std::uint64_t{1}) >> 32 == 0) {
      return static_cast<UInt>((a * x + c) % Modulus);
    } else {  // not every device has 128-bit products
      const auto add = [](std::uint64_t u, std::uint64_t v) { return u < Modulus - v ? u + v : u - (Modulus - v); };
      for (x %= Modulus, c %= Modulus; a != 0; a /= 2, x = add(x, x)) {
        if (a % 2 != 0) c = add(c, x);
      }
      return static_cast<UInt>(c);
    }
  }

  UInt state_;
};

using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 2147483647>;

}  // namespace random

using random::linear_congruential_engine;
using random::minstd_rand;
using random::minstd_rand0;
IMPEL_NAMESPACE_END
