/// \file
/// `subtract_with_carry_engine`, and its instances ranlux24_base and ranlux48_base.
#pragma once

#include <cstddef>
#include <cstdint>

#include "linear_congruential_engine.hpp"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// x[i] = (x[i - ShortLag] - x[i - LongLag] - carry) mod 2^WordSize (Marsaglia and Zaman, 1991). discard(n) takes n
/// steps. Each word is seeded with one 31-bit draw, as in Thrust, so with WordSize over 32 the sequence is not the
/// standard library's.
template <class UInt, std::size_t WordSize, std::size_t ShortLag, std::size_t LongLag>
class subtract_with_carry_engine
    : thrust::detail::random_state<subtract_with_carry_engine<UInt, WordSize, ShortLag, LongLag>> {
 public:
  using result_type = UInt;
  static constexpr std::size_t word_size = WordSize;
  static constexpr std::size_t short_lag = ShortLag;
  static constexpr std::size_t long_lag = LongLag;
  static constexpr UInt min = 0;
  static constexpr UInt max = static_cast<UInt>(~std::uint64_t{0} >> (64 - WordSize));
  static constexpr UInt default_seed = 19780503;

  IMPEL_HOST_DEVICE explicit subtract_with_carry_engine(UInt value = default_seed) { seed(value); }

  IMPEL_HOST_DEVICE void seed(UInt value = default_seed) {
    linear_congruential_engine<std::uint64_t, 40014, 0, 2147483563> source(value == 0 ? UInt{default_seed} : value);
    for (UInt& word : history_) word = static_cast<UInt>(source() & max);
    carry_ = history_[LongLag - 1] == 0 ? 1 : 0;
    oldest_ = 0;
  }

  IMPEL_HOST_DEVICE UInt operator()() {
    const UInt recent = history_[oldest_ < ShortLag ? oldest_ + LongLag - ShortLag : oldest_ - ShortLag];
    const UInt old = history_[oldest_];
    const UInt next = (recent - old - carry_) & max;
    carry_ = recent < old || recent - old < carry_ ? 1 : 0;
    history_[oldest_] = next;
    oldest_ = oldest_ + 1 < LongLag ? oldest_ + 1 : 0;
    return next;
  }

  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    for (; count != 0; --count) (*this)();
  }

  friend IMPEL_HOST_DEVICE bool operator==(const subtract_with_carry_engine& a, const subtract_with_carry_engine& b) {
    for (std::size_t i = 0; i < LongLag; ++i) {
      if (a.history_[(a.oldest_ + i) % LongLag] != b.history_[(b.oldest_ + i) % LongLag]) return false;
    }
    return a.carry_ == b.carry_;
  }

 private:
  friend thrust::detail::random_state<subtract_with_carry_engine>;

  template <class Visit>
  void visit_state(const Visit& visit) {
    for (std::size_t i = 0; i < LongLag; ++i) visit(history_[(oldest_ + i) % LongLag]);
    visit(carry_);
  }

  UInt history_[LongLag];  // a ring
  unsigned oldest_;
  unsigned carry_;
};

using ranlux24_base = subtract_with_carry_engine<std::uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<std::uint64_t, 48, 5, 12>;

}  // namespace random

using random::ranlux24_base;
using random::ranlux48_base;
using random::subtract_with_carry_engine;
IMPEL_NAMESPACE_END
