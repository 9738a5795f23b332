// The operations of a single thread (seq/thread.hpp) that CUDA and HIP spell alike.
// Under HIP, the runtime's header must come before this one.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "../base/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cuda {

struct thread_base {
  static IMPEL_KERNEL_CODE int rank_in_block() {
    return static_cast<int>((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
  }
  static IMPEL_KERNEL_CODE int block_size() { return static_cast<int>(blockDim.x * blockDim.y * blockDim.z); }
  static IMPEL_KERNEL_CODE std::uint64_t number() {
    return (std::uint64_t{blockIdx.z * gridDim.y + blockIdx.y} * gridDim.x + blockIdx.x) * 1024 + rank_in_block();
  }
  /// Returns a T in the shared memory of the calling block.
  template <class T>
  static IMPEL_KERNEL_CODE T& of_block() {
    __shared__ T shared;
    return shared;
  }

  static IMPEL_KERNEL_CODE void* allocate(std::size_t bytes) { return ::malloc(bytes); }
  static IMPEL_KERNEL_CODE void release(void* block) { ::free(block); }

  static IMPEL_KERNEL_CODE constexpr bool can_throw() { return false; }
};

}  // namespace detail::cuda
IMPEL_NAMESPACE_END
