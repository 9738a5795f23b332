// Sorts of built-in keys under the standard comparators.
#include <impel/functional.hpp>

#include <limits>

#include "sort_checks.hpp"
#include "support/counting_allocator.hpp"
#include "support/device_system.hpp"

namespace {

using namespace support;

/// Zeros of both signs, denormals and infinities, each many times.
template <class Key>
std::vector<Key> special_values(trial& test) {
  using limits = std::numeric_limits<Key>;
  const std::array<Key, 6> magnitudes = {0, 0, limits::denorm_min(), 1, limits::max(), limits::infinity()};
  return tabulated(test.n, [&](std::size_t /*i*/) {
    const Key magnitude = magnitudes[test.random.below(magnitudes.size())];
    return test.random.below(2) == 0 ? magnitude : -magnitude;
  });
}

}  // namespace

TEST_SUITE_BEGIN("radix sort");

TEST_CASE_TEMPLATE("keys, ascending", Key, std::int8_t, std::uint32_t, double) {
  sweep_keys<Key>([](trial& test, const auto& keys) { check_sort(test, keys, impel::less<Key>()); });
}

TEST_CASE_TEMPLATE("keys, descending", Key, std::uint8_t, std::int16_t, float) {
  sweep_keys<Key>([](trial& test, const auto& keys) { check_sort(test, keys, impel::greater<Key>()); });
}

TEST_CASE("4-byte keys with 4-byte values") {
  sweep_keys<float>(
      [](trial& test, const auto& keys) { check_sort_by_key<std::uint32_t>(test, keys, impel::less<float>()); });
}

TEST_CASE("8-byte keys with 8-byte values, descending") {
  sweep_keys<std::int64_t>([](trial& test, const auto& keys) {
    check_sort_by_key<std::uint64_t>(test, keys, impel::greater<std::int64_t>());
  });
}

TEST_CASE_TEMPLATE("values of awkward widths", Value, bytes_3, bytes_12, bytes_200) {
  sweep_keys<float, Value>(
      [](trial& test, const auto& keys) { check_sort_by_key<Value>(test, keys, impel::less<float>()); });
}

TEST_CASE("short keys with wide values need no more scratch than any others") {
  using value = record<std::uint32_t, 5>;
  const auto check = [](trial& test, const auto& keys) {
    check_sort_by_key<value>(test, keys, impel::less<std::uint8_t>());
  };
  sweep_keys<std::uint8_t, value>(check);

  constexpr std::size_t n = 1'600'000;
  generator random(1);
  impel::device_vector<std::uint8_t> keys(n);
  impel::device_vector<value> values(n, value(random));
  counting_allocator allocator;
  impel::sort_by_key(device_system::par(allocator), keys.begin(), keys.end(), values.begin());
  CHECK(allocator.peak_bytes <= n * (1 + sizeof(value)) * 11 / 10 + (1 << 20));
}

TEST_CASE("every shape of 4-byte keys") {
  sweep_shapes<std::uint32_t>(
      1'500'000, [](trial& test, const auto& keys) { check_sort(test, keys, impel::less<std::uint32_t>()); });
  sweep_shapes<float>(600'000, [](trial& test, const auto& keys) {
    check_sort_by_key<std::uint32_t>(test, keys, impel::less<float>());
  });
}

TEST_CASE("every shape of 8-byte keys") {
  sweep_shapes<std::int64_t>(1'100'000, [](trial& test, const auto& keys) {
    check_sort_by_key<std::uint64_t>(test, keys, impel::greater<std::int64_t>());
  });
}

TEST_CASE("millions of pairs") {
  trial test{large_size(6'000'000, sizeof(float))};
  for (const shape kind : {shape::random, shape::rare_cluster}) {
    check_sort_by_key<std::uint32_t>(test, shaped_keys<float>(kind, test.n, test.random), impel::less<float>());
  }
}

TEST_CASE("zeros of both signs tie, and keep their signs") {
  for (const std::size_t n : {std::size_t{50}, std::size_t{5'000}, large_size(500'000, sizeof(double))}) {
    trial test{n};
    CAPTURE(n);
    check_sort(test, special_values<float>(test), impel::greater<float>());
    check_sort(test, special_values<double>(test), impel::less<double>());
    check_sort_by_key<std::uint32_t>(test, special_values<float>(test), impel::less<float>());
  }
}

TEST_CASE("NaN keys lose no element") {
  for (const std::size_t n : {std::size_t{50}, std::size_t{5'000}, large_size(500'000, sizeof(float))}) {
    trial test{n};
    CAPTURE(n);
    auto keys = shaped_keys<float>(shape::random, n, test.random);
    for (float& key : keys) {
      const auto nan = static_cast<std::uint32_t>(test.random() | 0x7fc00000);  // any sign and payload
      if (test.random.below(4) == 0) std::memcpy(&key, &nan, sizeof key);
    }
    check_permutes(test, keys, impel::less<float>());
  }
}

TEST_SUITE_END;
