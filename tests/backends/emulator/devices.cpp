// What needs several devices, graphs, resets or failures on demand, which the emulator has.
#include <impel/impel.hpp>

#include <array>
#include <optional>

#include "support/sizes.hpp"
#include "support/time_step.hpp"

using namespace support;

namespace {

constexpr std::size_t mebibyte = 1 << 20;

struct with_two_devices {
  with_two_devices() { emulator::settings.devices = 2; }
  ~with_two_devices() { emulator::settings.devices = 1; }
};

/// A fresh device of 256 MiB.
class small_device {
 public:
  explicit small_device(bool driver_reclaims_pool) {
    emulator::settings.memory_bytes = 256 * mebibyte;
    emulator::settings.driver_reclaims_pool = driver_reclaims_pool;
    emulator::runtime::instance().reset();
  }
  small_device(const small_device&) = delete;
  ~small_device() {
    emulator::settings = former_;
    emulator::runtime::instance().reset();
  }

 private:
  emulator::device_settings former_ = emulator::settings;
};

/// Takes and drops scratch as an algorithm does. A sort that needed this much would take minutes here.
template <class Policy>
void use_scratch(Policy policy, std::size_t bytes) {
  CHECK(impel::detail::backend_for(policy).scratch(bytes).data() != nullptr);
}

/// Whether the program could have this much from the runtime, behind impel's back.
bool can_allocate(std::size_t bytes) {
  using vendor = impel::detail::custom::vendor;
  void* const block = vendor::allocate({}, bytes, impel::detail::memory_kind::device);
  vendor::release_idle({}, block);
  return block != nullptr;
}

}  // namespace

TEST_SUITE_BEGIN("devices");

