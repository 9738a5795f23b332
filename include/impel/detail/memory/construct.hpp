// Constructs and destroys elements in raw memory, on any backend.
#pragma once

#include <new>

#include "../dispatch/policy.hpp"
#include "../primitives/for_each.hpp"
#include "../primitives/runtime.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::lifetime {

/// Placement new. For a GPU it is device-only, so that a host-only constructor is a compile error and not a kernel that
/// does nothing.
template <bool OnGpu>
struct placement {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class T, class... Args>
  static IMPEL_INLINE void construct(T* at, Args&&... args) {
    ::new (static_cast<void*>(at)) T(static_cast<Args&&>(args)...);
  }
  template <class Allocator, class T, class... Args>
  static IMPEL_INLINE void construct_through(Allocator& allocator, T* at, Args&&... args) {
    allocator.construct(at, static_cast<Args&&>(args)...);
  }
};
template <>
struct placement<true> {
  template <class T, class... Args>
  static IMPEL_KERNEL_CODE void construct(T* at, Args&&... args) {
    ::new (static_cast<void*>(at)) T(static_cast<Args&&>(args)...);
  }
  template <class Allocator, class T, class... Args>
  static IMPEL_KERNEL_CODE void construct_through(Allocator& allocator, T* at, Args&&... args) {
    allocator.construct(at, static_cast<Args&&>(args)...);
  }
};

/// A sink that constructs element i from its arguments, of which there may be none.
template <class T, bool OnGpu>
struct constructing {
  T* data;

  template <class... Args>
  IMPEL_INLINE void operator()(index i, Args&&... args) const {
    placement<OnGpu>::construct(data + i, static_cast<Args&&>(args)...);
  }
};

template <class T, bool OnGpu = false>
struct destroying {
  T* data;

  IMPEL_INLINE void operator()(index i) const { data[i].~T(); }
};
// Many types have an empty destructor that is not marked for the device, so this case gets nvcc's own warning, not an
// error.
IMPEL_DETAIL_QUIET_END
template <class T>
struct destroying<T, true> {
  T* data;

  IMPEL_INLINE void operator()(index i) const { data[i].~T(); }
};
IMPEL_DETAIL_QUIET_BEGIN

/// Destroys `n` elements without throwing, because a destructor cannot report that a device has failed or, at exit, is
/// already gone.
template <class Backend, class Destroy>
void destroy_each(const Backend& backend, index n, const Destroy& destroy) noexcept {
  try {
    const deferral_scope cannot_throw;
    if (n > 0) primitives::for_each_index(backend, n, destroy);
  } catch (...) {  // ignored: a fault is reported again by the next call that can throw
  }
}

/// A sink that counts the writes that have completed.
template <class Sink>
struct counting_sink {
  Sink sink;
  index* finished;

  template <class... Args>
  IMPEL_INLINE void operator()(index i, Args&&... args) const {
    sink(i, static_cast<Args&&>(args)...);
    ++*finished;
  }
};

/// Calls construct(backend, sink). If a constructor throws on the host, the elements constructed before it are passed
/// to `destroy`. To know which those are, one thread constructs elements with nontrivial destructors in order.
template <class Backend, class Sink, class Construct, class Destroy>
void construct_all_or_none(const Backend& backend, const Sink& sink, Construct construct, const Destroy& destroy) {
  if constexpr (Backend::is_gpu || std::is_trivially_destructible_v<std::remove_pointer_t<decltype(sink.data)>>) {
    construct(backend, sink);
  } else {
    index finished = 0;
    try {
      construct(seq::backend{}, counting_sink<Sink>{sink, &finished});
    } catch (...) {
      lifetime::destroy_each(seq::backend{}, finished, destroy);
      throw;
    }
  }
}

}  // namespace detail::lifetime
IMPEL_NAMESPACE_END
