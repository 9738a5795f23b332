// The device traits of a CUDA thread block (gpu/device_traits.hpp), and the entry point through which every kernel
// runs.
#pragma once

#include "../gpu/device_traits.hpp"
#include "dynamic_shared.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cuda {

struct group : gpu::group_defaults<group, 32> {
  static constexpr unsigned all_lanes = 0xffffffff;
  unsigned first_block = 0;

  IMPEL_KERNEL_CODE int rank() const { return static_cast<int>(threadIdx.x); }
  IMPEL_KERNEL_CODE index block() const { return first_block + blockIdx.x; }
  IMPEL_KERNEL_CODE void sync() const { __syncthreads(); }
  IMPEL_KERNEL_CODE void sync_warp() const { __syncwarp(); }
  IMPEL_KERNEL_CODE std::uint32_t shuffle_word(std::uint32_t word, int lane) const {
    return __shfl_sync(all_lanes, word, lane);
  }
  IMPEL_KERNEL_CODE mask ballot(bool vote) const { return __ballot_sync(all_lanes, vote); }

  /// This is in PTX because nvcc takes six instructions for each bit of the portable version, where three are enough.
  /// The hardware's match.any is slower still, since its time grows with the number of distinct values.
  template <int Bits>
  IMPEL_KERNEL_CODE mask match(std::uint32_t digit) const {
    mask alike[Bits + 1];
    // ptxas would move seven bits into predicates at once, which is all there are, and can then fail for lack of one.
    const std::uint32_t nibbles[] = {digit, opaque(digit >> 4)};
    static_assert(Bits <= 8);
    IMPEL_UNROLL
    for (int bit = 0; bit < Bits; ++bit) {
      // The complement is computed as a multiply-add by -1, because ranking keeps the logic unit busy. gridDim.y is 1,
      // so the last operand is a -1 that the compiler cannot fold back into a logical not.
      asm volatile(
          "{ .reg .pred set;\n"
          "  setp.ne.u32 set, %1, 0;\n"
          "  vote.sync.ballot.b32 %0, set, 0xffffffff;\n"
          "  @!set mad.lo.u32 %0, %0, %2, %2; }"
          : "=&r"(alike[bit])
          : "r"(nibbles[bit / 4] & 1U << bit % 4), "r"(0U - gridDim.y));
    }
    alike[Bits] = all_lanes;
    mask peers = alike[0];
    IMPEL_UNROLL
    for (int bit = 1; bit < Bits; bit += 2) {
      asm("lop3.b32 %0, %0, %1, %2, 0x80;" : "+r"(peers) : "r"(alike[bit]), "r"(alike[bit + 1]));
    }
    return peers;
  }

  static IMPEL_KERNEL_CODE std::uint32_t opaque(std::uint32_t value) {
    asm volatile("" : "+r"(value));
    return value;
  }

  template <class T>
  static IMPEL_KERNEL_CODE T* in_global_memory(T* pointer) {
    // With a pointer to a struct of bytes here, nvcc 13.0 generates invalid code and stops.
    void* address = const_cast<std::remove_const_t<T>*>(pointer);
    asm("" : "+l"(address));
    __builtin_assume(__isGlobal(address));
    return static_cast<T*>(address);
  }

  static IMPEL_KERNEL_CODE int popcount(std::uint32_t bits) { return __popc(bits); }
  static IMPEL_KERNEL_CODE int popcount(std::uint64_t bits) { return __popcll(bits); }
  static IMPEL_KERNEL_CODE int highest_bit(std::uint32_t bits) { return 31 - __clz(static_cast<int>(bits)); }
  static IMPEL_KERNEL_CODE int highest_bit(std::uint64_t bits) { return 63 - __clzll(static_cast<long long>(bits)); }

  IMPEL_KERNEL_CODE std::uint32_t add_shared(std::uint32_t* word, std::uint32_t n) const { return atomicAdd(word, n); }
  template <class Word>
  IMPEL_KERNEL_CODE Word add(Word* word, type_identity_t<Word> n) const {
    return atomicAdd(native(word), n);
  }
  template <class Word>
  IMPEL_KERNEL_CODE void atomic_max(Word* word, type_identity_t<Word> n) const {
    atomicMax(native(word), n);
  }

