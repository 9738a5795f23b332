// What only a real CUDA device can show: graphs, busy streams, resets and faults. The last two end their context, and
// so come last.
#include <impel/impel.hpp>

#include <atomic>
#include <thread>

#include "support/sizes.hpp"
#include "support/time_step.hpp"

using namespace support;

namespace {

struct write_nowhere {
  int* discard;
  IMPEL_HOST_DEVICE int operator()(int i) const { return discard[i] = i; }
};

struct store_and_count {
  int* out;
  int value;
  IMPEL_HOST_DEVICE int operator()(int i) const {
    out[i] = value;
    return 1;
  }
};

/// Holds up a stream until it is destroyed, or for 20 seconds.
class busy_stream {
 public:
  busy_stream() {
    stream_.then([this] {
      const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(20);
      while (!is_released_ && std::chrono::steady_clock::now() < limit) std::this_thread::yield();
    });
  }
  busy_stream(const busy_stream&) = delete;
  ~busy_stream() { is_released_ = true; }

  bool is_busy() const { return !stream_.is_idle(); }

 private:
  std::atomic<bool> is_released_{false};
  impel::stream stream_;
};

std::size_t free_device_bytes() {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  REQUIRE(cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess);
  return free_bytes;
}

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

TEST_CASE("calls on one stream leave another stream's capture alone") {
  using pooled = impel::device_vector<int, impel::pooled_allocator<int>>;
  const impel::stream own;
  const auto work = [&](std::size_t n) {
    pooled data(n, 1, impel::pooled_allocator<int>(own));
    impel::inclusive_scan(impel::device_nosync.on(own), data.begin(), data.end(), data.begin(), impel::bit_xor<int>());
    impel::sort(impel::device.on(own), data.begin(), data.end());
    CHECK(impel::reduce(impel::device.on(own), data.begin(), data.end()) == n / 2);
    pooled(n, impel::no_init).clear();
    impel::device_vector<int>(n, impel::no_init).clear();
    own.wait();
    CHECK(impel::memory_stats().cached_bytes > 0);
    impel::trim_scratch();
  };
  for (const unsigned flags : {cudaStreamDefault, cudaStreamNonBlocking}) {
    cudaStream_t captured = nullptr;
    cudaGraph_t graph = nullptr;
    REQUIRE(cudaStreamCreateWithFlags(&captured, flags) == cudaSuccess);
    REQUIRE(cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal) == cudaSuccess);
    work(1'000'000);
    std::thread(work, 10'000'000).join();
    REQUIRE(cudaStreamEndCapture(captured, &graph) == cudaSuccess);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(captured);
  }
}

TEST_CASE("a blocking call returns while an unrelated stream is still busy, though its scratch grows") {
  const impel::stream own;
  device_numbers keys(40'000'000);
  const auto sort_ever_more = [&] {
    for (std::size_t n = 100'000; n < keys.size(); n += n / 2) {
      impel::sort(impel::device.on(own), keys.data(), keys.data() + n);
    }
  };
  sort_ever_more();  // loading a kernel may wait for the whole device
  impel::trim_scratch();
  const busy_stream other;
  sort_ever_more();
  CHECK(other.is_busy());
}

TEST_CASE("what a functor stores is visible when a reduction returns") {
  constexpr int n = 200'000;
  int* out = nullptr;
  REQUIRE(cudaMallocHost(&out, n * sizeof(int)) == cudaSuccess);
  const impel::counting_iterator<int> first(0);
  int stale_calls = 0;
  for (int round = 1; round <= static_cast<int>(1'000 / shrink()); ++round) {
    impel::transform_reduce(first, first + n, store_and_count{out, round}, 0, impel::plus<int>());
    bool is_stale = false;
    for (int i = n - 1; i >= 0; i -= 32) is_stale |= static_cast<volatile int*>(out)[i] != round;
    stale_calls += is_stale ? 1 : 0;
  }
  CHECK(stale_calls == 0);
  cudaFreeHost(out);
}

// Other processes on the device change what is free, so this takes all but a margin of what is free just now.
TEST_CASE("the program's own cudaMalloc gets the memory of a finished sort" * doctest::test_suite("whole device")) {
  const std::size_t sorted_bytes = free_device_bytes() / 16;
  {
    device_numbers keys(sorted_bytes / sizeof(int));
    impel::sort(keys.begin(), keys.end());
  }
  const std::size_t cached = impel::memory_stats().cached_bytes;
  CHECK(cached >= sorted_bytes);
  void* block = nullptr;
  CHECK(cudaMalloc(&block, free_device_bytes() + cached - sorted_bytes / 4) == cudaSuccess);
  cudaFree(block);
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
