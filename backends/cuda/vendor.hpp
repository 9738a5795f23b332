// CUDA's host-side vocabulary. A plain C++ compiler gets all of it but `launch`.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <string>

#include "../base/scratch.hpp"
#include "../gpu/vocabulary.hpp"
#ifdef __CUDACC__
#include "group.hpp"
#endif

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

inline void check(cudaError_t error, const char* action) {
  if (error == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // reported here, so it must not resurface in the user's next check
  throw system_error(error, category(), action);
}

struct vendor {
  using stream = cudaStream_t;
  static constexpr bool orders_allocations = true;

  static stream default_stream() {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    return cudaStreamPerThread;
#else
    return cudaStreamLegacy;
#endif
  }

  // Each context has a legacy stream of its own, and stream ids are never reused.
  static std::uint64_t context(stream /*queue*/) {
    unsigned long long id = 0;
    check(cudaStreamGetId(cudaStreamLegacy, &id), "finding the current device");
    return id;
  }

  static gpu::device_info describe(stream /*queue*/) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, current_device()), "describing the device");
    const bool is_old = properties.major < 6 || oldest_architecture < 600;
    unsigned flags = 0;
    check(cudaGetDeviceFlags(&flags), "describing the device");
    const bool may_spin = (flags & (cudaDeviceScheduleYield | cudaDeviceScheduleBlockingSync)) == 0;
    // Without concurrent access, the caller could not touch managed memory while a kernel is still ending.
    return {properties.multiProcessorCount, properties.totalGlobalMem,
            is_old ? gpu::progress::multi_launch : gpu::progress::single_pass,
            may_spin && properties.concurrentManagedAccess != 0};
  }

  static void* allocate(stream /*queue*/, std::size_t bytes, memory_kind kind) {
    void* block = nullptr;
    const cudaError_t error = kind == memory_kind::device      ? cudaMalloc(&block, bytes)
                              : kind == memory_kind::universal ? cudaMallocManaged(&block, bytes, cudaMemAttachGlobal)
                                                               : cudaHostAlloc(&block, bytes, cudaHostAllocPortable);
    return allocated(error) ? block : nullptr;
  }

  static void release(stream /*queue*/, void* block, memory_kind kind) noexcept {
    forgive(kind == memory_kind::pinned ? cudaFreeHost(block) : cudaFree(block));
  }

  static void* allocate_ordered(stream queue, std::size_t bytes) {
    void* block = nullptr;
    return allocated(cudaMallocFromPoolAsync(&block, bytes, pool(), queue)) ? block : nullptr;
  }

  static void release_ordered(stream queue, void* block) noexcept { forgive(cudaFreeAsync(block, queue)); }

  static void copy(stream queue, void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, queue), "copying memory");
  }

  static void clear(stream queue, void* block, std::size_t bytes) {
    check(cudaMemsetAsync(block, 0, bytes, queue), "clearing memory");
  }

  static void wait(stream queue) { check(cudaStreamSynchronize(queue), "waiting for the device"); }

  static stream create_stream() {
    stream queue = nullptr;
    check(cudaStreamCreateWithFlags(&queue, cudaStreamNonBlocking), "creating a stream");
    return queue;
  }

  static void destroy_stream(stream queue) noexcept { forgive(cudaStreamDestroy(queue)); }

  static bool is_idle(stream queue) {
    const cudaError_t status = cudaStreamQuery(queue);
    if (status != cudaErrorNotReady) check(status, "asking a stream for its progress");
    return status == cudaSuccess;
  }

  static void follow(stream queue, stream leader) {
    cudaEvent_t mark = nullptr;
    check(cudaEventCreateWithFlags(&mark, cudaEventDisableTiming), "ordering two streams");
    cudaError_t status = cudaEventRecord(mark, leader);
    if (status == cudaSuccess) status = cudaStreamWaitEvent(queue, mark, 0);
    forgive(cudaEventDestroy(mark));
    check(status, "ordering two streams");
  }

#ifdef __CUDACC__
  static constexpr bool compiles_kernels = true;

  template <class Kernel>
  static void launch(stream queue, index blocks, const Kernel& kernel, gpu::launch_order order) {
    const auto* entry = reinterpret_cast<const void*>(&run<Kernel>);
    cudaLaunchAttribute overlap{};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(static_cast<unsigned>(blocks));
    config.blockDim = dim3(Kernel::threads);
    config.stream = queue;
    config.attrs = &overlap;
    config.numAttrs = order == gpu::launch_order::follows_ours && waits_for_predecessor<Kernel>(entry) ? 1 : 0;
    void* argument = const_cast<Kernel*>(&kernel);
    check(cudaLaunchKernelExC(&config, entry, &argument), "launching a kernel");
  }
#else
  static constexpr bool compiles_kernels = false;
#endif

 private:
#ifdef __CUDA_ARCH_LIST__
  static constexpr int oldest_architecture = std::array{__CUDA_ARCH_LIST__}[0];
#else
  static constexpr int oldest_architecture = 600;
#endif

  static int current_device() {
    int device = 0;
    check(cudaGetDevice(&device), "finding the current device");
    return device;
  }

  static bool allocated(cudaError_t error) {
    if (error != cudaErrorMemoryAllocation) check(error, "allocating memory");
    forgive(error);
    return error == cudaSuccess;
  }

  static void forgive(cudaError_t error) noexcept {
    if (error != cudaSuccess) static_cast<void>(cudaGetLastError());
  }

  /// A pool of our own for each device, so that its appetite is ours to set and the user's default pool is left alone.
  static cudaMemPool_t pool() {
    static std::mutex mutex;
    static auto* const pools = new std::map<int, cudaMemPool_t>;
    const int device = current_device();
    const std::lock_guard<std::mutex> lock(mutex);
    cudaMemPool_t& pool = (*pools)[device];
    if (pool == nullptr) {
      cudaMemPoolProps properties{};
      properties.allocType = cudaMemAllocationTypePinned;
      properties.location = {cudaMemLocationTypeDevice, device};
      check(cudaMemPoolCreate(&pool, &properties), "creating a memory pool");
      std::uint64_t kept = gpu::scratch_cap(describe(nullptr));
      check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept), "creating a memory pool");
    }
    return pool;
  }

  /// Overlap is safe only if the image that this device runs was compiled for sm_90 or later, and so has the wait.
  template <class Kernel>
  static bool waits_for_predecessor(const void* entry) {
    if (oldest_architecture >= 900) return true;
    static std::array<std::atomic<int>, 64> versions{};
    const auto device = static_cast<std::size_t>(current_device());
    if (device >= versions.size()) return false;
    if (versions[device] == 0) {
      cudaFuncAttributes attributes{};
      check(cudaFuncGetAttributes(&attributes, entry), "launching a kernel");
      versions[device] = attributes.ptxVersion;
    }
    return versions[device] >= 90;
  }
};

}  // namespace detail::cuda
IMPEL_NAMESPACE_END
