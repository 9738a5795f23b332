// Intel's GPUs take 2,048 bytes of arguments, and a functor or an initial value can have more. Such a kernel is copied
// to device memory, and the one that is launched holds only its address.
#pragma once

#include <algorithm>
#include <array>

#include "../gpu/device_traits.hpp"
#include "pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::sycl {

/// This leaves room for the launch's own arguments.
inline constexpr std::size_t most_kernel_bytes = 2048 - 128;

template <class Kernel, bool = gpu::has_dynamic_shared_v<Kernel>>
struct stored_kernel {
  static constexpr int threads = Kernel::threads;
  static constexpr int resident_blocks = Kernel::resident_blocks;
  template <int Width>
  using storage = typename Kernel::template storage<Width>;

  const Kernel* kernel;
  std::size_t shared_bytes;

  template <class Group, class... Shared>
  IMPEL_KERNEL_CODE void operator()(const Group& group, Shared&&... shared) const {
    (*kernel)(group, shared...);
  }
};

template <class Kernel>
struct stored_kernel<Kernel, true> : stored_kernel<Kernel, false> {
  std::size_t dynamic_shared_bytes() const { return this->shared_bytes; }
};

/// Queues a copy whose source need not outlive this call, since the bytes travel as the arguments of small kernels.
template <std::size_t PieceBytes>
void copy_by_value(::sycl::queue& queue, unsigned char* to, const unsigned char* from, std::size_t bytes) {
  std::array<unsigned char, PieceBytes> piece = {};
  for (std::size_t first = 0; first < bytes; first += piece.size()) {
    const std::size_t count = detail::min(piece.size(), bytes - first);
    std::copy_n(from + first, count, piece.begin());
    queue.single_task([piece, count, own = to + first] {
      for (std::size_t k = 0; k < count; ++k) own[k] = piece[k];
    });
  }
  if (!queue.is_in_order()) queue.ext_oneapi_submit_barrier();
}

/// Calls submit(stored_kernel), and keeps the copy until what that queues has ended.
template <class Kernel, class Submit>
void with_stored_kernel(::sycl::queue& queue, const place& where, const Kernel& kernel, const Submit& submit) {
  pools::pool& pool = pools::of(where);
  void* const copy = pool.take(queue, sizeof(Kernel));
  if (copy == nullptr) throw std::bad_alloc();
  try {
    sycl::copy_by_value<most_kernel_bytes>(queue, static_cast<unsigned char*>(copy),
                                           reinterpret_cast<const unsigned char*>(&kernel), sizeof(Kernel));
    stored_kernel<Kernel> stored = {};
    stored.kernel = static_cast<const Kernel*>(copy);
    stored.shared_bytes = gpu::dynamic_shared_bytes(kernel);
    submit(stored);
  } catch (...) {
    pool.give_back(queue, copy);
    throw;
  }
  pool.give_back(queue, copy);
}

}  // namespace detail::sycl
IMPEL_NAMESPACE_END
