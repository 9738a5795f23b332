// scatter_reduce with tiny tables, so that small inputs take two partitions and several windows of slots.
#include "../../../backends/gpu/tuning/portable.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tables {

struct tiny_tables : portable {
  struct scatter_reduce : portable::scatter_reduce {
    static constexpr int threads = 64;
    static constexpr int count_threads = 64;
    static constexpr int partition_threads = 64;
    static constexpr int table_bytes = 2 << 10;
    static constexpr int max_fan_out = 32;
    static constexpr int run_multiple(int /*items*/) { return 4; }
    static constexpr int min_partitioned_tile = 256;
    static constexpr bool reads_directly(index /*n*/, index /*slots*/, index buckets, index /*resident*/) {
      return buckets <= 3;
    }
    static constexpr index direct_buckets(index /*n*/, index /*slots*/, index /*multiprocessors*/) { return 1; }
    static constexpr index direct_parts(index n, index /*bucket_slots*/) { return n / 500 + 1; }
    static constexpr index max_whole_items(index /*n*/, index /*resident*/) { return 300; }
    static constexpr index part_items(index /*n*/, index /*resident*/) { return 21; }
  };
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END

#define IMPEL_DETAIL_TUNING tiny_tables
#include <impel/histogram.hpp>
#include <impel/scatter_reduce.hpp>

#include "algorithms/unsorted/exact_sum.hpp"
#include "support/compare.hpp"

namespace {

struct same_number {
  IMPEL_HOST_DEVICE int operator()(int number) const { return number; }
};

}  // namespace

TEST_SUITE_BEGIN("scatter_paths");

TEST_CASE_TEMPLATE("every path gives what one thread does", T, float, double) {
  using namespace support;
  generator random(sizeof(T));
  for (int trial = 0; trial < 40; ++trial) {
    const std::size_t n = 1 + random.below(6'000);
    const std::size_t slots = trial % 2 == 0 ? random.any_magnitude(40'000) : 1 + random.below(40'000);
    CAPTURE(n);
    CAPTURE(slots);
    const std::size_t hot = random.below(slots);
    std::vector<int> map = tabulated(n, [&](std::size_t /*i*/) {
      return static_cast<int>(trial % 3 == 0 ? random.below(slots) : (hot + random.any_magnitude(slots)) % slots);
    });
    // Sorted, or in descending order with neighbours out of place.
    if (trial % 5 < 2) std::sort(map.begin(), map.end());
    if (trial % 5 == 1) {
      std::reverse(map.begin(), map.end());
      for (std::size_t i = 0; i < n; ++i) std::swap(map[i], map[i - random.below(std::min<std::size_t>(i + 1, 9))]);
    }
    const auto draw = [&](std::size_t /*i*/) { return random_number<T>(random, 0, 30); };
    const impel::device_vector<T> values = tabulated(n, draw);
    const std::vector<T> on_host(values.begin(), values.end());
    std::vector<T> wanted = tabulated(slots, draw);
    impel::device_vector<T> result = wanted;
    impel::device_vector<int> indices = map;
    const auto scatter = [&] {
      impel::scatter_reduce(values.begin(), values.end(), indices.begin(), result.begin(), result.end());
    };
    scatter();
    impel::scatter_reduce(impel::seq, on_host.begin(), on_host.end(), map.begin(), wanted.begin(), wanted.end());
    REQUIRE_SAME(result, wanted);
    if (trial % 4 != 1) continue;

    // An index out of range is an error here, and an element in no bin to a histogram.
    map[random.below(n)] = trial % 8 == 1 ? static_cast<int>(slots) : -1;
    indices = map;
    CHECK_THROWS_AS(scatter(), std::invalid_argument);
    REQUIRE_SAME(result, wanted);
    impel::histogram(indices.begin(), indices.end(), values.begin(), result.begin(), result.end(), same_number());
    impel::histogram(impel::seq, map.begin(), map.end(), on_host.begin(), wanted.begin(), wanted.end(), same_number());
    REQUIRE_SAME(result, wanted);
  }
}

TEST_SUITE_END;
