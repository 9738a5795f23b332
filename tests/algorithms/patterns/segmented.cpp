// The segmented algorithms on every mix of segments, against a loop over the segments.
#include <array>

#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;

/// Calls check(n, offsets) for tiny, empty, middling, long and mixed segments. Some leave the range's ends uncovered.
template <class Check>
void for_each_layout(const Check& check) {
  check(0, numbers{0});
  check(0, numbers{0, 0, 0});
  check(5, numbers{2, 2});
  check(29'000, numbers{0, 64, 129, 481, 834, 6'467, 17'731, 28'996});  // at the edges of a GPU's tiers
  // Few enough for a small GPU to give each a crew, of every size, and one segment that outgrows its crew.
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

/// x -> a x + b in the halves of a word: associative, and far from commutative.
struct then {
  IMPEL_HOST_DEVICE unsigned operator()(unsigned f, unsigned g) const {
    return (f >> 16) * (g >> 16) << 16 | ((f * (g >> 16) + g) & 0xffff);
  }
};

std::vector<unsigned> random_maps(int n) {
  generator random(2);
  return tabulated(static_cast<std::size_t>(n),
                   [&](std::size_t /*i*/) { return static_cast<unsigned>(random()) | 0x10000; });
}

struct by_tens {
  static constexpr int unordered = 1'000;  // like a NaN

  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a != unordered && b != unordered && a / 10 > b / 10; }
};

using wide = std::array<int, 9>;

struct last_digit {
  IMPEL_HOST_DEVICE char operator()(int key) const { return static_cast<char>(key % 10); }
};

/// Wider than any key that is sorted where it lies, and not to be copied as bytes.
struct bulky {
  long number;
  long padding[4]{};

  IMPEL_HOST_DEVICE explicit bulky(int from) : number(from) {}
  IMPEL_HOST_DEVICE bulky(const bulky& other) : number(other.number) {}
  bulky& operator=(const bulky&) = default;
  friend IMPEL_HOST_DEVICE bool operator<(const bulky& a, const bulky& b) { return a.number < b.number; }
  friend bool operator==(const bulky& a, const bulky& b) { return a.number == b.number; }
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
  const device_numbers cuts = offsets;
  impel::device_vector<Key> sorted = keys;
  device_numbers values(keys.size());
  impel::sequence(values.begin(), values.end());
  impel::segmented_sort_by_key(sorted.begin(), sorted.end(), values.begin(), cuts.begin(), cuts.end(), before);
  REQUIRE_SAME(values, order);
  const impel::host_vector<Key> result = sorted;
  CHECK(std::equal(order.begin(), order.end(), result.begin(), [&](int i, const Key& key) { return keys[i] == key; }));
}

}  // namespace

TEST_SUITE_BEGIN("segmented");

TEST_CASE("reductions and scans keep their order, and use the initial value once in each segment") {
  constexpr unsigned init = 0x3'0005;
  for_each_layout([&](int n, const numbers& offsets) {
    const std::vector<unsigned> items = random_maps(n);
    std::vector<unsigned> totals;
    std::vector<unsigned> inclusive(items.size());
    std::vector<unsigned> exclusive = items;
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
      const unsigned* const first = items.data() + offsets[s];
      const unsigned* const last = items.data() + offsets[s + 1];
      totals.push_back(std::accumulate(first, last, init, then()));
      std::inclusive_scan(first, last, inclusive.begin() + offsets[s], then());
      std::exclusive_scan(first, last, exclusive.begin() + offsets[s], init, then());
    }

    impel::device_vector<unsigned> data = items;
    const device_numbers cuts = offsets;
    impel::device_vector<unsigned> out(totals.size());
    CHECK(impel::segmented_reduce(data.begin(), data.end(), cuts.begin(), cuts.end(), out.begin(), init, then()) ==
          out.end());
    REQUIRE_SAME(out, totals);
    out.assign(items.size(), 0);
    impel::segmented_inclusive_scan(data.begin(), data.end(), cuts.begin(), cuts.end(), out.begin(), then());
    REQUIRE_SAME(out, inclusive);
    impel::segmented_exclusive_scan(data.begin(), data.end(), cuts.begin(), cuts.end(), data.begin(), init, then());
    REQUIRE_SAME(data, exclusive);
  });
}

