// The inputs of the tests of merge and the set operations.
#pragma once

#include "support/sweep.hpp"

namespace support {

inline constexpr std::size_t largest_merge = 2'000'000;

/// Two sorted ranges of n elements in all: of equal or very different lengths, with few ties or runs that span tiles,
/// overlapping or not.
template <class T>
struct sorted_pair {
  std::vector<T> a;
  std::vector<T> b;

  explicit sorted_pair(trial& test) {
    generator& random = test.random;
    const std::size_t shorter = std::min(test.n, random.below(3) == 0 ? random.any_magnitude(test.n) - 1 : test.n / 2);
    const std::size_t key_limit = sizeof(key_of(a[0])) == 1 ? 128 : test.n;
    const std::size_t keys = random.below(2) == 0 ? key_limit : random.any_magnitude(key_limit) - 1;
    a = ascending(shorter, 0, keys, random);
    b = ascending(test.n - shorter, random.below(4) == 0 ? keys - keys / 8 : 0, keys, random);
    if (random.below(2) == 0) a.swap(b);
  }

  /// Keys from `first` to `first + span`, in uneven steps.
  static std::vector<T> ascending(std::size_t n, std::size_t first, std::size_t span, generator& random) {
    auto items = random_values<T>(n, random);
    std::size_t progress = 0;
    for (T& item : items) {
      progress += random.below(2 * span + 1);
      set_key(item, first + std::min(progress / n, span - span / 128));
    }
    return items;
  }
};

}  // namespace support
