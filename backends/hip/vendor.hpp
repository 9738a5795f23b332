// HIP's host-side vocabulary, for its AMD and NVIDIA platforms. A plain C++ compiler gets all of it but `launch`.
#pragma once

#include "../base/scratch.hpp"
#include "runtime.hpp"
#if defined(__HIP__) || defined(__CUDACC__)
#include "group.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::hip {

struct vendor {
  using stream = hipStream_t;
  static constexpr bool orders_allocations = true;

  static stream default_stream() {
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
    return hipStreamPerThread;
#else
    return nullptr;
#endif
  }

  // HIP has no number that a reset changes, so a device must not be used again after hipDeviceReset.
  static std::uint64_t context(stream /*queue*/) { return static_cast<std::uint64_t>(current_device()) + 1; }
  static gpu::device_info describe(stream /*queue*/) { return describe_current_device(); }

  static void* allocate(stream /*queue*/, std::size_t bytes, memory_kind kind) {
    // Coherent, so that the host sees a kernel's result without a flush.
    constexpr unsigned pinned = hipHostMallocPortable | hipHostMallocCoherent;
    void* block = nullptr;
    switch (kind) {
      case memory_kind::pinned:
        return hip::unless_out_of_memory(hipHostMalloc(&block, bytes, pinned), block, "hipHostMalloc");
      case memory_kind::universal:
        return hip::unless_out_of_memory(hipMallocManaged(&block, bytes, hipMemAttachGlobal), block,
                                         "hipMallocManaged");
      default:
        return hip::unless_out_of_memory(hipMalloc(&block, bytes), block, "hipMalloc");
    }
  }

  static void release(stream /*queue*/, void* block, memory_kind kind) noexcept {
    static_cast<void>(hip::claim(kind == memory_kind::pinned ? hipHostFree(block) : hipFree(block)));
  }

  static void* allocate_ordered(stream queue, std::size_t bytes) {
    void* block = nullptr;
    const hipError_t status = hipMallocFromPoolAsync(&block, bytes, current_pool(), queue);
    return hip::unless_out_of_memory(status, block, "hipMallocFromPoolAsync");
  }

  static void release_ordered(stream queue, void* block) noexcept {
    static_cast<void>(hip::claim(hipFreeAsync(block, queue)));
  }

  static void copy(stream queue, void* to, const void* from, std::size_t bytes) {
    hip::check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, queue), "hipMemcpyAsync");
  }

  static void clear(stream queue, void* block, std::size_t bytes) {
    hip::check(hipMemsetAsync(block, 0, bytes, queue), "hipMemsetAsync");
  }

  static void wait(stream queue) { hip::check(hipStreamSynchronize(queue), "hipStreamSynchronize"); }

  static stream create_stream() {
    stream queue = nullptr;
    hip::check(hipStreamCreateWithFlags(&queue, hipStreamNonBlocking), "hipStreamCreateWithFlags");
    return queue;
  }

  static void destroy_stream(stream queue) noexcept { static_cast<void>(hip::claim(hipStreamDestroy(queue))); }

  static bool is_idle(stream queue) {
    const hipError_t status = hip::claim(hipStreamQuery(queue));
    if (status != hipErrorNotReady) hip::check(status, "hipStreamQuery");
    return status == hipSuccess;
  }

  static void follow(stream queue, stream leader) {
    hipEvent_t mark = nullptr;
    hip::check(hipEventCreateWithFlags(&mark, hipEventDisableTiming), "hipEventCreateWithFlags");
    hipError_t status = hipEventRecord(mark, leader);
    if (status == hipSuccess) status = hipStreamWaitEvent(queue, mark, 0);
    static_cast<void>(hip::claim(hipEventDestroy(mark)));
    hip::check(status, "hipStreamWaitEvent");
  }

#if defined(__HIP__) || defined(__CUDACC__)
  static constexpr bool compiles_kernels = true;

  /// AMD counts a grid's threads in 32 bits, so a larger grid goes in slices.
  template <class Kernel>
  static void launch(stream queue, index blocks, const Kernel& kernel, gpu::launch_order /*order*/) {
    constexpr index slice = index{UINT32_MAX} / Kernel::threads;
    const auto* entry = reinterpret_cast<const void*>(&run<Kernel>);
    for (index first = 0; first < blocks; first += slice) {
      const dim3 grid(static_cast<unsigned>(detail::smaller(blocks - first, slice)));
      void* arguments[] = {const_cast<Kernel*>(&kernel), &first};
      hip::check(hipLaunchKernel(entry, grid, dim3(Kernel::threads), arguments, 0, queue), "hipLaunchKernel");
    }
  }
#else
  static constexpr bool compiles_kernels = false;
#endif
};

}  // namespace detail::hip
IMPEL_NAMESPACE_END