  // Before sm_70, PTX spells a relaxed access `volatile`.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define IMPEL_DETAIL_RELAXED ".volatile.global"
  IMPEL_KERNEL_CODE void fence() const { __threadfence(); }
#else
#define IMPEL_DETAIL_RELAXED ".relaxed.gpu.global"
  IMPEL_KERNEL_CODE void fence() const { asm volatile("fence.acq_rel.gpu;" ::: "memory"); }
#endif
  IMPEL_KERNEL_CODE std::uint32_t load(const std::uint32_t* word) const {
    std::uint32_t value;
    asm volatile("ld" IMPEL_DETAIL_RELAXED ".u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
    return value;
  }
  IMPEL_KERNEL_CODE std::uint64_t load(const std::uint64_t* word) const {
    std::uint64_t value;
    asm volatile("ld" IMPEL_DETAIL_RELAXED ".u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    return value;
  }
  IMPEL_KERNEL_CODE void store(std::uint32_t* word, std::uint32_t value) const {
    asm volatile("st" IMPEL_DETAIL_RELAXED ".u32 [%0], %1;" ::"l"(word), "r"(value) : "memory");
  }
  IMPEL_KERNEL_CODE void store(std::uint64_t* word, std::uint64_t value) const {
    asm volatile("st" IMPEL_DETAIL_RELAXED ".u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
  }
#undef IMPEL_DETAIL_RELAXED
  IMPEL_KERNEL_CODE void store_for_host(std::uint64_t* word, std::uint64_t value) const {
    asm volatile("st.volatile.global.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
  }
  IMPEL_KERNEL_CODE void fence_for_host() const { __threadfence_system(); }

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  using group_defaults::warp_max;
  IMPEL_KERNEL_CODE std::uint32_t warp_max(std::uint32_t value) const { return __reduce_max_sync(all_lanes, value); }
  IMPEL_KERNEL_CODE std::uint32_t warp_sum(std::uint32_t value) const { return __reduce_add_sync(all_lanes, value); }
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  /// A single bulk instruction prefetches a whole tile into L2.
  IMPEL_KERNEL_CODE void prefetch(const void* first, int bytes) const {
    const auto start = (reinterpret_cast<std::uint64_t>(first) + 15) & ~std::uint64_t{15};
    const auto end = (reinterpret_cast<std::uint64_t>(first) + bytes) & ~std::uint64_t{15};
    if (start >= end) return;
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(start), "r"(static_cast<unsigned>(end - start)));
  }
#endif

  /// The type that CUDA's atomic functions take.
  static IMPEL_KERNEL_CODE unsigned* native(std::uint32_t* word) { return word; }
  static IMPEL_KERNEL_CODE unsigned long long* native(std::uint64_t* word) {
    return reinterpret_cast<unsigned long long*>(word);
  }
};

/// The kernel's resident blocks, limited to the threads that a multiprocessor of this architecture can hold.
template <class Kernel>
inline constexpr int resident_blocks_v =
#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000)
    detail::min(Kernel::resident_blocks, 2048 / Kernel::threads);
#else
    detail::min(Kernel::resident_blocks, 1024 / Kernel::threads);
#endif

// The symbol is hidden because two shared libraries may each link a CUDA runtime, and each must launch its own copy.
#ifdef __NVCC__
#pragma nv_diag_suppress 1407  // A kernel with a file-local functor is hidden already.
#endif
template <class Kernel>
__global__ __attribute__((visibility("hidden"))) __launch_bounds__(Kernel::threads, resident_blocks_v<Kernel>) void run(
    const Kernel kernel, const unsigned first_block, error_slot* const errors) {
  using storage = typename Kernel::template storage<group::width>;
  alignas(16) alignas(storage) __shared__ unsigned char shared[sizeof(storage)];
  const unsigned rank = threadIdx.x;
  __builtin_assume(rank < Kernel::threads);
  if (errors != nullptr) {
    if (rank == 0) dynamic_shared::write_record(errors);
    __syncthreads();
  }
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  // Programmatic dependent launch: wait for the previous kernel's results, and then let the next kernel be scheduled.
  asm volatile("griddepcontrol.wait;" ::: "memory");
  constexpr unsigned last_blocks = gpu::signalling_blocks_v<Kernel>;  // The others signal by ending.
  if (last_blocks == 0 || blockIdx.x + last_blocks >= gridDim.x) asm volatile("griddepcontrol.launch_dependents;");
#endif
  if constexpr (gpu::has_dynamic_shared_v<Kernel>) {
    kernel(group{{}, first_block}, *reinterpret_cast<storage*>(shared), dynamic_shared::memory());
  } else {
    kernel(group{{}, first_block}, *reinterpret_cast<storage*>(shared));
  }
}

}  // namespace detail::cuda
IMPEL_NAMESPACE_END
