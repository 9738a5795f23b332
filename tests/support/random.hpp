// Seeded inputs that are the same under every compiler and standard library. IMPEL_TEST_SEED picks other ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace support {

inline std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return text == nullptr ? otherwise : std::strtoull(text, nullptr, 10);
}

inline std::uint64_t suite_seed() {
  static const std::uint64_t seed = from_environment("IMPEL_TEST_SEED", 0);
  return seed;
}

/// SplitMix64.
class generator {
 public:
  explicit generator(std::uint64_t seed) : state_(seed + (suite_seed() << 32)) {}

  std::uint64_t operator()() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::size_t below(std::size_t bound) { return (*this)() % bound; }

  /// From 1 to about `bound`, each order of magnitude as likely as the next.
  std::size_t any_magnitude(std::size_t bound) {
    std::size_t bits = 0;
    while (bound >> bits != 0) ++bits;
    return 1 + below(1 + (bound >> below(bits + 1)));
  }

 private:
  std::uint64_t state_;
};

/// make(0), make(1), ..., called in that order.
template <class Make>
auto tabulated(std::size_t n, Make make) {
  std::vector<decltype(make(n))> items;
  items.reserve(n);
  for (std::size_t i = 0; i < n; ++i) items.push_back(make(i));
  return items;
}

/// Keys in runs, from single elements to ones that span many tiles. Keys recur, but adjacent runs differ.
inline std::vector<std::uint32_t> keys_in_runs(std::size_t n, generator& random) {
  const std::size_t longest = random.any_magnitude(n);
  std::vector<std::uint32_t> keys;
  for (std::uint32_t key = 0; keys.size() < n; key = (key + 1 + random.below(3)) % 5) {
    keys.insert(keys.end(), random.any_magnitude(longest), key);
  }
  keys.resize(n);
  return keys;
}

}  // namespace support
