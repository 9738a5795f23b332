// Raw memory, the objects made in it, and where vectors get theirs.
#include <impel/impel.hpp>

#include <impel/mr/allocator.hpp>
#include <impel/mr/pool.hpp>
#include <impel/mr/system_resources.hpp>
#include <map>
#include <thread>

#include "support/examples.hpp"

using namespace support;

/// Tells construction from assignment.
struct traced {
  int value;
  int was_constructed = 1;

  IMPEL_HOST_DEVICE traced(int from = 3) : value(from) {}
  IMPEL_HOST_DEVICE traced(const traced& other) : value(other.value) {}
  IMPEL_HOST_DEVICE traced& operator=(const traced& other) {  // NOLINT(*-self-assignment,cert-oop54-cpp)
    value = other.value;
    was_constructed = 0;
    return *this;
  }
};

namespace {

/// Each value, or -1 if it was assigned.
numbers constructed_values(impel::device_ptr<traced> first, std::size_t n) {
  const impel::device_ptr<int> words(reinterpret_cast<int*>(first.get()));
  numbers both(2 * n);
  impel::copy_n(words, both.size(), both.begin());
  return tabulated(n, [&](std::size_t i) { return both[2 * i + 1] == 1 ? both[2 * i] : -1; });
}

struct counted_resource final : impel::mr::memory_resource<> {
  impel::mr::new_delete_resource upstream;
  std::size_t held = 0;
  int requests = 0;

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    held += bytes;
    ++requests;
    return upstream.do_allocate(bytes, alignment);
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    held -= bytes;
    upstream.do_deallocate(block, bytes, alignment);
  }
};

/// Takes and frees seeded blocks, which must be aligned and apart.
template <class Pool>
void churn(Pool& pool) {
  generator random(1);
  std::map<std::uintptr_t, std::tuple<void*, std::size_t, std::size_t>> live;
  const auto free_first = [&] {
    std::apply([&](auto... block) { pool.do_deallocate(block...); }, live.extract(live.begin()).mapped());
  };
  for (int step = 0; step < 2'000; ++step) {
    const std::size_t bytes = random.any_magnitude(std::size_t{4} << 20);
    const std::size_t alignment = std::size_t{1} << random.below(9);
    void* const block = pool.do_allocate(bytes, alignment);
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    REQUIRE(address % alignment == 0);
    const auto [placed, is_new] = live.try_emplace(address, block, bytes, alignment);
    REQUIRE(is_new);
    if (placed != live.begin()) REQUIRE(std::prev(placed)->first + std::get<1>(std::prev(placed)->second) <= address);
    if (std::next(placed) != live.end()) REQUIRE(address + bytes <= std::next(placed)->first);
    while (live.size() > 20 + random.below(20)) free_first();
  }
  while (!live.empty()) free_first();
}

int sum_after_growing(device_numbers& vector) {
  vector.resize(1'000, 2);
  return impel::reduce(vector.begin(), vector.end());
}

// Made before any state of the library's, so it is destroyed after all of that.
std::unique_ptr<device_numbers> outlives_the_library;

}  // namespace

TEST_SUITE_BEGIN("memory");

TEST_CASE("the uninitialized algorithms construct, and never assign") {
  constexpr int half = length / 2;
  const impel::device_ptr<traced> room = impel::device_malloc<traced>(length);
  impel::uninitialized_fill(room, room + half, traced(5));
  CHECK(impel::uninitialized_fill_n(room + half, length - half, traced(6)) == room + length);
  REQUIRE_SAME(constructed_values(room, length), expected([](int i) { return i < half ? 5 : 6; }));

  const device_numbers in = positions();
  CHECK(impel::uninitialized_copy(in.begin(), in.begin() + half, room) == room + half);
  CHECK(impel::uninitialized_copy_n(in.begin() + half, length - half, room + half) == room + length);
  REQUIRE_SAME(constructed_values(room, length), positions());
  impel::device_free(room);
}

TEST_CASE("device_new and allocate_unique make objects on the device") {
  const impel::device_ptr<traced> made = impel::device_new<traced>(700);
  REQUIRE_SAME(constructed_values(made, 700), numbers(700, 3));
  impel::device_delete(made, 700);
  const auto many = impel::allocate_unique_n<traced>(impel::device_allocator<char>(), 700, 8);
  REQUIRE_SAME(constructed_values(many.get(), 700), numbers(700, 8));
  CHECK(*impel::device_make_unique<int>(9).get() == 9);
}

TEST_CASE("the host and the device share a universal vector") {
  impel::universal_vector<int> shared(length);
  int* const first = impel::raw_pointer_cast(shared.data());
  std::iota(first, first + length, 0);
  impel::reverse(shared.begin(), shared.end());
  REQUIRE_SAME(numbers(first, first + length), expected([](int i) { return length - 1 - i; }));
}

TEST_CASE("a pool's blocks are aligned and apart, serve again, and all go back") {
  counted_resource upstream;
  {
    impel::mr::unsynchronized_pool_resource<counted_resource> pool(&upstream);
    churn(pool);
    pool.do_deallocate(pool.do_allocate(1'000, 16), 1'000, 16);
    const int requests = upstream.requests;
    pool.do_deallocate(pool.do_allocate(1'000, 16), 1'000, 16);
    CHECK(upstream.requests == requests);
    pool.release();
    CHECK(upstream.held == 0);
    churn(pool);
  }
  CHECK(upstream.held == 0);
}

TEST_CASE("a vector lives in a pool of device memory") {
  using pool_type =
      impel::mr::disjoint_synchronized_pool_resource<impel::device_memory_resource, impel::mr::new_delete_resource>;
  using allocator = impel::mr::allocator<int, pool_type>;
  pool_type pool;
  impel::device_vector<int, allocator> pooled(10, 1, allocator(&pool));
  pooled.resize(length, 2);
  CHECK(impel::reduce(pooled.begin(), pooled.end()) == 2 * length - 10);
}

// A fault in a destructor fails the program as it exits.
TEST_CASE("vectors may have static or thread lifetime") {
  outlives_the_library = std::make_unique<device_numbers>();
  static device_numbers local;
  CHECK(sum_after_growing(*outlives_the_library) == 2'000);
  CHECK(sum_after_growing(local) == 2'000);
  int on_thread = 0;
  std::thread([&] {
    thread_local device_numbers own;
    on_thread = sum_after_growing(own);
  }).join();
  CHECK(on_thread == 2'000);
}

TEST_SUITE_END;
