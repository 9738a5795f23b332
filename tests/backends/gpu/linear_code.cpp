// The hybrid radix sort of floats, which takes its digits from a linear function of their values if they are spread
// evenly (backends/gpu/sort/radix/linear_code.hpp).
#include <impel/functional.hpp>
#include <impel/sort.hpp>

#include <cmath>
#include <limits>

#include "support/queued.hpp"
#include "support/sort_inputs.hpp"
#include "support/sweep.hpp"

namespace {

using namespace support;
namespace gpu = impel::detail::gpu;
using gpu::sort_path;
using gpu::sort_trace;
using floats = std::vector<float>;
using limits = std::numeric_limits<float>;

using encoder = impel::detail::arithmetic_encoder<float, impel::detail::direction::ascending>;
constexpr std::size_t tile =
    gpu::radix::bucket_kernel<impel::detail::span<float>, impel::detail::span<std::uint32_t>, encoder>::tile;

/// From -1 to 1.
float uniform(generator& random) { return static_cast<float>(static_cast<std::int32_t>(random())) * 0x1p-31F; }

/// Most keys lie near 0, so that one pass leaves buckets that are too large.
float peaked(generator& random) { return uniform(random) * uniform(random) * uniform(random); }

/// Sorts the keys with their positions, checks the result bit by bit, and returns the trace.
template <class Policy, class Compare>
gpu::sort_trace_state check_sort(const floats& keys, const Compare& before, const Policy& run) {
  guarded<float> sorted(keys);
  guarded<std::uint32_t> origins(identity_order(keys.size()));
  sort_trace = {sort_path::hybrid_radix};
  run([&](const auto& mode) { impel::sort_by_key(mode, sorted.begin(), sorted.end(), origins.begin(), before); });
  const bool descends = before(1.0F, 0.0F);
  const auto order = stable_order(
      keys, [&](float a, float b) { return descends ? encoder{}(b) < encoder{}(a) : encoder{}(a) < encoder{}(b); });
  REQUIRE_SAME(origins.read(), order);
  REQUIRE_SAME(sorted.read(), gathered(keys, order));
  return std::exchange(sort_trace, {});
}

const auto blocking = [](const auto& sort) { sort(impel::device); };
const auto queued = [](const auto& sort) { run_queued(sort); };

}  // namespace

TEST_SUITE_BEGIN("linear code");

TEST_CASE("floats that are spread by value take few passes") {
  generator random(1);
  const floats even = tabulated(12 * tile, [&](std::size_t /*i*/) { return uniform(random); });
  CHECK_EQ(check_sort(even, impel::less<float>(), blocking).passes, 1);
  CHECK_EQ(check_sort(even, impel::greater<float>(), blocking).passes, 1);

  const floats uneven = tabulated(24 * tile, [&](std::size_t /*i*/) { return peaked(random); });
  gpu::sort_trace_state trace = check_sort(uneven, impel::less<float>(), blocking);
  CHECK_EQ(trace.passes, 2);
  CHECK_FALSE(trace.planned_twice);
  CHECK(trace[sort_path::hybrid_radix] == gpu::sort_outcome::finished);
}

TEST_CASE("floats of any scale are sorted, with special values, duplicates and outliers among them") {
  const floats special = {0.0F,
                          -0.0F,
                          limits::infinity(),
                          -limits::infinity(),
                          limits::max(),
                          -limits::max(),
                          limits::denorm_min(),
                          -limits::denorm_min(),
                          limits::quiet_NaN(),
                          -limits::quiet_NaN()};
  for (std::uint64_t round = 0; round < (on_emulator || on_amd_simulator ? 8 : 100); ++round) {
    INFO("round: ", round, ", IMPEL_TEST_SEED=", suite_seed());
    generator random(round);
    const float scale =
        std::ldexp(1.0F, static_cast<int>(random.below(round % 4 == 0 ? 260 : 20)) - 133 * (round % 4 == 0));
    const float centre = random.below(2) == 0 ? 0 : uniform(random) * static_cast<float>(random.any_magnitude(1 << 20));
    const std::size_t n = 2 * tile + random.any_magnitude(large_size(3'000'000, 8));
    const std::size_t special_period = 1 + random.any_magnitude(n) * 100;
    const std::size_t hot_period = round % 3 == 0 ? 2 + random.any_magnitude(1000) : SIZE_MAX;
    const floats keys = tabulated(n, [&](std::size_t /*i*/) {
      if (random.below(special_period) == 0) return special[random.below(special.size())];
      if (random.below(hot_period) == 0) return (centre + 0.1F) * scale;
      return (centre + (round % 2 == 0 ? uniform(random) : peaked(random))) * scale;
    });
    if (round % 4 == 1) {
      check_sort(keys, impel::greater<float>(), blocking);
    } else if (round % 4 == 2) {
      check_sort(keys, impel::less<float>(), queued);
    } else {
      check_sort(keys, impel::less<float>(), blocking);
    }
  }
}

TEST_SUITE_END;
