/// A device allocator that draws on the scratch cache, so that a temporary vector in a loop asks the system for memory
/// only once. Blocks are rounded up by at most an eighth, or to 4 KiB.
///
///     impel::device_vector<float, impel::pooled_allocator<float>> temporary(n, impel::no_init);
///
/// A block goes back to the cache once the default stream is idle. If you queue work on the vector elsewhere, give the
/// allocator that stream, which must then outlive the vector.
#pragma once

#include "device_ptr.hpp"
#include "stream.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
class pooled_allocator {
  using vendor = detail::device_vendor;

 public:
  using value_type = T;
  using pointer = device_ptr<T>;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  pooled_allocator() = default;
  explicit pooled_allocator(const stream& user) : place_(place_of(user)) {}
  template <class U>
  pooled_allocator(const pooled_allocator<U>& other) : place_(other.place_) {}

  [[nodiscard]] pointer allocate(std::size_t n) {
    static_assert(alignof(T) <= detail::scratch_block::alignment, "impel: pooled memory is aligned to 256 bytes");
    if (n > SIZE_MAX / sizeof(T)) throw std::bad_array_new_length();
    const detail::gpu::device_scope<vendor> scope(place_.device);
    return pointer(static_cast<T*>(cache().take(n * sizeof(T))));
  }

  void deallocate(pointer block, std::size_t n) noexcept {
    try {
      const detail::gpu::device_scope<vendor> scope(place_.device);
      vendor::wait(place_.handle);
      cache().put(block.get(), n * sizeof(T));
    } catch (const system_error&) {  // ignored: the device is lost, and the block with it
    }
  }

  /// The policy with which a vector fills and moves its elements.
  auto system() const { return device.on(place_); }

  friend bool operator==(const pooled_allocator& left, const pooled_allocator& right) {
    return detail::key_of_stream(left.place_.handle) == detail::key_of_stream(right.place_.handle);
  }
  friend bool operator!=(const pooled_allocator& left, const pooled_allocator& right) { return !(left == right); }

 private:
  template <class>
  friend class pooled_allocator;

  static auto& cache() { return detail::backend_t<detail::device_t>{}.cache(); }

  detail::gpu::placed_stream<vendor> place_;
};

IMPEL_NAMESPACE_END
