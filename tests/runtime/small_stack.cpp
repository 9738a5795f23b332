// Every algorithm on the host works on a thread with a stack of 64 KiB. One that needs more crashes this program.
#include <pthread.h>

#include <functional>
#include <impel/binary_search.hpp>
#include <impel/merge.hpp>
#include <impel/partition.hpp>
#include <impel/reduce.hpp>
#include <impel/scan.hpp>
#include <impel/set_operations.hpp>
#include <impel/sort.hpp>

#include "support/sort_inputs.hpp"
#include "support/sweep.hpp"

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_TBB
#include <tbb/global_control.h>
#endif

namespace {

using namespace support;

using bytes_128 = record<std::uint64_t, 16>;
using bytes_240 = record<std::uint64_t, 30>;
using bytes_1024 = record<std::uint64_t, 128>;

// AddressSanitizer pads every frame. Both compilers' spellings of it are needed.
#ifndef __has_feature
#define __has_feature(name) 0  // NOLINT(*-reserved-identifier, cert-dcl*)
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
constexpr std::size_t stack_bytes = 128 << 10;
#else
constexpr std::size_t stack_bytes = 64 << 10;
#endif

/// The backend under test if it runs on the host, and otherwise the host's own.
auto cpu_policy() {
  if constexpr (on_gpu) {
    return impel::host;
  } else {
    return impel::device;
  }
}

/// OpenMP's workers get their small stacks from OMP_STACKSIZE, in a second run of this program.
void on_small_stack(std::function<void()> work) {
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_TBB
  const tbb::global_control small_workers(tbb::global_control::thread_stack_size, stack_bytes);
#endif
  pthread_attr_t attributes;
  REQUIRE(pthread_attr_init(&attributes) == 0);
  const auto least = static_cast<std::size_t>(PTHREAD_STACK_MIN);  // 128 KiB on some machines
  REQUIRE(pthread_attr_setstacksize(&attributes, std::max(stack_bytes, least)) == 0);
  // No frame may step over the guard into other memory.
  REQUIRE(pthread_attr_setguardsize(&attributes, 1 << 20) == 0);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
  REQUIRE(pthread_join(thread, nullptr) == 0);
  pthread_attr_destroy(&attributes);
}

template <class Key, class Compare>
void check_sort(std::vector<Key> keys, const Compare& before) {
  const auto order = stable_order(keys, before);
  auto values = identity_order(keys.size());
  on_small_stack([&] { impel::sort_by_key(cpu_policy(), keys.begin(), keys.end(), values.begin(), before); });
  REQUIRE_SAME(values, order);
}

}  // namespace

TEST_SUITE_BEGIN("small stack");

TEST_CASE("radix sorts, however deep the skew of the keys") {
  generator random(1);
  for (const shape kind : {shape::random, shape::skewed, shape::clustered, shape::one_outlier}) {
    check_sort(shaped_keys<std::uint64_t>(kind, 400'000, random), impel::less<std::uint64_t>());
  }
  // Each partition splits off a few great keys, and leaves one bucket with all the others.
  auto keys = tabulated(400'000, [&](std::size_t /*i*/) { return random() % 1024; });
  for (std::size_t bit = 10; bit < 64; ++bit) keys[bit * 1000] = std::uint64_t{1} << bit;
  check_sort(keys, impel::less<std::uint64_t>());
}

TEST_CASE_TEMPLATE("comparison sorts", Key, std::uint32_t, bytes_128) {
  generator random(2);
  check_sort(random_values<Key>(140'000, random), key_less{});
}

TEST_CASE_TEMPLATE("reductions and scans", T, bytes_240, bytes_1024) {
  generator random(3);
  const auto items = random_values<T>((4 << 20) / sizeof(T), random);
  auto expected = items;
  std::partial_sum(items.begin(), items.end(), expected.begin(), compose{});
  auto sums = items;
  auto totals = std::vector<T>(2, items[0]);
  const std::vector<int> keys(items.size());
  int key = 0;
  on_small_stack([&] {
    impel::inclusive_scan(cpu_policy(), items.begin(), items.end(), sums.begin(), compose{});
    totals[0] = impel::reduce(cpu_policy(), items.begin() + 1, items.end(), items[0], compose{});
    impel::reduce_by_key(cpu_policy(), keys.begin(), keys.end(), items.begin(), &key, &totals[1],
                         impel::equal_to<int>(), compose{});
  });
  REQUIRE_SAME(sums, expected);
  REQUIRE_SAME(totals, std::vector<T>(2, expected.back()));

  sums = items;
  on_small_stack([&] {
    impel::inclusive_scan_by_key(cpu_policy(), keys.begin(), keys.end(), sums.begin(), sums.begin(),
                                 impel::equal_to<int>(), compose{});
  });
  REQUIRE_SAME(sums, expected);
}

TEST_CASE("sums of the widest numbers") {
  using widest = std::conditional_t<on_gpu, double, long double>;  // nvcc warns of the latter
  const std::vector<widest> ones(100'000, 1);
  auto sums = ones;
  widest total = 0;
  on_small_stack([&] {
    total = impel::reduce(cpu_policy(), ones.begin(), ones.end());
    impel::inclusive_scan(cpu_policy(), ones.begin(), ones.end(), sums.begin());
  });
  CHECK(total == 100'000);
  CHECK(sums.back() == 100'000);
}

TEST_CASE_TEMPLATE("merges, searches and filters", T, std::uint64_t, bytes_1024) {
  generator random(4);
  auto items = random_values<T>((2 << 20) / sizeof(T), random);
  for (T& item : items) set_key(item, random());
  const auto middle = items.begin() + static_cast<std::ptrdiff_t>(items.size() / 2);
  std::sort(items.begin(), middle, key_less{});
  std::sort(middle, items.end(), key_less{});
  const auto order = stable_order(items, key_less{});
  const auto values = identity_order(items.size());
  auto expected = items;
  std::stable_partition(expected.begin(), expected.end(), is_odd{});

  auto merged = items;
  auto united = items;
  auto origins = values;
  auto places = values;
  on_small_stack([&] {
    impel::merge_by_key(cpu_policy(), items.begin(), middle, middle, items.end(), values.begin(),
                        values.begin() + (middle - items.begin()), merged.begin(), origins.begin(), key_less{});
    impel::set_union(cpu_policy(), items.begin(), middle, middle, items.end(), united.begin(), key_less{});
    impel::lower_bound(cpu_policy(), merged.begin(), merged.end(), united.begin(), united.end(), places.begin(),
                       key_less{});
    impel::stable_partition(cpu_policy(), items.begin(), items.end(), is_odd{});
  });
  REQUIRE_SAME(origins, order);
  REQUIRE_SAME(united, merged);
  REQUIRE_SAME(places, values);
  REQUIRE_SAME(items, expected);
}

TEST_SUITE_END;
