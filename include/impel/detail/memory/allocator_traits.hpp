// Extends std::allocator_traits with the reference types of fancy pointers and the system that the memory belongs to.
#pragma once

#include <memory>
#include <stdexcept>

#include "pointer_traits.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Allocator>
using allocator_pointer_t = typename std::allocator_traits<Allocator>::pointer;

/// The allocator's `system_type`, or else its pointer's system.
template <class Allocator, class = void>
struct allocator_system : iterator_system<allocator_pointer_t<Allocator>> {};
template <class Allocator>
struct allocator_system<Allocator, std::void_t<typename Allocator::system_type>>
    : type_identity<typename Allocator::system_type> {};

template <class Allocator>
struct allocator_traits : std::allocator_traits<Allocator> {
  using reference = typename pointer_traits<allocator_pointer_t<Allocator>>::reference;
  using const_reference = typename pointer_traits<typename std::allocator_traits<Allocator>::const_pointer>::reference;
  using system_type = typename allocator_system<Allocator>::type;
  using other = allocator_traits;
  template <class T>
  using rebind_traits = allocator_traits<typename std::allocator_traits<Allocator>::template rebind_alloc<T>>;

  template <class Pointer, class... Args>
  static void construct(Allocator& allocator, Pointer at, Args&&... args) {
    std::allocator_traits<Allocator>::construct(allocator, impel::raw_pointer_cast(at), static_cast<Args&&>(args)...);
  }
  template <class Pointer>
  static void destroy(Allocator& allocator, Pointer at) noexcept {
    std::allocator_traits<Allocator>::destroy(allocator, impel::raw_pointer_cast(at));
  }
};

template <class Allocator>
using system_call_t = decltype(std::declval<Allocator&>().system());

/// The policy that works on an allocator's memory. An allocator with a member system() can give it a stream.
template <class Allocator>
decltype(auto) policy_of([[maybe_unused]] Allocator& allocator) {
  if constexpr (is_detected_v<system_call_t, Allocator>) {
    return allocator.system();
  } else {
    return typename allocator_system<Allocator>::type();
  }
}

class allocator_mismatch_on_swap : public std::runtime_error {
 public:
  allocator_mismatch_on_swap() : std::runtime_error("swap of vectors whose allocators differ and do not propagate") {}
};

}  // namespace detail
IMPEL_NAMESPACE_END
