/// \file
/// `xor_combine_engine`: an adaptor that combines two engines with exclusive or.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../detail/random/random_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The largest x ^ y with x <= a and y <= b. Every bit below the highest one that a and b share can be set.
template <class UInt>
constexpr UInt
largest_xor(UInt a, UInt b) {
  UInt largest = a | b;
  for (UInt shared = a & b; shared != 0; shared /= 2) largest |= shared;
  return largest;
}

}  // namespace detail

namespace random {

/// (first() << Shift1) ^ (second() << Shift2), each counted from its engine's minimum. discard(n) is as cheap as
/// theirs.
template <class Engine1, std::size_t Shift1, class Engine2, std::size_t Shift2 = 0>
class xor_combine_engine : thrust::detail::random_state<xor_combine_engine<Engine1, Shift1, Engine2, Shift2>> {
 public:
  using base1_type = Engine1;
  using base2_type = Engine2;
  using result_type =
      std::conditional_t<(sizeof(typename Engine2::result_type) > sizeof(typename Engine1::result_type)),
                         typename Engine2::result_type, typename Engine1::result_type>;

 private:
  template <class Engine, std::size_t Shift>
  static constexpr result_type shifted_range() {
    constexpr result_type range = Engine::max - Engine::min;
    constexpr result_type largest = static_cast<result_type>(-1) >> Shift;
    return (range < largest ? range : largest) << Shift;
  }

 public:
  static constexpr std::size_t shift1 = Shift1;
  static constexpr std::size_t shift2 = Shift2;
  static constexpr result_type min = 0;
  static constexpr result_type max = thrust::detail::largest_xor(shifted_range<Engine1, Shift1>(),
                                                                 shifted_range<Engine2, Shift2>()) >>
                                     (Shift1 < Shift2 ? Shift1 : Shift2) << (Shift1 < Shift2 ? Shift1 : Shift2);

  IMPEL_HOST_DEVICE xor_combine_engine() : first_(), second_() {}
  IMPEL_HOST_DEVICE xor_combine_engine(const Engine1& first, const Engine2& second) : first_(first), second_(second) {}
  IMPEL_HOST_DEVICE xor_combine_engine(result_type value) : first_(value), second_(value) {}

  IMPEL_HOST_DEVICE void seed() { *this = xor_combine_engine(); }
  IMPEL_HOST_DEVICE void seed(result_type value) { *this = xor_combine_engine(value); }

  IMPEL_HOST_DEVICE result_type operator()() {
    return static_cast<result_type>(first_() - Engine1::min) << Shift1 ^
           static_cast<result_type>(second_() - Engine2::min) << Shift2;
  }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    first_.discard(count);
    second_.discard(count);
  }

  IMPEL_HOST_DEVICE const Engine1& base1() const { return first_; }
  IMPEL_HOST_DEVICE const Engine2& base2() const { return second_; }

  friend IMPEL_HOST_DEVICE bool operator==(const xor_combine_engine& a, const xor_combine_engine& b) {
    return a.first_ == b.first_ && a.second_ == b.second_;
  }

 private:
  friend thrust::detail::random_state<xor_combine_engine>;

  template <class Visit>
  void visit_state(const Visit& visit) {
    visit(first_);
    visit(second_);
  }

  Engine1 first_;
  Engine2 second_;
};

}  // namespace random

using random::xor_combine_engine;
IMPEL_NAMESPACE_END
