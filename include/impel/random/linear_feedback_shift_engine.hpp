/// \file
/// `linear_feedback_shift_engine`: the shift register from which taus88 is built.
#pragma once

#include <cstddef>
#include <limits>

#include "../detail/random/random_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// One component of a Tausworthe generator (L'Ecuyer, 1996). discard(n) takes log n steps.
template <class UInt, std::size_t WordSize, std::size_t Exponent1, std::size_t Exponent2, std::size_t StepSize>
class linear_feedback_shift_engine
    : thrust::detail::random_state<linear_feedback_shift_engine<UInt, WordSize, Exponent1, Exponent2, StepSize>> {
  static constexpr int bits = std::numeric_limits<UInt>::digits;
  static constexpr UInt all_bits = std::numeric_limits<UInt>::max();

 public:
  using result_type = UInt;
  static constexpr std::size_t word_size = WordSize;
  static constexpr std::size_t exponent1 = Exponent1;
  static constexpr std::size_t exponent2 = Exponent2;
  static constexpr std::size_t step_size = StepSize;
  static constexpr UInt min = 0;
  static constexpr UInt max = (all_bits >> (bits - WordSize)) - 1;  // Thrust's value, which distributions scale by
  static constexpr UInt default_seed = 341;

  IMPEL_HOST_DEVICE explicit linear_feedback_shift_engine(UInt value = default_seed) : state_(value) {}

  IMPEL_HOST_DEVICE void seed(UInt value = default_seed) { state_ = value; }

  IMPEL_HOST_DEVICE UInt operator()() { return state_ = step(state_); }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    // A squaring costs about as much as bits * bits steps.
    if (count < 8 * bits * bits) {
      for (; count != 0; --count) state_ = step(state_);
      return;
    }
    bit_matrix jump;
    for (int bit = 0; bit < bits; ++bit) jump.columns[bit] = step(UInt{1} << bit);
    for (; count != 0; count /= 2) {
      if (count % 2 != 0) state_ = jump(state_);
      const bit_matrix half = jump;
      for (UInt& column : jump.columns) column = half(column);
    }
  }

  friend IMPEL_HOST_DEVICE bool operator==(const linear_feedback_shift_engine& a,
                                           const linear_feedback_shift_engine& b) {
    return a.state_ == b.state_;
  }

 private:
  friend thrust::detail::random_state<linear_feedback_shift_engine>;

  /// A step is linear over single bits, so any number of steps is a matrix.
  struct bit_matrix {
    UInt columns[bits];

    IMPEL_HOST_DEVICE UInt operator()(UInt word) const {
      UInt image = 0;
      for (int bit = 0; bit < bits; ++bit) image ^= (word >> bit & 1) != 0 ? columns[bit] : 0;
      return image;
    }
  };

  template <class Visit>
  void visit_state(const Visit& visit) {
    visit(state_);
  }

  static IMPEL_HOST_DEVICE UInt step(UInt word) {
    const UInt feedback = ((word << Exponent2 ^ word) & max) >> (Exponent1 - StepSize);
    return static_cast<UInt>((word & all_bits << (WordSize - Exponent1) & max) << StepSize ^ feedback);
  }

  UInt state_;
};

}  // namespace random

using random::linear_feedback_shift_engine;
IMPEL_NAMESPACE_END
