// The back-off from forks that stall (backends/cpu/runtime/stall_backoff.hpp). The stalls here are reported, not timed.
#include <impel/copy.hpp>
#include <impel/execution_policy.hpp>
#include <impel/scan.hpp>
#include <impel/sort.hpp>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>
#include <vector>

#include "support/device_system.hpp"
#include "support/random.hpp"

namespace {

namespace cpu = impel::detail::cpu;

constexpr cpu::ticks stall = 5'000 * cpu::microsecond;

/// A time so late that a back-off which starts then outlasts the test.
cpu::ticks far_future() { return cpu::read_clock() + 1'000'000 * stall; }

/// Reports consecutive stalls that add up to `milliseconds`.
void report_stalls(cpu::stall_backoff& backoff, int milliseconds, cpu::ticks now) {
  for (int lost = 0; lost < milliseconds; lost += 5) backoff.record(stall, now);
}

void start_backing_off() { report_stalls(cpu::this_thread_backoff, 100, far_future()); }

}  // namespace

TEST_SUITE_BEGIN("stall back-off");

TEST_CASE("it starts only after a long series of stalls, and ends with time") {
  cpu::stall_backoff backoff;
  report_stalls(backoff, 95, far_future());
  backoff.record(0, far_future());
  report_stalls(backoff, 95, far_future());
  CHECK(backoff.expected_stall() == 0);
  backoff.record(stall, far_future());
  CHECK(backoff.expected_stall() == stall);

  cpu::stall_backoff expired;
  report_stalls(expired, 100, cpu::read_clock() - 1'000 * stall);
  CHECK(expired.expected_stall() == 0);
}

TEST_CASE("work that outlasts a stall is forked after its first task, and each task runs once") {
  static int forks = 0;
  const auto executor = [](int tasks, cpu::task_function f) {
    ++forks;
    for (int task = 0; task < tasks; ++task) f.call(f.context, task);
  };
  const cpu::worker_pool pool = cpu::worker_pool({}, 4, executor).with_backoff();
  for (const int tasks : {3, 4, 5, 40}) {
    std::vector<int> runs(static_cast<std::size_t>(tasks));
    const auto task = [&](impel::detail::index number) {
      ++runs[static_cast<std::size_t>(number)];
      for (const cpu::ticks start = cpu::read_clock(); number == 0 && cpu::read_clock() - start < stall;) {
        CHECK_EQ(forks, 0);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      }
    };
    forks = 0;
    start_backing_off();
    pool.run(tasks, task);
    CHECK(std::exchange(forks, 0) == 1);
    pool.run_dynamic(tasks, [&](int /*worker*/, impel::detail::index number) { task(number); });
    CHECK(forks == 1);
    CHECK(runs == std::vector<int>(runs.size(), 2));
  }
}

TEST_CASE("algorithms give the same results while backing off") {
  support::generator random(31);
  const auto input =
      support::tabulated(300'007, [&](std::size_t /*i*/) { return static_cast<std::uint32_t>(random()); });
  const std::uint32_t* const first = input.data();
  const std::uint32_t* const last = first + input.size();
  const auto is_odd = [](std::uint32_t key) { return key % 2 != 0; };
  std::vector<std::uint32_t> actual(input.size());
  std::vector<std::uint32_t> expected(input.size());

  start_backing_off();
  impel::copy_if(impel::device, first, last, actual.data(), is_odd);
  std::copy_if(first, last, expected.data(), is_odd);
  CHECK((actual == expected));

  impel::inclusive_scan(impel::device, first, last, actual.data());
  std::partial_sum(first, last, expected.data());
  CHECK((actual == expected));

  impel::sort(impel::device, actual.data(), actual.data() + actual.size());
  std::sort(expected.begin(), expected.end());
  CHECK((actual == expected));
  cpu::this_thread_backoff = {};
}

TEST_SUITE_END;
