// CUDA's error codes as exceptions, and what is kept for each device.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <map>
#include <mutex>
#include <string>

#include "../base/errors.hpp"
#include "../gpu/vocabulary.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cuda {

class error_category : public std::error_category {
 public:
  const char* name() const noexcept override { return "cuda"; }
  std::string message(int code) const override {
    const auto error = static_cast<cudaError_t>(code);
    return std::string(cudaGetErrorName(error)) + ": " + cudaGetErrorString(error);
  }
};

inline const std::error_category& category() {
  static const auto* const instance = new error_category;
  return *instance;
}

/// A failure that is dealt with here must not resurface in the user's next check.
inline void forgive(cudaError_t error) noexcept {
  if (error != cudaSuccess) static_cast<void>(cudaGetLastError());
}

inline void check(cudaError_t error, const char* action) {
  cuda::forgive(error);
  if (error != cudaSuccess) throw system_error(error, category(), action);
}

/// False if memory is out. Any other failure throws.
inline bool allocated(cudaError_t error) {
  if (error != cudaErrorMemoryAllocation) cuda::check(error, "allocating memory");
  cuda::forgive(error);
  return error == cudaSuccess;
}

inline int current_device() {
  int device = 0;
  cuda::check(cudaGetDevice(&device), "finding the current device");
  return device;
}

/// Each context has a legacy stream of its own, and stream ids are never reused.
inline std::uint64_t current_context() {
  unsigned long long id = 0;
  cuda::check(cudaStreamGetId(cudaStreamLegacy, &id), "finding the current device");
  return id;
}

#ifdef __CUDA_ARCH_LIST__
constexpr int oldest_architecture = std::array{__CUDA_ARCH_LIST__}[0];
#else
constexpr int oldest_architecture = 600;
#endif

inline gpu::device_info describe_current_device() {
  cudaDeviceProp properties{};
  cuda::check(cudaGetDeviceProperties(&properties, current_device()), "describing the device");
  const bool is_old = properties.major < 6 || oldest_architecture < 600;
  unsigned flags = 0;
  cuda::check(cudaGetDeviceFlags(&flags), "describing the device");
  const bool may_spin = (flags & (cudaDeviceScheduleYield | cudaDeviceScheduleBlockingSync)) == 0;
  // Without concurrent access, the caller could not touch managed memory while a kernel is still ending.
  return {properties.multiProcessorCount, properties.totalGlobalMem,
          is_old ? gpu::progress::multi_launch : gpu::progress::single_pass,
          may_spin && properties.concurrentManagedAccess != 0};
}

inline void set_idle_limit(cudaMemPool_t pool, std::uint64_t bytes) {
  cuda::check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes), "limiting a memory pool");
}

/// A pool of our own for each context, so that its appetite is ours to set and the user's default pool is left alone.
inline cudaMemPool_t current_pool() {
  static std::mutex mutex;
  static auto* const pools = new std::map<std::uint64_t, cudaMemPool_t>;
  const std::uint64_t context = current_context();
  const std::lock_guard<std::mutex> lock(mutex);
  cudaMemPool_t& pool = (*pools)[context];
  if (pool == nullptr) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, current_device()};
    cuda::check(cudaMemPoolCreate(&pool, &properties), "creating a memory pool");
    cuda::set_idle_limit(pool, gpu::scratch_cap(describe_current_device()));
  }
  return pool;
}

}  // namespace detail::cuda
IMPEL_NAMESPACE_END
