// Key distributions that sorts treat specially, and the order that a stable sort must give them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "random.hpp"

namespace support {

enum class shape {
  random,
  sorted,
  reversed,
  nearly_sorted,
  all_equal,
  few_values,
  skewed,         // small values are far likelier than large ones
  one_heavy,      // half of the keys are one value
  clustered,      // a few high parts, any low part
  constant_bits,  // only some bytes differ
  one_outlier,    // only one key has high bits, so that a sample misses them
  drifted,        // sorted with ties, until one key in twenty moved, near or far
  rare_cluster,   // random, but for a clump too small for a sample to notice
};
inline constexpr std::array<const char*, 13> shape_names = {
    "random",    "sorted",    "reversed",      "nearly sorted", "all equal", "few values",  "skewed",
    "one heavy", "clustered", "constant bits", "one outlier",   "drifted",   "rare cluster"};

inline shape any_shape(generator& random) {
  return random.below(3) == 0 ? shape::random : static_cast<shape>(random.below(shape_names.size()));
}

/// Patterns of `width` bits. The three ordered shapes climb with ties, in the bits below the sign.
inline std::vector<std::uint64_t> shaped_bits(shape kind, std::size_t n, int width, generator& random) {
  const auto any = [&] { return random() >> (64 - width); };
  const auto common = tabulated(2 + random.below(14), [&](std::size_t /*i*/) { return any(); });
  const std::uint64_t varying_bytes = (random() & 0x0101010101010101) * 0xff | random() % 8;
  const std::size_t outlier = random.below(std::max<std::size_t>(n, 1));
  const auto climb = [&](std::size_t i) {
    const std::size_t step = i % 3 == 2 ? i - 1 : i;
    return static_cast<std::uint64_t>(std::ldexp(static_cast<double>(step) / static_cast<double>(n), width - 2));
  };
  return tabulated(n, [&](std::size_t i) -> std::uint64_t {
    switch (kind) {
      case shape::sorted:
        return climb(i);
      case shape::reversed:
        return climb(n - 1 - i);
      case shape::nearly_sorted:
        return climb(random.below(n / 8 + 1) == 0 ? random.below(n) : i);
      case shape::all_equal:
        return common[0];
      case shape::few_values:
        return common[random.below(common.size())];
      case shape::skewed: {
        const std::uint64_t bits = any();
        return bits >> random.below(static_cast<std::size_t>(width));
      }
      case shape::one_heavy:
        return random.below(2) == 0 ? common[0] : any();
      case shape::clustered: {
        const std::uint64_t low = any() >> width / 2;
        return common[random.below(common.size())] ^ low;
      }
      case shape::constant_bits:
        return common[0] ^ (any() & varying_bytes);
      case shape::one_outlier:
        return i == outlier ? std::uint64_t{3} << (width - 2) : any() >> width / 2;
      case shape::drifted: {
        const std::size_t reach = random.below(20) != 0 ? 0 : std::size_t{1} << random.below(20);
        return climb((i + n - reach % n + random.below(2 * reach + 1)) % n / 16 * 16);
      }
      case shape::rare_cluster:
        return random.below(1000) == 0 ? common[0] ^ random.below(100) : any();
      default:
        return any();
    }
  });
}

/// Floating-point keys take the patterns as their bits, with zeros of both signs in place of NaNs.
template <class Key>
std::vector<Key> shaped_keys(shape kind, std::size_t n, generator& random) {
  const auto patterns = shaped_bits(kind, n, 8 * sizeof(Key), random);
  return tabulated(n, [&](std::size_t i) {
    if constexpr (std::is_floating_point_v<Key>) {
      const auto bits = static_cast<std::conditional_t<sizeof(Key) == 4, std::uint32_t, std::uint64_t>>(patterns[i]);
      Key key;
      std::memcpy(&key, &bits, sizeof key);
      return key == key ? key : bits % 2 == 0 ? Key{0} : -Key{0};  // NOLINT(misc-redundant-expression)
    } else {
      return static_cast<Key>(patterns[i]);
    }
  });
}

/// Where each element of the stably sorted keys comes from.
template <class Key, class Compare>
std::vector<std::uint32_t> stable_order(const std::vector<Key>& keys, const Compare& before) {
  using row = std::pair<Key, std::uint32_t>;
  auto rows = tabulated(keys.size(), [&](std::size_t i) { return row(keys[i], static_cast<std::uint32_t>(i)); });
  std::stable_sort(rows.begin(), rows.end(), [&](const row& a, const row& b) { return before(a.first, b.first); });
  return tabulated(rows.size(), [&](std::size_t i) { return rows[i].second; });
}

template <class T>
std::vector<T> gathered(const std::vector<T>& items, const std::vector<std::uint32_t>& order) {
  return tabulated(order.size(), [&](std::size_t i) { return items[order[i]]; });
}

inline std::vector<std::uint32_t> identity_order(std::size_t n) {
  std::vector<std::uint32_t> order(n);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

inline bool is_permutation_of_positions(std::vector<std::uint32_t> order) {
  std::sort(order.begin(), order.end());
  return order == identity_order(order.size());
}

}  // namespace support
