// Segmented sorts on every mix of segment lengths, against a stable sort of each segment.
#include <impel/functional.hpp>
#include <impel/host_vector.hpp>
#include <impel/memory_stats.hpp>
#include <impel/order_by.hpp>
#include <impel/segmented_sort.hpp>
#include <impel/sequence.hpp>

#include <array>

#include "segment_layouts.hpp"
#include "support/counting_allocator.hpp"
#include "support/device_system.hpp"
#include "support/queued.hpp"

namespace {

using namespace support;

struct by_tens {
  static constexpr int unordered = 1'000;  // like a NaN

  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a != unordered && b != unordered && a / 10 > b / 10; }
};

using wide = std::array<int, 9>;

struct last_digit {
  IMPEL_HOST_DEVICE char operator()(int key) const { return static_cast<char>(key % 10); }
};

/// Too wide for the sort to move directly, and not trivially copyable.
struct wide_key {
  long number;
  long padding[4]{};

  IMPEL_HOST_DEVICE explicit wide_key(int from) : number(from) {}
  IMPEL_HOST_DEVICE wide_key(const wide_key& other) : number(other.number) {}
  wide_key& operator=(const wide_key&) = default;
  friend IMPEL_HOST_DEVICE bool operator<(const wide_key& a, const wide_key& b) { return a.number < b.number; }
  friend bool operator==(const wide_key& a, const wide_key& b) { return a.number == b.number; }
};

template <class Key, class Compare>
numbers order_within(const numbers& offsets, const std::vector<Key>& keys, Compare before) {
  numbers order = tabulated(keys.size(), [](std::size_t i) { return static_cast<int>(i); });
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
    std::stable_sort(order.begin() + offsets[s], order.begin() + offsets[s + 1],
                     [&](int a, int b) { return before(keys[a], keys[b]); });
  }
  return order;
}