TEST_CASE("a sum depends on nothing but its segment's elements") {
  const auto tree_sum = [](const auto& self, const float* first, int n) -> float {
    int left = 1;  // the last node is the lowest set bit of n
    while (n % (2 * left) == 0) left *= 2;
    left = left == n ? n / 2 : n - left;
    return n == 1 ? *first : self(self, first, left) + self(self, first + left, n - left);
  };
  for_each_layout([&](int n, const numbers& offsets) {
    generator random(7);
    const numbers whole = tabulated(static_cast<std::size_t>(n),
                                    [&](std::size_t /*i*/) { return static_cast<int>(random.below(2'001)) - 1'000; });
    const auto items = tabulated(whole.size(), [&](std::size_t i) { return static_cast<float>(whole[i]) / 7; });
    std::vector<float> sums;
    numbers least;
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
      const int size = offsets[s + 1] - offsets[s];
      const float* const first = items.data() + offsets[s];
      std::vector<float> pieces;
      for (int k = 0; k < size; k += 1'024) pieces.push_back(tree_sum(tree_sum, first + k, std::min(1'024, size - k)));
      sums.push_back(size <= 64 ? std::accumulate(first, first + size, 0.0F)
                                : tree_sum(tree_sum, pieces.data(), static_cast<int>(pieces.size())));
      least.push_back(
          std::accumulate(whole.data() + offsets[s], whole.data() + offsets[s + 1], 900, impel::minimum<int>()));
    }
    const device_numbers cuts = offsets;
    const impel::device_vector<float> data = items;
    impel::device_vector<float> out(sums.size());
    impel::segmented_reduce(data.begin(), data.end(), cuts.begin(), cuts.end(), out.begin());
    REQUIRE_SAME(out, sums);
    const device_numbers integers = whole;
    device_numbers found(least.size());
    impel::segmented_reduce(integers.begin(), integers.end(), cuts.begin(), cuts.end(), found.begin(), 900,
                            impel::minimum<int>());
    REQUIRE_SAME(found, least);
  });
}

TEST_CASE("sorts are stable within each segment") {
  for_each_layout([&](int n, const numbers& offsets) {
    generator random(3);
    const numbers keys = tabulated(static_cast<std::size_t>(n),
                                   [&](std::size_t /*i*/) { return static_cast<int>(random.below(900)) - 400; });
    const device_numbers cuts = offsets;
    const auto in_order = [&](const numbers& order) {
      return tabulated(order.size(), [&](std::size_t i) { return keys[order[i]]; });
    };

    device_numbers alone = keys;
    impel::segmented_sort(alone.begin(), alone.end(), cuts.begin(), cuts.end());
    REQUIRE_SAME(alone, in_order(order_within(offsets, keys, std::less<>())));

    const numbers order = order_within(offsets, keys, by_tens());
    device_numbers paired = keys;
    device_numbers values(keys.size());
    impel::sequence(values.begin(), values.end());
    impel::segmented_sort_by_key(paired.begin(), paired.end(), values.begin(), cuts.begin(), cuts.end(), by_tens());
    REQUIRE_SAME(values, order);
    REQUIRE_SAME(paired, in_order(order));
  });
}

