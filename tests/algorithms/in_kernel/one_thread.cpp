// Algorithms inside a kernel, in the calling thread. Those that use scratch on the host must do without.
#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;

struct by_thousands {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a / 1000 < b / 1000; }
};

/// The emulator's kernels are host code, in which `device` would launch another.
IMPEL_HOST_DEVICE auto in_this_thread() {
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM
  return impel::seq;
#else
  return impel::device;
#endif
}

struct sort_all {
  int* keys;
  int* values;

  IMPEL_HOST_DEVICE void operator()(int n) const {
    impel::stable_sort_by_key(in_this_thread(), keys, keys + n, values, by_thousands());
  }
};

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

TEST_CASE("one thread sorts 100,000 rows, stably") {
  generator random(1);
  const int n = shrink() > 16 ? 2'000 : 100'000;  // a sanitizer takes minutes over so many steps of one thread
  const numbers keys = tabulated(n, [&](std::size_t /*i*/) { return static_cast<int>(random.below(300'000)); });
  numbers order = tabulated(keys.size(), [](std::size_t i) { return static_cast<int>(i); });
  device_numbers device_keys = keys;
  device_numbers device_order = order;
  impel::for_each_n(impel::counting_iterator<int>(n), 1, sort_all{device_keys.data().get(), device_order.data().get()});

  // What a GPU's thread runs, here on the host.
  numbers host_keys = keys;
  numbers host_order = order;
  impel::detail::seq::sort_in_place(n, impel::detail::span<int>{host_keys.data()},
                                    impel::detail::span<int>{host_order.data()}, by_thousands());

  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return by_thousands()(keys[a], keys[b]); });
  REQUIRE_SAME(device_order, order);
  REQUIRE_SAME(host_order, order);
}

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
