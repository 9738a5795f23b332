/// \file
/// Device memory from which the containers of impel::local grow, far faster than from a kernel's malloc.
///
/// Blocks are a power of two from 64 bytes to 4 KiB, and whole multiples of 4 KiB beyond. A growing container holds two
/// at once, so allow three times the bytes that threads hold at one time.
///
/// When a container cannot grow in a GPU's kernel, it keeps what fits and stays safe to use. Then std::bad_alloc is
/// thrown by the blocking call that ran the kernel, or by the next wait for the stream that it was queued on. After a
/// kernel of your own, call throw_if_exhausted(). On a CPU the container throws at once.
///
/// ```cpp
/// impel::heap heap(1 << 20);
/// auto memory = heap.view();
/// impel::device_vector<int> divisors(3);
/// impel::tabulate(divisors.begin(), divisors.end(), [=] IMPEL_HOST_DEVICE(int i) {
///   impel::local::vector<int> found(memory);
///   for (int d = 1; d <= 720 + i; ++d)
///     if ((720 + i) % d == 0) found.push_back(d);
///   return static_cast<int>(found.size());
/// });
/// for (int n : divisors) std::cout << n << ' ';  // Prints: 30 4 6
/// ```
#pragma once

#include "detail/memory/bitmap_heap.hpp"
#include "detail/primitives/runtime.hpp"
#include "devices.hpp"

IMPEL_NAMESPACE_BEGIN

/// A trivially copyable handle for kernels. By default it stands for malloc.
class heap_view {
 public:
  heap_view() = default;

  IMPEL_INLINE friend bool operator==(heap_view left, heap_view right) { return left.state_ == right.state_; }
  IMPEL_INLINE friend bool operator!=(heap_view left, heap_view right) { return left.state_ != right.state_; }

  /// The number of bytes that a request of this size really gets.
  IMPEL_INLINE std::size_t block_bytes(std::size_t bytes) const {
    return state_ == nullptr ? bytes : detail::bitmap_heap::block_bytes(bytes);
  }

  /// Returns a block that is aligned to 16 bytes, or null if the heap is exhausted.
  IMPEL_INLINE void* allocate(std::size_t bytes) const {
    return state_ == nullptr ? detail::this_thread::allocate(bytes) : state_->allocate(block_bytes(bytes));
  }

  IMPEL_INLINE void deallocate(void* block, std::size_t bytes) const {
    state_ == nullptr ? detail::this_thread::release(block) : state_->release(block, block_bytes(bytes));
  }

  /// Throws bad_alloc, or records it for the host. A kernel with no heap prints the cause and traps.
  IMPEL_HOST_DEVICE void report_exhaustion(std::size_t bytes) const {
    using error = system::detail::bad_alloc;
    if (state_ == nullptr) {
      detail::this_thread::fail<error>(
          "impel: malloc has no room for a local container. Raise its limit, or give the container an impel::heap");
    } else if (detail::this_thread::can_throw()) {
      detail::this_thread::fail<error>("an impel::heap had no room for a local container");
    } else {
      detail::error_slot* const of_launch = detail::this_thread::errors_of_launch();
      detail::error_slot& errors = of_launch != nullptr ? *of_launch : *state_->own_errors;
      detail::this_thread::store_for_host(&errors.heap_number, state_->number);
      detail::this_thread::store_for_host(&errors.refused_bytes, detail::max<std::uint64_t>(bytes, 1));
    }
  }

 private:
  friend class heap;
  explicit heap_view(const detail::bitmap_heap* state) : state_(state) {}

  const detail::bitmap_heap* state_ = nullptr;
};

/// Owns the memory of a heap. It must outlive the work that uses it.
class heap {
 public:
  explicit heap(std::size_t bytes)
      : page_count_(pages_for(bytes)),
        block_(take(pages_offset() + page_count_ * bitmap::page_bytes, detail::memory_kind::device)),
        own_errors_(take(sizeof(detail::error_slot), detail::memory_kind::pinned)) {
    char* const first = static_cast<char*>(block_.data());
    const bitmap state{reinterpret_cast<std::uint64_t*>(first + bitmap_offset), first + pages_offset(), page_count_,
                       number_, ::new (own_errors_.data()) detail::error_slot};
    std::vector<char> image(pages_offset());
    std::memcpy(image.data(), &state, sizeof(state));
    backend{}.copy_bytes(first, image.data(), image.size());
    ++detail::gpu::live_heaps;
  }
  heap(const heap&) = delete;
  heap& operator=(const heap&) = delete;

  /// A destructor cannot throw, so it prints any exhaustion that no later wait could report.
  ~heap() {
    block_ = {};  // freeing waits for the kernels that may still report an error
    --detail::gpu::live_heaps;
    try {
      throw_if_refused([&](auto& reports) { return reports.take_orphaned_failure(number_); });
    } catch (const std::bad_alloc&) {
      detail::print_unreported(std::current_exception());
    } catch (const system_error&) {  // ignored: the next call reports a lost device
    }
  }

  heap_view view() const { return heap_view(static_cast<const bitmap*>(block_.data())); }
  std::size_t capacity() const { return page_count_ * bitmap::page_bytes; }

  /// Call this after a kernel of your own, and after queued calls that you have waited for without impel.
  void throw_if_exhausted() const {
    throw_if_refused([&](auto& reports) { return reports.take_heap_failure(number_); });
  }

 private:
  using backend = detail::backend_t<detail::device_t>;
  using bitmap = detail::bitmap_heap;
  static constexpr std::size_t bitmap_offset = 256;

  static std::size_t pages_for(std::size_t bytes) {
    if (bytes > PTRDIFF_MAX / 2) detail::throw_out_of_memory(bytes);
    return detail::divide_up(bytes, bitmap::page_bytes);
  }

  static detail::scratch_block take(std::size_t bytes, detail::memory_kind kind) {
    const auto release_device = [](void* /*owner*/, void* block, std::size_t /*bytes*/) {
      backend{}.deallocate(block, detail::memory_kind::device);
    };
    const auto release_pinned = [](void* /*owner*/, void* block, std::size_t /*bytes*/) {
      backend{}.deallocate(block, detail::memory_kind::pinned);
    };
    return {backend{}.allocate(bytes, kind), bytes, nullptr,
            kind == detail::memory_kind::device ? +release_device : +release_pinned};
  }

  std::size_t pages_offset() const {
    return bitmap_offset + detail::round_up(page_count_ * sizeof(std::uint64_t), 256);
  }
  detail::error_slot& own_errors() const { return *static_cast<detail::error_slot*>(own_errors_.data()); }

  /// Throws if a failed request is recorded in the heap's own error slot, or in one that `take` finds among the
  /// device's.
  template <class Take, class Vendor = detail::device_vendor>
  void throw_if_refused([[maybe_unused]] const Take& take) const {
    std::uint64_t bytes = std::exchange(own_errors().refused_bytes, 0);
    if constexpr (detail::gpu::has_device_v<Vendor>) {
      const detail::gpu::device_scope<Vendor> scope(device_);
      bytes = detail::max(bytes, take(detail::gpu::device_state<Vendor>::of(Vendor::default_stream()).errors()));
    }
    if (bytes != 0) throw detail::gpu::heap_exhausted(bytes);
  }

  std::uint64_t number_ = ++detail::gpu::last_heap_number;
  int device_ = impel::current_device();
  std::size_t page_count_;
  detail::scratch_block block_;
  detail::scratch_block own_errors_;
};

IMPEL_NAMESPACE_END