TEST_CASE("a key that has no order loses no element, and spoils no other segment" * doctest::skip(is_checked)) {
  numbers keys = numbers_below(900, 8);
  keys.resize(1'000);
  keys[5] = keys[150] = by_tens::unordered;
  const device_numbers cuts = numbers{0, 40, 80, 300, 1'000};
  device_numbers sorted = keys;
  device_numbers values(keys.size());
  impel::sequence(values.begin(), values.end());
  impel::segmented_sort_by_key(sorted.begin(), sorted.end(), values.begin(), cuts.begin(), cuts.end(), by_tens());
  const impel::host_vector<int> order = values;
  const numbers expected = order_within({40, 80}, keys, by_tens());
  CHECK(std::equal(order.begin() + 40, order.begin() + 80, expected.begin() + 40));
  CHECK(std::is_permutation(order.begin(), order.end(), expected.begin()));
  REQUIRE_SAME(sorted, tabulated(keys.size(), [&](std::size_t i) { return keys[order[i]]; }));
}

TEST_CASE("many long segments are sorted by keys of any width, in any order") {
  check_many_long_segments<double>(impel::greater<double>());
  check_many_long_segments<int>(impel::order_by(last_digit()));
  check_many_long_segments<bulky>(impel::less<bulky>());
}

TEST_CASE("wide values follow their keys") {
  const numbers offsets = {1, 2, 2, 40, 43, 900, 1'000};
  numbers keys = numbers_below(50, 4);
  keys.resize(1'001);
  const numbers order = order_within(offsets, keys, std::less<>());
  const device_numbers cuts = offsets;
  device_numbers device_keys = keys;
  const auto row = [](int i) { return wide{i, 1, 2, 3, 4, 5, 6, 7, -i}; };
  impel::device_vector<wide> rows = tabulated(keys.size(), [&](std::size_t i) { return row(static_cast<int>(i)); });
  impel::segmented_sort_by_key(device_keys.begin(), device_keys.end(), rows.begin(), cuts.begin(), cuts.end());
  REQUIRE_SAME(rows, tabulated(keys.size(), [&](std::size_t i) { return row(order[i]); }));
}

/// Joins neighbouring stretches of indices, and tells of anything else.
struct join_stretches {
  int* strays;

  IMPEL_HOST_DEVICE std::uint64_t operator()(std::uint64_t left, std::uint64_t right) const {
    if (left != 0 && (left & UINT32_MAX) != right >> 32) *strays = 1;
    return left == 0 ? right : left >> 32 << 32 | (right & UINT32_MAX);
  }
};

TEST_CASE("an operator sees only neighbours, even where wrong offsets make segments overlap") {
  const impel::device_vector<std::uint64_t> stretches =
      tabulated(30'000, [](std::size_t i) { return std::uint64_t{i} << 32 | (i + 1); });
  const device_numbers cuts = numbers{0, 9'000, 100, 20'000, 50, 40'000, 7, 30'000};
  impel::device_vector<std::uint64_t> out(7);
  device_numbers strays(1);
  CHECK_THROWS_AS(impel::segmented_reduce(stretches.begin(), stretches.end(), cuts.begin(), cuts.end(), out.begin(),
                                          std::uint64_t{0}, join_stretches{strays.data().get()}),
                  std::invalid_argument);
  CHECK(strays[0] == 0);
}

TEST_CASE("wrong offsets are named, and a sort then moves nothing") {
  const numbers keys = numbers_below(1'000, 5);
  device_numbers data = keys;
  impel::device_vector<unsigned> maps = random_maps(length);
  impel::device_vector<unsigned> out(length);
  for (const numbers& offsets : {numbers{0, 9'000, 100, length}, numbers{0, 5, length + 1}, numbers{3, 3, -1}}) {
    const device_numbers cuts = offsets;
    const doctest::Contains message("offset 2 is out of order");
    CHECK_THROWS_WITH_AS(impel::segmented_sort(data.begin(), data.end(), cuts.begin(), cuts.end()), message,
                         std::invalid_argument);
    CHECK_THROWS_WITH(
        impel::segmented_reduce(maps.begin(), maps.end(), cuts.begin(), cuts.end(), out.begin(), 0U, then()), message);
    CHECK_THROWS_WITH(
        impel::segmented_inclusive_scan(maps.begin(), maps.end(), cuts.begin(), cuts.end(), out.begin(), then()),
        message);
    CHECK_THROWS_AS(impel::segmented_sort(data.begin(), data.end(), cuts.end(), cuts.end()), std::invalid_argument);
  }
  REQUIRE_SAME(data, keys);
  const device_numbers whole = numbers{0, length};
  impel::segmented_reduce(maps.begin(), maps.end(), whole.begin(), whole.end(), out.begin(), 1U << 16, then());
  const std::vector<unsigned> items = random_maps(length);
  CHECK(out[0] == std::accumulate(items.begin(), items.end(), 1U << 16, then()));
}

TEST_CASE("wrong offsets in a queued call are thrown by its own stream, and a scan in place keeps its input") {
  const impel::stream stream;
  const impel::stream other;
  const auto later = impel::device_nosync.on(stream);
  impel::device_vector<unsigned> maps = random_maps(length);
  impel::device_vector<unsigned> out(3);
  const device_numbers cuts = numbers{0, 9'000, 100, length};
  const auto check_thrown_once = [&](const auto& queue) {
    CHECK_THROWS_WITH_AS((queue(), other.wait_for(stream), stream.wait()), doctest::Contains("is out of order"),
                         std::invalid_argument);
    other.wait();
    stream.wait();
  };
  check_thrown_once([&] {
    impel::segmented_reduce(later, maps.begin(), maps.end(), cuts.begin(), cuts.end(), out.begin(), 0U, then());
  });
  check_thrown_once([&] {
    impel::segmented_inclusive_scan(later, maps.begin(), maps.end(), cuts.begin(), cuts.end(), maps.begin(), then());
  });
  REQUIRE_SAME(maps, random_maps(length));
}

TEST_SUITE_END;
