// A random permutation of [0, n) that is computed position by position, in constant space.
//
// A Feistel network permutes the next power of two, and a result out of range is permuted again until it is in range:
// Black and Rogaway, "Ciphers with arbitrary finite domains" (2002).
#pragma once

#include <cstdint>

#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::adl {

class random_bijection {
 public:
  /// Draws its key from `engine`, a uniform random bit generator.
  template <class Engine>
  IMPEL_HOST_DEVICE random_bijection(std::uint64_t n, Engine&& engine) : n_(n) {
    int bits = fewest_bits;
    while (bits < 64 && std::uint64_t{1} << bits < n) ++bits;
    low_bits_ = bits / 2;
    high_bits_ = bits - low_bits_;
    // An engine may give few bits at a time, so each key depends on all draws so far.
    std::uint64_t state = 0;
    for (std::uint32_t& key : keys_) {
      state = (state ^ state >> 29 ^ static_cast<std::uint64_t>(engine())) * 0x9e3779b97f4a7c15;
      key = static_cast<std::uint32_t>(state >> 32);
    }
  }

  IMPEL_INLINE std::uint64_t size() const { return n_; }

  IMPEL_INLINE std::uint64_t operator()(std::uint64_t position) const {
    do position = encipher(position);
    while (position >= n_);
    return position;
  }

 private:
  static constexpr int rounds = 12;
  // Narrower halves would need many more rounds before every permutation is equally likely.
  static constexpr int fewest_bits = 8;

  /// The top `bits` bits of a hash.
  static IMPEL_INLINE std::uint32_t scramble(std::uint32_t half, std::uint32_t key, int bits) {
    const std::uint32_t mixed = (half ^ key) * 0x9e3779b1U;
    return (mixed ^ mixed >> 15) * 0x85ebca6bU >> (32 - bits);
  }

  IMPEL_INLINE std::uint64_t encipher(std::uint64_t position) const {
    auto high = static_cast<std::uint32_t>(position >> low_bits_);
    auto low = static_cast<std::uint32_t>(position & ((std::uint64_t{1} << low_bits_) - 1));
    IMPEL_UNROLL
    for (int round = 0; round < rounds; round += 2) {
      // Addition, unlike exclusive or, can also produce odd permutations.
      high = (high + scramble(low, keys_[round], high_bits_)) & ~0U >> (32 - high_bits_);
      low = (low + scramble(high, keys_[round + 1], low_bits_)) & ~0U >> (32 - low_bits_);
    }
    return std::uint64_t{high} << low_bits_ | low;
  }

  std::uint64_t n_;
  int low_bits_;
  int high_bits_;
  std::uint32_t keys_[rounds];
};

}  // namespace detail::adl
IMPEL_NAMESPACE_END
