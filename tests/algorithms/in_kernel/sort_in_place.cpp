// The sort that one thread of a kernel runs, with no scratch memory.
#include <impel/for_each.hpp>
#include <impel/iterator/counting_iterator.hpp>
#include <impel/sort.hpp>

#include <algorithm>

#include "support/examples.hpp"
#include "support/sizes.hpp"
#include "thread_policy.hpp"

namespace {

using namespace support;

struct by_thousands {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a / 1000 < b / 1000; }
};

struct sort_all {
  int* keys;
  int* values;

  IMPEL_HOST_DEVICE void operator()(int n) const {
    impel::stable_sort_by_key(in_this_thread(), keys, keys + n, values, by_thousands());
  }
};

}  // namespace

TEST_SUITE_BEGIN("sort in place");

TEST_CASE("one thread sorts 100,000 pairs, stably") {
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

TEST_SUITE_END;
