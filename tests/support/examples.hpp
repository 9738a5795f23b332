// Inputs for the tests that call each algorithm once: long enough for several tiles and threads, and full of ties.
#pragma once

#include <impel/device_vector.hpp>

#include <numeric>

#include "compare.hpp"
#include "random.hpp"

namespace support {

using numbers = std::vector<int>;
using device_numbers = impel::device_vector<int>;

inline constexpr int length = 30'011;

inline numbers numbers_below(std::size_t bound, std::uint64_t seed) {
  generator random(seed);
  return tabulated(length, [&](std::size_t /*i*/) { return static_cast<int>(random.below(bound)); });
}

inline numbers positions() {
  return tabulated(length, [](std::size_t i) { return static_cast<int>(i); });
}

/// f(i) for each position.
template <class F>
numbers expected(const F& f) {
  return tabulated(length, [&](std::size_t i) -> int { return f(static_cast<int>(i)); });
}

/// items[i] where keeps(i).
template <class F>
numbers kept(const numbers& items, const F& keeps) {
  numbers result;
  for (int i = 0; i < length; ++i) {
    if (keeps(i)) result.push_back(items[i]);
  }
  return result;
}

inline device_numbers up_to(const device_numbers& items, device_numbers::const_iterator last) {
  return {items.begin(), last};
}

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(int value) const { return value % 2 != 0; }
};

}  // namespace support
