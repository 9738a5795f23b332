// The segment offsets that the segmented algorithms are tested with.
#pragma once

#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace support {

/// Calls check(n, offsets) for tiny, empty, middling, long and mixed segments. Some leave the range's ends uncovered.
template <class Check>
void for_each_layout(const Check& check) {
  check(0, numbers{0});
  check(0, numbers{0, 0, 0});
  check(5, numbers{2, 2});
  check(29'000, numbers{0, 64, 129, 481, 834, 6'467, 17'731, 28'996});  // where a GPU changes kernels
  // So few that a small GPU gives each a thread group of any size, and one that is too long for its group.
  for (const int mean : {300, 1'500, 3'000, 7'000}) {
    numbers offsets = {0, 0, 7, 7 + 5 * mean};
    for (int s = 0; s < 12; ++s) offsets.push_back(offsets.back() + mean * s / 7);
    check(offsets.back(), offsets);
  }
  generator random(1);
  const int size = static_cast<int>(large_size(400'000, 4));
  for (const int longest : {1, 3, 70, 500, 3'000, 9'000, size, -size}) {
    CAPTURE(longest);
    numbers offsets = {std::abs(longest) % 3};
    while (offsets.back() < size) {
      const auto bound = static_cast<std::size_t>(std::abs(longest));
      if (random.below(2'000) == 0) offsets.insert(offsets.end(), 2'500, offsets.back());
      offsets.push_back(offsets.back() +
                        static_cast<int>(longest < 0 ? random.any_magnitude(bound / 2) - 1 : random.below(bound + 1)));
    }
    check(offsets.back() + (longest % 2 != 0 ? 4 : 0), offsets);
  }
}

}  // namespace support
