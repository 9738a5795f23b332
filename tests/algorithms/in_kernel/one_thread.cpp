// Algorithms inside a kernel, in the calling thread. Those that use scratch on the host must do without.
#include <impel/impel.hpp>

#include "support/examples.hpp"
#include "thread_policy.hpp"

namespace {

using namespace support;

/// Each step feeds the next, so the result depends on all.
template <class Policy>
IMPEL_HOST_DEVICE int pipeline(const Policy& policy, int* a, int* b, int* c, int n) {
  impel::default_random_engine engine(7);
  impel::sequence(policy, a, a + n);
  impel::shuffle(policy, a, a + n, engine);
  int* const middle = impel::stable_partition(policy, a, a + n, is_odd());
  impel::adjacent_difference(policy, a, a + n, a);
  impel::sort(policy, a, middle);
  impel::sort(policy, middle, a + n);
  impel::merge(policy, a, middle, middle, a + n, b);
  int* const distinct = impel::set_symmetric_difference(policy, a, middle, middle, a + n, c);
  impel::lower_bound(policy, c, distinct, b, b + n, a);
  const auto ends = impel::reduce_by_key(policy, b, b + n, a, b, c);
  impel::exclusive_scan_by_key(policy, a, a + (ends.second - c), c, a);
  impel::reverse(policy, a, a + n);
  return impel::inner_product(policy, a, impel::remove(policy, a, impel::unique(policy, a, a + n), 3), b, 0);
}

struct run_pipeline {
  int* room;
  IMPEL_HOST_DEVICE int operator()(int n) const { return pipeline(in_this_thread(), room, room + n, room + 2 * n, n); }
};

}  // namespace

TEST_SUITE_BEGIN("one_thread");

TEST_CASE("a kernel's thread gets what the host gets") {
  constexpr int n = 300;
  numbers room(3 * n);
  const int wanted = pipeline(impel::seq, room.data(), room.data() + n, room.data() + 2 * n, n);
  device_numbers device_room(room.size());
  device_numbers result(1, n);
  impel::transform(result.begin(), result.end(), result.begin(), run_pipeline{device_room.data().get()});
  CHECK(result[0] == wanted);
  REQUIRE_SAME(device_room, room);
}

TEST_SUITE_END;
