// What only a real CUDA device can show: graphs, busy streams, resets and faults. The last two end their context, and
// so come last.
#include <atomic>
#include <thread>

#include "support/sizes.hpp"
#include "support/time_step.hpp"

using namespace support;

namespace {

struct write_nowhere {
  int* nowhere;
  IMPEL_HOST_DEVICE int operator()(int i) const { return nowhere[i] = i; }
};

}  // namespace

TEST_SUITE_BEGIN("runtime");

TEST_CASE("a captured step replays 1,000 times on new data") {
  const impel::stream stream;
  const auto later = impel::device_nosync.on(stream);
  time_step step(20'000);
  const device_numbers data(10);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream.native_handle(), cudaStreamCaptureModeGlobal) == cudaSuccess);
  CHECK_THROWS_AS(impel::reduce(later, data.begin(), data.end()), std::logic_error);
  step.queue(later);
  REQUIRE(cudaStreamEndCapture(stream.native_handle(), &graph) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&ready, graph) == cudaSuccess);
  for (std::uint64_t seed = 0; seed < 1'000 / shrink(); ++seed) {
    step.load(seed);
    REQUIRE(cudaGraphLaunch(ready, stream.native_handle()) == cudaSuccess);
    stream.wait();
    REQUIRE(step.is_right());
  }
  cudaGraphExecDestroy(ready);
  cudaGraphDestroy(graph);
}

TEST_CASE("a blocking call returns while an unrelated stream is still busy") {
  const impel::stream busy;
  const impel::stream own;
  time_step step(length);
  step.load(1);
  step.queue(impel::device.on(own));  // loading a kernel, or growing the scratch, may wait for the whole device
  step.load(1);

  std::atomic<bool> has_returned{false};
  busy.then([&] {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (!has_returned && std::chrono::steady_clock::now() < limit) std::this_thread::yield();
  });
  step.queue(impel::device.on(own));
  CHECK(!busy.is_idle());
  has_returned = true;
  busy.wait();
  CHECK(step.is_right());
}

TEST_CASE("work goes on after out of memory, and after a reset") {
  for (int round = 0; round < 2; ++round) {
    {
      CHECK_THROWS_AS(impel::device_vector<char>(std::size_t{1} << 44), std::bad_alloc);
      const impel::stream stream;
      time_step step(length);
      step.load(1);
      step.queue(impel::device);
      CHECK(step.is_right());
      step.load(2);
      step.queue(impel::device_nosync.on(stream));
      stream.wait();
      CHECK(step.is_right());
    }
    REQUIRE(cudaDeviceReset() == cudaSuccess);
  }
}

TEST_CASE("a faulted kernel is system_error, also where the host polls for a result" * doctest::test_suite("faults")) {
  const impel::counting_iterator<int> first(0);
  CHECK_THROWS_AS(impel::transform_reduce(first, first + length, write_nowhere{nullptr}, 0, impel::plus<int>()),
                  impel::system_error);
}

TEST_SUITE_END;