template <class Key, class Compare>
void check_many_long_segments(Compare before) {
  const numbers offsets = {3, 12'000, 12'002, 23'500, 35'000, 35'000, 47'000, 59'000};
  generator random(6);
  const auto keys =
      tabulated(59'007, [&](std::size_t /*i*/) { return Key(static_cast<int>(random.below(900)) - 400); });
  const numbers order = order_within(offsets, keys, before);
  const device_numbers device_offsets = offsets;
  impel::device_vector<Key> sorted = keys;
  device_numbers values(keys.size());
  impel::sequence(values.begin(), values.end());
  impel::segmented_sort_by_key(sorted.begin(), sorted.end(), values.begin(), device_offsets.begin(),
                               device_offsets.end(), before);
  REQUIRE_SAME(values, order);
  sorted = keys;
  impel::sequence(values.begin(), values.end());
  run_queued([&](const auto& later) {
    impel::segmented_sort_by_key(later, sorted.begin(), sorted.end(), values.begin(), device_offsets.begin(),
                                 device_offsets.end(), before);
  });
  REQUIRE_SAME(values, order);
  const impel::host_vector<Key> result = sorted;
  CHECK(std::equal(order.begin(), order.end(), result.begin(), [&](int i, const Key& key) { return keys[i] == key; }));
}

}  // namespace

TEST_SUITE_BEGIN("segmented sort");

TEST_CASE("sorts are stable within each segment") {
  for_each_layout([&](int n, const numbers& offsets) {
    generator random(3);
    const numbers keys = tabulated(static_cast<std::size_t>(n),
                                   [&](std::size_t /*i*/) { return static_cast<int>(random.below(900)) - 400; });
    const device_numbers device_offsets = offsets;
    const auto in_order = [&](const numbers& order) {
      return tabulated(order.size(), [&](std::size_t i) { return keys[order[i]]; });
    };

    device_numbers alone = keys;
    impel::segmented_sort(alone.begin(), alone.end(), device_offsets.begin(), device_offsets.end());
    REQUIRE_SAME(alone, in_order(order_within(offsets, keys, std::less<>())));

    const numbers order = order_within(offsets, keys, by_tens());
    device_numbers paired = keys;
    device_numbers values(keys.size());
    impel::sequence(values.begin(), values.end());
    impel::segmented_sort_by_key(paired.begin(), paired.end(), values.begin(), device_offsets.begin(),
                                 device_offsets.end(), by_tens());
    REQUIRE_SAME(values, order);
    REQUIRE_SAME(paired, in_order(order));

    paired = keys;
    impel::sequence(values.begin(), values.end());
    run_queued([&](const auto& later) {
      impel::segmented_sort_by_key(later, paired.begin(), paired.end(), values.begin(), device_offsets.begin(),
                                   device_offsets.end(), by_tens());
    });
    REQUIRE_SAME(values, order);
  });
}

TEST_CASE("a key that has no order loses no element, and disturbs no other segment" * doctest::skip(is_checked)) {
  numbers keys = numbers_below(900, 8);
  keys.resize(1'000);
  keys[5] = keys[150] = by_tens::unordered;
  const device_numbers device_offsets = numbers{0, 40, 80, 300, 1'000};
  device_numbers sorted = keys;
  device_numbers values(keys.size());
  impel::sequence(values.begin(), values.end());
  impel::segmented_sort_by_key(sorted.begin(), sorted.end(), values.begin(), device_offsets.begin(),
                               device_offsets.end(), by_tens());
  const impel::host_vector<int> order = values;
  const numbers expected = order_within({40, 80}, keys, by_tens());
  CHECK(std::equal(order.begin() + 40, order.begin() + 80, expected.begin() + 40));
  CHECK(std::is_permutation(order.begin(), order.end(), expected.begin()));
  REQUIRE_SAME(sorted, tabulated(keys.size(), [&](std::size_t i) { return keys[order[i]]; }));
}

TEST_CASE("many long segments are sorted by keys of any width, in any order") {
  check_many_long_segments<double>(impel::greater<double>());
  check_many_long_segments<int>(impel::order_by(last_digit()));
  check_many_long_segments<wide_key>(impel::less<wide_key>());
}

TEST_CASE("wide values follow their keys") {
  const numbers offsets = {1, 2, 2, 40, 43, 900, 1'000};
  numbers keys = numbers_below(50, 4);
  keys.resize(1'001);
  const numbers order = order_within(offsets, keys, std::less<>());
  const device_numbers device_offsets = offsets;
  device_numbers device_keys = keys;
  const auto row = [](int i) { return wide{i, 1, 2, 3, 4, 5, 6, 7, -i}; };
  impel::device_vector<wide> rows = tabulated(keys.size(), [&](std::size_t i) { return row(static_cast<int>(i)); });
  impel::segmented_sort_by_key(device_keys.begin(), device_keys.end(), rows.begin(), device_offsets.begin(),
                               device_offsets.end());
  REQUIRE_SAME(rows, tabulated(keys.size(), [&](std::size_t i) { return row(order[i]); }));
}

TEST_CASE("wrong offsets are named, and nothing is moved") {
  const numbers keys = numbers_below(1'000, 5);
  device_numbers data = keys;
  for (const numbers& offsets : {numbers{0, 9'000, 100, length}, numbers{0, 5, length + 1}, numbers{3, 3, -1}}) {
    const device_numbers device_offsets = offsets;
    CHECK_THROWS_WITH_AS(impel::segmented_sort(data.begin(), data.end(), device_offsets.begin(), device_offsets.end()),
                         doctest::Contains("offset 2 is out of order"), std::invalid_argument);
    CHECK_THROWS_AS(impel::segmented_sort(data.begin(), data.end(), device_offsets.end(), device_offsets.end()),
                    std::invalid_argument);
    const auto sort = [&](const auto& later) {
      impel::segmented_sort(later, data.begin(), data.end(), device_offsets.begin(), device_offsets.end());
    };
    CHECK_THROWS_WITH_AS(run_queued(sort), doctest::Contains("out of order"), std::invalid_argument);
  }
  REQUIRE_SAME(data, keys);
}

TEST_CASE("the threads that sort segments take their scratch from the policy's allocator") {
  const numbers offsets = tabulated(41, [](std::size_t s) { return static_cast<int>(5'000 * s); });
  generator random(8);
  numbers keys = tabulated(200'000, [&](std::size_t /*i*/) { return static_cast<int>(random()); });
  const device_numbers device_offsets = offsets;
  device_numbers sorted = keys;
  counting_allocator allocator;
  impel::trim_scratch();
  impel::segmented_sort(device_system::par(allocator), sorted.begin(), sorted.end(), device_offsets.begin(),
                        device_offsets.end());
  CHECK(impel::memory_stats().host_cached_bytes == 0);
  CHECK(allocator.bytes_in_use == 0);
  for (auto first = keys.begin(); first != keys.end(); first += 5'000) std::sort(first, first + 5'000);
  REQUIRE_SAME(sorted, keys);
}

TEST_SUITE_END;