TEST_CASE("a queued step waits for nothing, and a blocking call only for its own stream") {
  const impel::stream busy;
  const impel::stream own;
  time_step queued(length);
  time_step blocking(1'000);
  queued.load(1);
  blocking.load(2);
  const std::int64_t waits = emulator::counters.waits;
  emulator::counters.widest_launch = 0;
  queued.queue(impel::device_nosync.on(busy).max_blocks(2));
  if (!is_checked) CHECK(emulator::counters.waits == waits);
  CHECK(emulator::counters.widest_launch == 2);

  blocking.queue(impel::device.on(own));
  CHECK(blocking.is_right());
  CHECK(!busy.is_idle());
  busy.wait();
  CHECK(queued.is_right());
}

TEST_CASE("a captured step replays on new data") {
  const impel::stream stream;
  time_step step(20'000);
  const emulator::graph graph =
      emulator::capture(stream.native_handle(), [&] { step.queue(impel::device_nosync.on(stream)); });
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    step.load(seed);
    emulator::replay(graph, stream.native_handle());
    stream.wait();
    CHECK(step.is_right());
  }
}

TEST_CASE("under capture, a call that must wait throws before it queues anything") {
  const impel::stream stream;
  const auto later = impel::device_nosync.on(stream);
  device_numbers data = positions();
  const auto first = data.begin();
  const auto last = data.end();
  const emulator::graph graph = emulator::capture(stream.native_handle(), [&] {
    CHECK_THROWS_WITH_AS(impel::reduce(later, first, last), doctest::Contains("being captured"), std::logic_error);
    CHECK_THROWS_AS(impel::partition(later, first, last, is_odd()), std::logic_error);
    CHECK_THROWS_AS(impel::reduce_by_key(later, first, last, first, first, impel::make_discard_iterator()),
                    std::logic_error);
    CHECK_THROWS_AS(impel::for_each(impel::device.on(stream), first, last, add_one()), std::logic_error);
    CHECK_THROWS_AS(stream.then([] {}), std::logic_error);
  });
  CHECK(graph.empty());
}

TEST_CASE_FIXTURE(with_two_devices, "a call runs on its stream's device, and restores the current one") {
  const impel::stream far(1);
  std::optional<time_step> step;
  {
    const impel::device_scope scope(1);
    step.emplace(length);
  }
  const std::size_t near_allocations = impel::memory_stats().system_allocations;
  step->load(1);
  step->queue(impel::device.on(far));
  CHECK(step->is_right());
  step->load(2);
  step->queue(impel::device_nosync.on(far));
  far.wait();
  CHECK(step->is_right());
  CHECK(impel::current_device() == 0);
  CHECK(impel::memory_stats().system_allocations == near_allocations);
  const impel::device_scope scope(1);
  CHECK(impel::memory_stats().cached_bytes > 0);
}

TEST_CASE_FIXTURE(with_two_devices, "a vector stays on its device, and copies cross between devices") {
  const device_numbers near = positions();
  impel::set_current_device(1);
  device_numbers far = near;
  impel::set_current_device(0);
  far.resize(3 * length, 7);
  far.erase(far.begin(), far.begin() + length);
  CHECK(far.device() == 1);
  CHECK(impel::reduce(impel::device.on(impel::stream(1)), far.begin(), far.end()) == 14 * length);

  const impel::stream far_stream(1);
  const impel::device_vector<int, impel::pooled_allocator<int>> pooled(9, 1, impel::pooled_allocator<int>(far_stream));
  CHECK(pooled.device() == 1);

  impel::copy(near.begin(), near.end(), far.begin() + length);
  device_numbers back(far.begin() + length, far.end());
  CHECK(back.device() == 0);
  REQUIRE_SAME(back, positions());
}

TEST_CASE("each allocation fails in turn, with no leak and no changed input") {
  using row = std::array<int, 10>;  // wide, so that the sort has several steps
  const impel::stream stream;
  const numbers keys = numbers_below(1'000, 1);
  const auto fail_each = [&](const auto& policy) {
    for (std::int64_t spared = 0;; ++spared) {
      device_numbers device_keys = keys;
      impel::device_vector<row> rows(keys.size());
      impel::trim_scratch();
      const std::size_t live = impel::memory_stats().live_bytes;
      emulator::settings.first_failing_allocation =
          emulator::counters.allocations + emulator::counters.ordered_allocations + spared + 1;
      bool has_failed = false;
      try {
        impel::sort_by_key(policy, device_keys.begin(), device_keys.end(), rows.begin());
      } catch (const std::bad_alloc&) {
        has_failed = true;
      }
      emulator::settings.first_failing_allocation = INT64_MAX;
      stream.wait();
      CHECK(impel::memory_stats().live_bytes == live);
      if (!has_failed) return spared;
      REQUIRE_SAME(device_keys, keys);
    }
  };
  CHECK(fail_each(impel::device.on(stream)) > 0);
  CHECK(fail_each(impel::device_nosync.on(stream)) > 0);
}

TEST_CASE("idle scratch leaves the program its memory, with either kind of pool") {
  for (const bool driver_reclaims_pool : {false, true}) {
    const small_device device(driver_reclaims_pool);
    const impel::stream stream;
    const std::size_t most = 256 * mebibyte - 66 * mebibyte;
    for (std::size_t bytes = mebibyte; bytes < 200 * mebibyte; bytes += bytes / 2) {
      use_scratch(impel::device, bytes);
      REQUIRE(can_allocate(most));

      const std::int64_t waits = emulator::counters.waits;
      use_scratch(impel::device_nosync.on(stream), bytes);
      CHECK(emulator::counters.waits == waits);
      stream.wait();
      REQUIRE(can_allocate(most));

      impel::device_vector<char, impel::pooled_allocator<char>>(bytes, impel::no_init).clear();
      REQUIRE(can_allocate(most));
    }
    CHECK(impel::memory_stats().live_bytes == 0);
  }
}

TEST_CASE("large scratch is kept if the driver can reclaim it, or if the cap is raised") {
  for (const bool driver_reclaims_pool : {false, true}) {
    const small_device device(driver_reclaims_pool);
    if (!driver_reclaims_pool) impel::set_scratch_cap(128 * mebibyte);
    use_scratch(impel::device, 100 * mebibyte);
    const std::int64_t allocations = emulator::counters.allocations;
    use_scratch(impel::device, 100 * mebibyte);
    CHECK(emulator::counters.allocations == allocations);
    CHECK(impel::memory_stats().cached_bytes >= 100 * mebibyte);
    impel::trim_scratch();
    CHECK(impel::memory_stats().cached_bytes == 0);
  }
}

TEST_CASE("a vector that finds memory out empties the cache and the pool") {
  const small_device device(false);
  const impel::stream stream;
  impel::set_scratch_cap(128 * mebibyte);
  use_scratch(impel::device, 60 * mebibyte);
  use_scratch(impel::device_nosync.on(stream), 60 * mebibyte);
  stream.wait();
  CHECK(impel::device_vector<char>(220 * mebibyte, impel::no_init).size() == 220 * mebibyte);
}

TEST_CASE("a pooled vector can be freed when memory is out") {
  const std::size_t live = impel::memory_stats().live_bytes;
  {
    const impel::device_vector<char, impel::pooled_allocator<char>> pooled(mebibyte, impel::no_init);
    emulator::settings.first_failing_allocation = 0;
  }
  emulator::settings.first_failing_allocation = INT64_MAX;
  CHECK(impel::memory_stats().live_bytes == live);
}

TEST_CASE("growing scratch waits for no other stream") {
  for (const bool driver_reclaims_pool : {false, true}) {
    const small_device device(driver_reclaims_pool);
    const impel::stream busy;
    busy.then([] {});
    for (std::size_t bytes = mebibyte; bytes < 100 * mebibyte; bytes += bytes / 2) use_scratch(impel::device, bytes);
    CHECK(!busy.is_idle());
  }
}

TEST_CASE("work goes on after a reset") {
  for (std::uint64_t round = 0; round < 2; ++round) {
    {
      time_step step(length);
      step.load(round);
      step.queue(impel::device);
      CHECK(step.is_right());
    }
    emulator::runtime::instance().reset();
    CHECK(impel::memory_stats().cached_bytes == 0);
  }
}

TEST_SUITE_END;
