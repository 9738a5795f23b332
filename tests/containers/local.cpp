// The containers of one thread, and the heap that they grow from.
#include <impel/impel.hpp>

#include <thread>

#include <impel/async.hpp>
#include "random_operations.hpp"
#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;
namespace local = impel::local;

void check_scripts(impel::heap_view heap, std::size_t threads) {
  constexpr int steps = 300;
  const impel::counting_iterator<std::uint64_t> seeds(suite_seed() << 20);
  impel::device_vector<std::uint64_t> digests(threads);
  impel::transform(seeds, seeds + threads, digests.begin(), scripts::with_local{heap, steps});
  REQUIRE_SAME(digests, tabulated(threads, [&](std::size_t i) { return scripts::with_std(seeds[i], steps); }));
}

/// Pushes `count` numbers, and gives the sum of what the vector then holds, or -1 if `tries` and memory ran out.
struct push_and_sum {
  impel::heap_view heap;
  bool tries = false;

  IMPEL_HOST_DEVICE std::int64_t operator()(int count) const {
    local::vector<int> pushed(heap);
    for (int i = 0; i < count; ++i) {
      if (!tries) pushed.push_back(i);
      if (tries && !pushed.try_push_back(i)) return pushed.back() == i - 1 ? -1 : -2;
    }
    pushed.resize(static_cast<std::size_t>(count));
    std::int64_t sum = 0;
    for (int i = 0; i < count; ++i) sum += pushed[static_cast<std::size_t>(i)];
    return sum;
  }
};

std::vector<std::int64_t> sums_of(const numbers& counts, const push_and_sum& f) {
  const device_numbers device_counts = counts;
  impel::device_vector<std::int64_t> device_sums(counts.size());
  impel::transform(device_counts.begin(), device_counts.end(), device_sums.begin(), f);
  std::vector<std::int64_t> sums(counts.size());
  impel::copy(device_sums.begin(), device_sums.end(), sums.begin());
  return sums;
}

std::vector<std::int64_t> triangles(const numbers& counts) {
  return tabulated(counts.size(), [&](std::size_t i) { return std::int64_t{counts[i]} * (counts[i] - 1) / 2; });
}

}  // namespace

TEST_SUITE_BEGIN("local");

TEST_CASE("seeded operations agree with the standard containers") {
#ifdef __NVCC__
  // The driver sizes the stack for the kernel alone, and memcheck's hooks on malloc overrun it.
  REQUIRE(cudaDeviceSetLimit(cudaLimitStackSize, 8 << 10) == cudaSuccess);
#endif
  const impel::heap heap(std::size_t{32} << 20);
  check_scripts(heap.view(), on_emulator || on_sycl ? 70 : 600);
  if (!on_sycl) check_scripts({}, 40);
}

TEST_CASE("a vector grows with no set-up") {
  numbers counts(512, 10);
  if (!on_sycl) counts[3] = counts[300] = 10'000;
  CHECK(sums_of(counts, {}) == triangles(counts));
}

TEST_CASE("freed blocks are reused, and small ones join into large ones") {
  const impel::heap heap(std::size_t{4} << 20);
  for (int round = 0; round < 10; ++round) {
    const numbers counts(200, 100 * round);
    REQUIRE(sums_of(counts, {heap.view()}) == triangles(counts));
  }
  CHECK(sums_of({260'000}, {heap.view()}) == triangles({260'000}));
}

TEST_CASE("exhaustion is bad_alloc or false, and the heap stays whole") {
  const impel::heap heap(std::size_t{64} << 10);
  CHECK_THROWS_WITH_AS(sums_of({10, 30'000, 10}, {heap.view()}), doctest::Contains("impel::heap"), std::bad_alloc);
  CHECK(sums_of({30'000}, {heap.view(), true})[0] == -1);
  CHECK(sums_of({4'000}, {heap.view()}) == triangles({4'000}));
}

TEST_CASE("exhaustion in queued work is thrown by its own stream or event, once" * doctest::skip(!on_gpu)) {
  const impel::heap heap(std::size_t{64} << 10);
  const impel::heap other_heap(std::size_t{64} << 10);
  const impel::stream guilty;
  const impel::stream bystander;
  const device_numbers counts = {10, 30'000};
  impel::device_vector<std::int64_t> sums(2);
  const push_and_sum overflow{heap.view()};
  const auto exhaust = [&] {
    impel::transform(impel::device_nosync.on(guilty), counts.begin(), counts.end(), sums.begin(), overflow);
    bystander.wait_for(guilty);
    impel::transform(impel::device.on(bystander), counts.begin(), counts.begin() + 1, sums.begin(), overflow);
    other_heap.throw_if_exhausted();
  };
  exhaust();
  CHECK_THROWS_AS(guilty.wait(), std::bad_alloc);
  heap.throw_if_exhausted();

  exhaust();
  CHECK_THROWS_AS(heap.throw_if_exhausted(), std::bad_alloc);
  guilty.wait();

  impel::transform(impel::device_nosync.on(impel::stream()), counts.begin(), counts.end(), sums.begin(), overflow);
  CHECK_THROWS_AS(heap.throw_if_exhausted(), std::bad_alloc);  // though its stream is gone

  auto event = impel::async::transform(counts.begin(), counts.end(), sums.begin(), overflow);
  auto both = impel::when_all(impel::device_event(impel::new_stream), event);
  CHECK_THROWS_AS(both.wait(), std::bad_alloc);
  both.wait();
}

TEST_CASE("exhaustion is thrown at the thread whose call caused it, though they share a stream") {
  const impel::heap small(std::size_t{64} << 10);
  const impel::heap enough(std::size_t{64} << 10);
  const auto failures = [](int count, const impel::heap& heap) {
    int thrown = 0;
    for (int round = 0; round < 20; ++round) {
      try {
        sums_of({count}, {heap.view()});
      } catch (const std::bad_alloc&) {
        ++thrown;
      }
    }
    return thrown;
  };
  int at_bystander = 0;
  std::thread bystander([&] { at_bystander = failures(100, enough); });
  CHECK(failures(30'000, small) == 20);
  bystander.join();
  CHECK(at_bystander == 0);
}

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_SYCL
TEST_CASE("exhaustion in a kernel of one's own belongs to the heap") {
  const impel::heap heap(std::size_t{64} << 10);
  const push_and_sum overflow{heap.view()};
  device_numbers sums(2);
  int* const out = sums.data().get();
  const impel::stream own;
  sycl::queue& queue = own.native_handle();
  queue.parallel_for(2, [=](sycl::id<1> i) { out[i] = static_cast<int>(overflow(30'000)); }).wait();
  CHECK(sums_of({10}, overflow) == triangles({10}));
  CHECK_THROWS_AS(heap.throw_if_exhausted(), std::bad_alloc);
}
#endif

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM
TEST_CASE("with no heap, a kernel that runs out of memory names the cause and traps") {
  emulator::settings.largest_malloc = 1000;
  CHECK_THROWS_WITH_AS(sums_of({1000}, {}), doctest::Contains("malloc has no room"), impel::system_error);
  emulator::settings.largest_malloc = SIZE_MAX;
}
#endif

TEST_SUITE_END;
