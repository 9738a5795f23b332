// The device backend's own namespace, and on a GPU a stream as a user would make it.
#pragma once

#include <doctest/doctest.h>
#include <impel/execution_policy.hpp>

namespace support {

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA

namespace device_system = impel::cuda;

/// Not ordered with the default stream, so that work sent to the wrong one races.
struct user_stream {
  cudaStream_t handle = nullptr;

  user_stream() { REQUIRE(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking) == cudaSuccess); }
  user_stream(const user_stream&) = delete;
  ~user_stream() { cudaStreamDestroy(handle); }
  void wait() const { REQUIRE(cudaStreamSynchronize(handle) == cudaSuccess); }
};

#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_HIP

namespace device_system = impel::hip;

struct user_stream {
  hipStream_t handle = nullptr;

  user_stream() { REQUIRE(hipStreamCreateWithFlags(&handle, hipStreamNonBlocking) == hipSuccess); }
  user_stream(const user_stream&) = delete;
  ~user_stream() { static_cast<void>(hipStreamDestroy(handle)); }
  void wait() const { REQUIRE(hipStreamSynchronize(handle) == hipSuccess); }
};

#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_SYCL

namespace device_system = impel::sycl;

/// Out of order, as a queue is unless its owner asks otherwise.
struct user_stream {
  sycl::queue handle;

  void wait() { handle.wait_and_throw(); }
};

#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM

namespace device_system = impel::custom;

struct user_stream {
  impel::detail::custom::vendor::stream handle{1};

  void wait() const { impel::detail::custom::vendor::wait(handle); }
};

#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_OMP
namespace device_system = impel::omp;
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_TBB
namespace device_system = impel::tbb;
#else
namespace device_system = impel::cpp;
#endif

}  // namespace support
