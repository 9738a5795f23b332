// The operations of a single thread of any CUDA kernel, also a user's own. seq/thread.hpp describes them.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "../gpu/block/back_off.hpp"
#include "group.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cuda {

struct thread {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  static IMPEL_KERNEL_CODE std::uint32_t load(const std::uint32_t* word) {
    std::uint32_t value;
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
    return value;
  }
  static IMPEL_KERNEL_CODE std::uint64_t load(const std::uint64_t* word) {
    std::uint64_t value;
    asm volatile("ld.acquire.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    return value;
  }
  static IMPEL_KERNEL_CODE void back_off(unsigned failures) {
    if (const unsigned pause = gpu::back_off_nanoseconds(failures)) __nanosleep(pause);
  }
#else
  template <class Word>
  static IMPEL_KERNEL_CODE Word load(const Word* word) {
    const Word value = group{}.load(word);
    fence();
    return value;
  }
  static IMPEL_KERNEL_CODE void back_off(unsigned failures) { gpu::spin_for(gpu::back_off_nanoseconds(failures)); }
#endif

  template <class Word>
  static IMPEL_KERNEL_CODE void store(Word* word, type_identity_t<Word> value) {
    group{}.store(word, value);
  }
  template <class Word>
  static IMPEL_KERNEL_CODE Word add(Word* word, type_identity_t<Word> n) {
    return group{}.add(word, n);
  }
  template <class Word>
  static IMPEL_KERNEL_CODE bool replace(Word* word, type_identity_t<Word> expected, type_identity_t<Word> desired) {
    return atomicCAS(group::native(word), expected, desired) == expected;
  }
  static IMPEL_KERNEL_CODE void fence() { group{}.fence(); }
  static IMPEL_KERNEL_CODE void store_for_host(std::uint64_t* word, std::uint64_t value) {
    group{}.store_for_host(word, value);
    __threadfence_system();
  }
  static IMPEL_KERNEL_CODE error_slot* errors_of_launch() { return launch_errors::read(); }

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
  template <class Exception>
  [[noreturn]] static IMPEL_KERNEL_CODE void fail(const char* cause) {
    ::printf("%s\n", cause);
    __trap();
    __builtin_unreachable();
  }
};

}  // namespace detail::cuda
IMPEL_NAMESPACE_END
