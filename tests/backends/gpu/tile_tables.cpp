// A scan or a reduction keeps a table with an entry for each tile. When the table would be too large, the tiles run in
// batches that reuse it. This file has a tuning table of its own, with tiles and a limit so small that short ranges
// reach that case.
#include "../../../backends/gpu/tuning/portable.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tables {

struct small_tiles : portable {
  static constexpr int max_table_bytes = 1 << 10;

  template <class Table>
  struct one_item : Table {
    static constexpr int threads = 64;
    static constexpr int items(int /*bytes*/) { return 1; }
  };
  using select = one_item<portable::select>;
  using reduce_runs = one_item<portable::reduce_runs>;
  struct scan : portable::scan {
    static constexpr int threads(int /*bytes*/) { return 64; }
    static constexpr int items(int /*bytes*/) { return 4; }
  };
  struct reduce : portable::reduce {
    static constexpr int threads(int /*bytes*/) { return 64; }
    static constexpr int vector(int /*bytes*/, int /*source_bytes*/, int /*source_vector*/) { return 1; }
    static constexpr int stripes(int /*bytes*/, int /*source_bytes*/, int /*vector*/) { return 1; }
    static constexpr int aggregate_items(int /*bytes*/) { return 1; }
  };
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END

#define IMPEL_DETAIL_TUNING small_tiles

#include <algorithm>
#include <impel/copy.hpp>
#include <impel/device_vector.hpp>
#include <impel/merge.hpp>
#include <impel/reduce.hpp>
#include <impel/remove.hpp>
#include <impel/scan.hpp>
#include <numeric>

#include "support/compare.hpp"
#include "support/counting_allocator.hpp"
#include "support/device_system.hpp"
#include "support/values.hpp"

namespace {

using namespace support;
using word = std::uint32_t;
using words = std::vector<word>;

constexpr std::size_t tiles = 1'100;  // The ring buffer has 512 entries, so this goes around it twice.

words numbers(std::size_t n) {
  return tabulated(n, [](std::size_t i) { return static_cast<word>(i * 2'654'435'761U >> 7); });
}

}  // namespace

TEST_SUITE_BEGIN("tile tables");

TEST_CASE("a scan in batches") {
  words expected = numbers(tiles * 256 - 3);
  impel::device_vector<word> data = expected;
  counting_allocator allocator;
  impel::inclusive_scan(device_system::par(allocator).single_pass(), data.begin(), data.end(), data.begin());
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  REQUIRE_SAME(data, expected);
  CHECK(allocator.peak_bytes < tiles * sizeof(std::uint64_t));
}

TEST_CASE("a filter in place, in batches") {
  words expected = numbers(tiles * 64 - 3);
  impel::device_vector<word> data = expected;
  counting_allocator allocator;
  const auto policy = device_system::par(allocator).single_pass();
  data.erase(impel::remove_if(policy, data.begin(), data.end(), is_odd{}), data.end());
  expected.erase(std::remove_if(expected.begin(), expected.end(), is_odd{}), expected.end());
  REQUIRE_SAME(data, expected);
  CHECK(allocator.peak_bytes < tiles * 2 * sizeof(std::uint64_t));
}

TEST_CASE("reduce_by_key in batches, with runs that span them") {
  const std::size_t n = tiles * 64 - 3;
  const words keys = tabulated(n, [](std::size_t i) { return static_cast<word>(i < 40'000 ? i / 20'000 : i / 9); });
  const words values = numbers(n);
  words expected;
  for (std::size_t i = 0; i < n; ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) expected.push_back(0);
    expected.back() += values[i];
  }
  const impel::device_vector<word> key_data = keys;
  const impel::device_vector<word> value_data = values;
  impel::device_vector<word> run_keys(expected.size());
  impel::device_vector<word> totals(expected.size());
  counting_allocator allocator;
  impel::reduce_by_key(device_system::par(allocator).single_pass(), key_data.begin(), key_data.end(),
                       value_data.begin(), run_keys.begin(), totals.begin());
  REQUIRE_SAME(totals, expected);
  CHECK(allocator.peak_bytes < tiles * 3 * sizeof(std::uint64_t));
}

TEST_CASE("a reduction in batches") {
  using affine = record<word, 2>;
  for (const std::size_t n : {std::size_t{128 * 64}, std::size_t{128 * 64 + 1}, std::size_t{4'200 * 64 - 3}}) {
    generator random(n);
    const auto functions = random_values<affine>(n, random);
    const affine init(random);
    const impel::device_vector<affine> data = functions;
    counting_allocator allocator;
    REQUIRE_SAME(impel::reduce(device_system::par(allocator), data.begin(), data.end(), init, compose{}),
                 std::accumulate(functions.begin(), functions.end(), init, compose{}));
    CHECK(allocator.peak_bytes < 5'000);
  }
}

TEST_CASE("a merge's splits take four bytes each, and more only if they need them") {
  using impel::detail::index;
  for (const std::size_t bytes : {4, 5, 6}) {
    const index largest = (index{1} << 8 * bytes) - 1;
    alignas(256) char block[256 * 6];
    impel::detail::arena memory(block);
    const impel::detail::gpu::split_table splits(memory, 256, largest);
    CHECK(memory.used() == 256 * bytes);
    splits.set(255, largest);
    splits.set_balanced(0, largest, {largest / 2, largest - largest / 2 + 1});
    CHECK(splits[255] == largest);
    CHECK(splits.balanced(0, largest).a == largest / 2);
    CHECK(splits.balanced(0, largest).b == largest - largest / 2 + 1);
  }
}

TEST_SUITE_END;
