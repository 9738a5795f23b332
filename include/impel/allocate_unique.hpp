/// \file
/// Unique pointers to objects and arrays in an allocator's memory, which may be a device's.
#pragma once

#include <memory>

#include "detail/memory/elements.hpp"
#include "device_allocator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Allocator, class T>
using rebound_t = typename std::allocator_traits<remove_cvref_t<Allocator>>::template rebind_alloc<T>;

/// Whether the host can access an allocator's memory. Objects there are constructed and destroyed on the host, so they
/// need not be movable or have device constructors.
template <class Allocator>
inline constexpr bool host_reaches_v = std::is_reference_v<typename allocator_traits<Allocator>::reference> ||
                                       !is_gpu_policy_v<typename allocator_system<Allocator>::type>;

}  // namespace detail

/// Destroys n objects, unless they are `Uninitialized`, and gives their memory back.
template <class T, class Allocator, bool Uninitialized = false>
class array_allocator_delete {
 public:
  using allocator_type = detail::rebound_t<Allocator, T>;
  using pointer = detail::allocator_pointer_t<allocator_type>;

  array_allocator_delete(const allocator_type& allocator, std::size_t n) noexcept : allocator_(allocator), size_(n) {}

  void operator()(pointer first) noexcept {
    T* const objects = impel::raw_pointer_cast(first);
    if (objects == nullptr) return;
    if constexpr (!Uninitialized && detail::host_reaches_v<allocator_type>) {
      for (std::size_t i = size_; i > 0; --i)
        std::allocator_traits<allocator_type>::destroy(allocator_, objects + i - 1);
    } else if constexpr (!Uninitialized) {
      detail::elements<T, allocator_type>(allocator_).destroy(objects, static_cast<detail::index>(size_));
    }
    allocator_.deallocate(first, size_);
  }

  allocator_type& get_allocator() noexcept { return allocator_; }
  const allocator_type& get_allocator() const noexcept { return allocator_; }
  void swap(array_allocator_delete& other) noexcept { std::swap(*this, other); }

 private:
  allocator_type allocator_;
  std::size_t size_;
};

template <class T, class Allocator, bool Uninitialized = false>
class allocator_delete : public array_allocator_delete<T, Allocator, Uninitialized> {
 public:
  allocator_delete(const detail::rebound_t<Allocator, T>& allocator) noexcept
      : allocator_delete::array_allocator_delete(allocator, 1) {}
};

template <class T, class Allocator>
using uninitialized_allocator_delete = allocator_delete<T, Allocator, true>;
template <class T, class Allocator>
using uninitialized_array_allocator_delete = array_allocator_delete<T, Allocator, true>;

template <class T, class Allocator>
auto
uninitialized_allocate_unique(const Allocator& allocator) {
  detail::rebound_t<Allocator, T> own(allocator);
  return std::unique_ptr<T, uninitialized_allocator_delete<T, decltype(own)>>(own.allocate(1), {own});
}

template <class T, class Allocator>
auto
uninitialized_allocate_unique_n(const Allocator& allocator, std::size_t n) {
  detail::rebound_t<Allocator, T> own(allocator);
  return std::unique_ptr<T[], uninitialized_array_allocator_delete<T, decltype(own)>>(own.allocate(n), {own, n});
}

template <class T, class Allocator, class... Args>
auto
allocate_unique(const Allocator& allocator, Args&&... args) {
  using own = detail::rebound_t<Allocator, T>;
  auto storage = impel::uninitialized_allocate_unique<T>(allocator);
  own& own_allocator = storage.get_deleter().get_allocator();
  if constexpr (detail::host_reaches_v<own>) {
    detail::allocator_traits<own>::construct(own_allocator, storage.get(), static_cast<Args&&>(args)...);
  } else {
    T value(static_cast<Args&&>(args)...);
    detail::elements<T, own>(own_allocator).move_from_host(impel::raw_pointer_cast(storage.get()), value);
  }
  return std::unique_ptr<T, allocator_delete<T, own>>(storage.release(), {own_allocator});
}

/// Allocates n objects, each constructed from the same arguments.
template <class T, class Allocator, class... Args>
auto
allocate_unique_n(const Allocator& allocator, std::size_t n, const Args&... args) {
  using own = detail::rebound_t<Allocator, T>;
  auto storage = impel::uninitialized_allocate_unique_n<T>(allocator, n);
  own& own_allocator = storage.get_deleter().get_allocator();
  T* const first = impel::raw_pointer_cast(storage.get());
  if constexpr (detail::host_reaches_v<own>) {
    std::size_t made = 0;
    try {
      for (; made < n; ++made) std::allocator_traits<own>::construct(own_allocator, first + made, args...);
    } catch (...) {
      while (made > 0) std::allocator_traits<own>::destroy(own_allocator, first + --made);
      throw;
    }
  } else {
    detail::elements<T, own>(own_allocator).construct(first, static_cast<detail::index>(n), T(args...));
  }
  return std::unique_ptr<T[], array_allocator_delete<T, own>>(storage.release(), {own_allocator, n});
}

template <class T, class... Args>
auto
device_make_unique(Args&&... args) {
  return impel::allocate_unique<T>(device_allocator<T>(), static_cast<Args&&>(args)...);
}

IMPEL_NAMESPACE_END
