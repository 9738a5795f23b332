// Every algorithm works in the scratch that Thrust needs, plus 25% and 1 MiB.
#include <impel/adjacent_difference.hpp>
#include <impel/memory_stats.hpp>
#include <impel/order_by.hpp>
#include <impel/partition.hpp>
#include <impel/random.hpp>
#include <impel/shuffle.hpp>
#include <impel/unique.hpp>

#include "support/counting_allocator.hpp"
#include "support/device_system.hpp"
#include "workload.hpp"

namespace {

using namespace support;

using word = std::uint32_t;
using words = std::vector<word>;

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Calls f(policy) with an allocator that refuses more than the bound for an algorithm that Thrust runs in `bytes`.
template <class F>
void within_bound(std::size_t bytes, const F& f) {
  counting_allocator allocator;
  allocator.limit = bytes + bytes / 4 + mebibyte;
  f(device_system::par(allocator));
  CHECK(allocator.bytes_in_use == 0);
}

/// A key with a copy constructor, which a sort may not move as bytes.
struct constructed {
  word fields[1] = {};

  IMPEL_HOST_DEVICE explicit constructed(word key = 0) { fields[0] = key; }
  IMPEL_HOST_DEVICE constructed(const constructed& other) { fields[0] = other.fields[0]; }
  constructed& operator=(const constructed&) = default;
};

struct first_two_fields {
  IMPEL_HOST_DEVICE impel::tuple<std::uint64_t, std::uint64_t> operator()(const bytes_64& row) const {
    return {row.fields[0], row.fields[1]};
  }
};

words keys_of(const impel::device_vector<constructed>& items) {
  std::vector<constructed> copy(items.size());
  impel::copy(items.begin(), items.end(), copy.begin());
  return tabulated(copy.size(), [&](std::size_t i) { return copy[i].fields[0]; });
}

/// With many ties.
words random_keys(std::size_t n) {
  generator random(n);
  return tabulated(n, [&](std::size_t /*i*/) { return static_cast<word>(random.below(n / 4)); });
}

words reversed(const words& items) { return {items.rbegin(), items.rend()}; }

}  // namespace

TEST_SUITE_BEGIN("short memory");

TEST_CASE_TEMPLATE("a comparison sort of narrow keys", Key, std::uint8_t, std::uint16_t, std::uint32_t) {
  // Enough for the sample sort of every device.
  const std::size_t n = on_gpu && shrink() == 1 ? 8'000'000 : on_gpu ? 200'000 : 1'000'000;
  generator random(1);
  auto keys = random_values<Key>(n, random);
  impel::device_vector<Key> data = keys;
  within_bound(n * sizeof(Key), [&](const auto& policy) { impel::sort(policy, data.begin(), data.end(), key_less{}); });
  std::sort(keys.begin(), keys.end());
  REQUIRE_SAME(data, keys);
}

TEST_CASE("a sort of ranges that are not contiguous") {
  const std::size_t n = 300'001;
  const words keys = random_keys(n);
  const words order = stable_order(keys, key_less{});
  impel::device_vector<word> key_data = reversed(keys);
  impel::device_vector<word> values = reversed(identity_order(n));
  const auto sort = [&](const auto& policy) {
    impel::sort_by_key(policy, key_data.rbegin(), key_data.rend(), values.rbegin());
  };

  counting_allocator too_little;
  too_little.limit = n * sizeof(word);
  REQUIRE_THROWS_AS(sort(device_system::par(too_little)), std::bad_alloc);
  REQUIRE_SAME(key_data, reversed(keys));

  within_bound(2 * n * sizeof(word), sort);
  REQUIRE_SAME(values, reversed(order));
  REQUIRE_SAME(key_data, reversed(gathered(keys, order)));
}

