// Fills and copies within one system. Both also work on GPU memory in a file built by a host compiler, as long as they
// only move bytes.
#pragma once

#include "../../primitives/map.hpp"
#include "../../primitives/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Backend, bool = Backend::is_gpu>
inline constexpr bool lacks_kernels_v = false;
template <class Backend>
inline constexpr bool lacks_kernels_v<Backend, true> = !Backend::compiles_kernels;

template <class Source, class Sink>
inline constexpr bool moves_bytes_v = false;
template <class T, class U>
inline constexpr bool moves_bytes_v<span<T>, span<U>> = std::is_same_v<const T, const U> && is_bytewise_v<U>;

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class T, class Sink>
IMPEL_HOST_DEVICE void fill_view(const Backend& backend, index n, const T& value, const Sink& sink) {
  if constexpr (lacks_kernels_v<Backend> && moves_bytes_v<Sink, Sink>) {
    const auto element = static_cast<value_t<Sink>>(value);
    backend.fill_bytes(sink.data, __builtin_addressof(element), sizeof(element), static_cast<std::size_t>(n));
  } else {
    primitives::map(backend, n, repeated<T>{value}, sink);
  }
}

template <class Backend, class Source, class Sink>
IMPEL_HOST_DEVICE void copy_view(const Backend& backend, index n, const Source& source, const Sink& sink) {
  if constexpr (lacks_kernels_v<Backend> && moves_bytes_v<Source, Sink>) {
    backend.copy_bytes(sink.data, source.data, static_cast<std::size_t>(n) * sizeof(*sink.data));
  } else {
    primitives::map(backend, n, source, sink);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
