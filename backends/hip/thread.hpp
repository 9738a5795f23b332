// The operations of a single thread of any HIP kernel, also a user's own. seq/thread.hpp describes them.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "group.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::hip {

struct thread {
  template <class Word>
  static IMPEL_KERNEL_CODE Word load(const Word* word) {
    return platform::acquire<Word>(word);
  }
  template <class Word>
  static IMPEL_KERNEL_CODE void store(Word* word, type_identity_t<Word> value) {
    platform::store<Word>(word, value);
  }
  template <class Word>
  static IMPEL_KERNEL_CODE Word add(Word* word, type_identity_t<Word> n) {
    return group{}.add(word, n);
  }
  template <class Word>
  static IMPEL_KERNEL_CODE bool replace(Word* word, group::atomic_t<Word> expected, group::atomic_t<Word> desired) {
    return atomicCAS(reinterpret_cast<group::atomic_t<Word>*>(word), expected, desired) == expected;
  }
  static IMPEL_KERNEL_CODE void fence() { __threadfence(); }
  static IMPEL_KERNEL_CODE void store_for_host(std::uint64_t* word, std::uint64_t value) {
    store(word, value);
    __threadfence_system();
  }
  static IMPEL_KERNEL_CODE error_slot* errors_of_launch() { return launch_errors::read(); }
  static IMPEL_KERNEL_CODE void back_off(unsigned failures) { platform::sleep(gpu::back_off_nanoseconds(failures)); }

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
    platform::trap();
    __builtin_unreachable();
  }
};

}  // namespace detail::hip
IMPEL_NAMESPACE_END