TEST_CASE("a sort of wide rows, by several words") {
  const std::size_t n = 50'000;
  generator random(2);
  const auto rows = random_values<bytes_64>(n, random);
  guarded<bytes_64> data(rows);
  within_bound(n * sizeof(bytes_64), [&](const auto& policy) {
    impel::sort(policy, data.begin(), data.end(), impel::order_by(first_two_fields{}));
  });
  REQUIRE_SAME(data.read(), gathered(rows, stable_order(rows, key_less{})));
}

TEST_CASE("elements with constructors") {
  const std::size_t n = on_gpu ? 150'000 : 1'000'000;
  words keys = random_keys(n);
  impel::device_vector<constructed> data = std::vector<constructed>(keys.begin(), keys.end());
  within_bound(n * sizeof(constructed), [&](const auto& policy) {
    impel::stable_partition(policy, data.begin(), data.end(), is_odd{});
    std::stable_partition(keys.begin(), keys.end(), is_odd{});
    REQUIRE_SAME(keys_of(data), keys);
    impel::shuffle(policy, data.begin(), data.end(), impel::default_random_engine());
    impel::sort(policy, data.begin(), data.end(), key_less{});
  });
  std::sort(keys.begin(), keys.end());
  REQUIRE_SAME(keys_of(data), keys);
}

TEST_CASE("reductions, scans, filters and merges, in either progress mode") {
  for_each_primitive([](primitive which) {
    if (which == primitive::radix_sort || which == primitive::merge_sort) return;
    for (const bool single_pass : {false, true}) {
      workload work(which, 400'000);
      // On CPUs, Thrust filters in place through a copy.
      const std::size_t bytes = which == primitive::remove_if && !on_gpu ? 400'000 * sizeof(word) : 0;
      within_bound(bytes,
                   [&](const auto& policy) { work.run(single_pass ? policy.single_pass() : policy.multi_launch()); });
      work.check_result();
    }
  });
}

TEST_CASE("algorithms that read neighbours, in place") {
  const std::size_t n = 400'000;
  generator random(3);
  const words keys = tabulated(n, [&](std::size_t i) { return static_cast<word>(i / 7 + random.below(2)); });
  const std::size_t bytes = on_gpu ? 0 : n * sizeof(word);
  words expected = keys;
  impel::device_vector<word> data = keys;

  SUBCASE("unique") {
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
    within_bound(bytes, [&](const auto& policy) {
      data.erase(impel::unique(policy.multi_launch(), data.begin(), data.end()), data.end());
    });
  }
  SUBCASE("adjacent_difference") {
    std::adjacent_difference(keys.begin(), keys.end(), expected.begin());
    within_bound(
        bytes, [&](const auto& policy) { impel::adjacent_difference(policy, data.begin(), data.end(), data.begin()); });
  }
  SUBCASE("a scan by key over its keys") {
    for (std::size_t i = 1; i < n; ++i) expected[i] += keys[i] == keys[i - 1] ? expected[i - 1] : 0;
    counting_allocator allocator;
    impel::inclusive_scan_by_key(device_system::par(allocator), data.begin(), data.end(), data.begin(), data.begin());
    CHECK(allocator.peak_bytes <= (on_gpu ? n / 16 : n / 8 + mebibyte));
  }
  REQUIRE_SAME(data, expected);
}

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM
TEST_CASE("the default scratch falls back too, when the device is nearly full") {
  const std::size_t n = 200'000;
  words keys = random_keys(n);
  impel::device_vector<word> data = keys;
  impel::trim_scratch();
  const std::size_t usual = emulator::settings.memory_bytes;
  emulator::settings.memory_bytes = emulator::counters.bytes_in_use + n * sizeof(word) * 5 / 4 + mebibyte;
  CHECK_NOTHROW(impel::sort(data.begin(), data.end(), key_less{}));
  emulator::settings.memory_bytes = usual;
  std::sort(keys.begin(), keys.end());
  REQUIRE_SAME(data, keys);
}
#endif

TEST_SUITE_END;
