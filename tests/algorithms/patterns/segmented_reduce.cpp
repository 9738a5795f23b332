// Segmented reductions and scans on every mix of segment lengths, against a loop over the segments.
#include <impel/functional.hpp>
#include <impel/segmented_reduce.hpp>
#include <impel/segmented_scan.hpp>
#include <impel/stream.hpp>

#include "segment_layouts.hpp"

namespace {

using namespace support;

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

}  // namespace

TEST_SUITE_BEGIN("segmented reduce");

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
    const device_numbers device_offsets = offsets;
    impel::device_vector<unsigned> out(totals.size());
    CHECK(impel::segmented_reduce(data.begin(), data.end(), device_offsets.begin(), device_offsets.end(), out.begin(),
                                  init, then()) == out.end());
    REQUIRE_SAME(out, totals);
    out.assign(items.size(), 0);
    impel::segmented_inclusive_scan(data.begin(), data.end(), device_offsets.begin(), device_offsets.end(), out.begin(),
                                    then());
    REQUIRE_SAME(out, inclusive);
    impel::segmented_exclusive_scan(data.begin(), data.end(), device_offsets.begin(), device_offsets.end(),
                                    data.begin(), init, then());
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
    const device_numbers device_offsets = offsets;
    const impel::device_vector<float> data = items;
    impel::device_vector<float> out(sums.size());
    impel::segmented_reduce(data.begin(), data.end(), device_offsets.begin(), device_offsets.end(), out.begin());
    REQUIRE_SAME(out, sums);
    const device_numbers integers = whole;
    device_numbers found(least.size());
    impel::segmented_reduce(integers.begin(), integers.end(), device_offsets.begin(), device_offsets.end(),
                            found.begin(), 900, impel::minimum<int>());
    REQUIRE_SAME(found, least);
  });
}

/// Joins adjacent intervals of indices, and raises a flag for any others.
struct join_intervals {
  int* misused;

  IMPEL_HOST_DEVICE std::uint64_t operator()(std::uint64_t left, std::uint64_t right) const {
    if (left != 0 && (left & UINT32_MAX) != right >> 32) *misused = 1;
    return left == 0 ? right : left >> 32 << 32 | (right & UINT32_MAX);
  }
};

TEST_CASE("an operator sees only neighbours, even where wrong offsets make segments overlap") {
  const impel::device_vector<std::uint64_t> intervals =
      tabulated(30'000, [](std::size_t i) { return std::uint64_t{i} << 32 | (i + 1); });
  const device_numbers device_offsets = numbers{0, 9'000, 100, 20'000, 50, 40'000, 7, 30'000};
  impel::device_vector<std::uint64_t> out(7);
  device_numbers misused(1);
  CHECK_THROWS_AS(
      impel::segmented_reduce(intervals.begin(), intervals.end(), device_offsets.begin(), device_offsets.end(),
                              out.begin(), std::uint64_t{0}, join_intervals{misused.data().get()}),
      std::invalid_argument);
  CHECK(misused[0] == 0);
}

TEST_CASE("wrong offsets are named, and the next call works") {
  impel::device_vector<unsigned> maps = random_maps(length);
  impel::device_vector<unsigned> out(length);
  for (const numbers& offsets : {numbers{0, 9'000, 100, length}, numbers{0, 5, length + 1}, numbers{3, 3, -1}}) {
    const device_numbers device_offsets = offsets;
    const doctest::Contains message("offset 2 is out of order");
    CHECK_THROWS_WITH(impel::segmented_reduce(maps.begin(), maps.end(), device_offsets.begin(), device_offsets.end(),
                                              out.begin(), 0U, then()),
                      message);
    CHECK_THROWS_WITH(impel::segmented_inclusive_scan(maps.begin(), maps.end(), device_offsets.begin(),
                                                      device_offsets.end(), out.begin(), then()),
                      message);
  }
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
  const device_numbers device_offsets = numbers{0, 9'000, 100, length};
  const auto check_thrown_once = [&](const auto& queue) {
    CHECK_THROWS_WITH_AS((queue(), other.wait_for(stream), stream.wait()), doctest::Contains("is out of order"),
                         std::invalid_argument);
    other.wait();
    stream.wait();
  };
  check_thrown_once([&] {
    impel::segmented_reduce(later, maps.begin(), maps.end(), device_offsets.begin(), device_offsets.end(), out.begin(),
                            0U, then());
  });
  check_thrown_once([&] {
    impel::segmented_inclusive_scan(later, maps.begin(), maps.end(), device_offsets.begin(), device_offsets.end(),
                                    maps.begin(), then());
  });
  REQUIRE_SAME(maps, random_maps(length));
}

TEST_SUITE_END;
