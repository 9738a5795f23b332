// The device traits of a SYCL work-group (gpu/device_traits.hpp). A warp is a sub-group, whose size every kernel fixes.
#pragma once

#include <sycl/sycl.hpp>

#include "../gpu/device_traits.hpp"
#include "error_offset.hpp"

/// It may be 16, 32 or 64. Intel's, NVIDIA's and AMD's RDNA devices all offer 32; AMD's CDNA devices need 64.
#ifndef IMPEL_SYCL_SUB_GROUP_SIZE
#define IMPEL_SYCL_SUB_GROUP_SIZE 32
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::sycl {

class group : public gpu::group_defaults<group, IMPEL_SYCL_SUB_GROUP_SIZE> {
 public:
#ifdef __NVPTX__
  IMPEL_KERNEL_CODE void store_for_host(std::uint64_t* word, std::uint64_t value) const {
    relaxed<std::uint64_t, scope::system>(*word).store(value);
  }
  IMPEL_KERNEL_CODE void fence_for_host() const { ::sycl::atomic_fence(::sycl::memory_order::acq_rel, scope::system); }
#else
  static constexpr bool warps_may_diverge = false;  // Intel's CPU device would give wrong results.
#endif

  group(::sycl::nd_item<3> item, index first_block) : item_(item), first_block_(first_block) {}

  // SYCL does not promise that sub-groups have consecutive local ids, so the rank is made from the sub-group's own
  // numbers.
  IMPEL_KERNEL_CODE int lane() const { return static_cast<int>(item_.get_sub_group().get_local_linear_id()); }
  IMPEL_KERNEL_CODE int warp() const { return static_cast<int>(item_.get_sub_group().get_group_linear_id()); }
  IMPEL_KERNEL_CODE int rank() const { return warp() * width + lane(); }
  IMPEL_KERNEL_CODE index block() const { return first_block_ + static_cast<index>(item_.get_group(2)); }

  IMPEL_KERNEL_CODE void sync() const { ::sycl::group_barrier(item_.get_group()); }
  IMPEL_KERNEL_CODE void sync_warp() const { ::sycl::group_barrier(item_.get_sub_group()); }
  IMPEL_KERNEL_CODE void fence() const { ::sycl::atomic_fence(::sycl::memory_order::acq_rel, scope::device); }

  IMPEL_KERNEL_CODE std::uint32_t shuffle_word(std::uint32_t word, int lane) const {
    return ::sycl::select_from_group(item_.get_sub_group(), word, static_cast<unsigned>(lane) % width);
  }
  IMPEL_KERNEL_CODE mask ballot(bool vote) const {
    mask bits = 0;
    ::sycl::ext::oneapi::group_ballot(item_.get_sub_group(), vote).extract_bits(bits);
    return bits;
  }

  IMPEL_KERNEL_CODE std::uint32_t add_shared(std::uint32_t* word, std::uint32_t n) const {
    return relaxed<std::uint32_t, scope::work_group, space::local_space>(*word).fetch_add(n);
  }
  template <class Word>
  IMPEL_KERNEL_CODE void max_shared(Word* word, type_identity_t<Word> n) const {
    relaxed<Word, scope::work_group, space::local_space>(*word).fetch_max(n);
  }
  template <class Word>
  IMPEL_KERNEL_CODE Word add(Word* word, type_identity_t<Word> n) const {
    return relaxed<Word>(*word).fetch_add(n);
  }
  template <class Word>
  IMPEL_KERNEL_CODE void atomic_max(Word* word, type_identity_t<Word> n) const {
    relaxed<Word>(*word).fetch_max(n);
  }
  template <class Word>
  IMPEL_KERNEL_CODE Word load(const Word* word) const {
    return relaxed<Word>(*const_cast<Word*>(word)).load();
  }
  template <class Word>
  IMPEL_KERNEL_CODE void store(Word* word, type_identity_t<Word> value) const {
    relaxed<Word>(*word).store(value);
  }

 private:
  using scope = ::sycl::memory_scope;
  using space = ::sycl::access::address_space;
  template <class Word, scope Scope = scope::device, space Space = space::global_space>
  using relaxed = ::sycl::atomic_ref<Word, ::sycl::memory_order::relaxed, Scope, Space>;

  ::sycl::nd_item<3> item_;
  index first_block_;
};

/// Marks a kernel as device-copyable. Its bytes are copied, as in CUDA, so no iterator or functor needs its own trait.
template <class Kernel>
struct device_copyable {
  Kernel kernel;
};

template <class Storage>
IMPEL_KERNEL_CODE Storage& static_shared(::sycl::nd_item<3> item) {
  struct alignas(detail::max(alignof(Storage), 16)) local_memory {
    unsigned char bytes[sizeof(Storage)];
  };
  return *reinterpret_cast<Storage*>(
      ::sycl::ext::oneapi::group_local_memory_for_overwrite<local_memory>(item.get_group()).get());
}

struct alignas(gpu::dynamic_shared_alignment) dynamic_shared_unit {
  unsigned char bytes[gpu::dynamic_shared_alignment];
};

/// Every kernel runs through this. The width is a parameter so that files built for different widths share no kernel.
template <int Width, class Kernel>
struct entry_point {
  static constexpr bool has_dynamic_shared = gpu::has_dynamic_shared_v<Kernel>;

  device_copyable<Kernel> wrapped;
  index first_block;
  std::conditional_t<has_dynamic_shared, ::sycl::local_accessor<dynamic_shared_unit>, bool> dynamic_shared;

#ifdef __NVPTX__
  // These are CUDA's launch bounds, which limit a thread's registers. With a required size in their place, launches
  // fail. Only the largest GPUs hold 2,048 threads.
  static constexpr int resident_threads = __SYCL_CUDA_ARCH__ == 800 || __SYCL_CUDA_ARCH__ == 900 ? 2048 : 1024;
  [[intel::max_work_group_size(1, 1, Kernel::threads),
    intel::min_work_groups_per_cu(detail::clamp(Kernel::resident_blocks, 1, resident_threads / Kernel::threads))]]
#else
  [[sycl::reqd_work_group_size(1, 1, Kernel::threads)]]
#endif
  [[sycl::reqd_sub_group_size(Width)]]
  IMPEL_KERNEL_CODE void operator()(::sycl::nd_item<3> item) const {
    auto& shared = sycl::static_shared<typename Kernel::template storage<Width>>(item);
    if constexpr (has_dynamic_shared) {
      wrapped.kernel(group(item, first_block), shared, reinterpret_cast<unsigned char*>(&dynamic_shared[0]));
    } else {
      wrapped.kernel(group(item, first_block), shared);
    }
  }
};

/// Launches a kernel. This form of submission makes no event.
template <int Width, class Kernel>
void submit(::sycl::queue& queue, const gpu::block_range& blocks, const Kernel& kernel) {
  const auto range = error_offset::range_with(blocks.errors, static_cast<std::size_t>(blocks.count), Kernel::threads);
  ::sycl::ext::oneapi::experimental::submit(queue, [&](::sycl::handler& commands) {
    entry_point<Width, Kernel> entry{{kernel}, blocks.first, {}};
    if constexpr (gpu::has_dynamic_shared_v<Kernel>) {
      const std::size_t units = gpu::dynamic_shared_bytes(kernel) / sizeof(dynamic_shared_unit);
      entry.dynamic_shared = {detail::max<std::size_t>(units, 1), commands};
    }
    commands.parallel_for(range, entry);
  });
}

}  // namespace detail::sycl
IMPEL_NAMESPACE_END

template <class Kernel>
struct sycl::is_device_copyable<impel::detail::sycl::device_copyable<Kernel>> : std::true_type {};
