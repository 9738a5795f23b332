// Serial construction and destruction of objects, which Thrust's memory headers declare without documenting them.
#pragma once

#include <memory>

#include "../detail/memory/allocator_traits.hpp"
#include "../iterator/iterator_traits.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
IMPEL_HOST_DEVICE void destroy_at(T* object) noexcept {
  object->~T();
}

template <class Allocator, class T>
void destroy_at(const Allocator& allocator, T* object) noexcept {
  typename std::allocator_traits<Allocator>::template rebind_alloc<T> rebound(allocator);
  std::allocator_traits<decltype(rebound)>::destroy(rebound, object);
}

template <class ForwardIt, class Size>
IMPEL_HOST_DEVICE ForwardIt destroy_n(ForwardIt first, Size n) noexcept {
  for (; n > 0; --n, static_cast<void>(++first)) impel::destroy_at(__builtin_addressof(*first));
  return first;
}

template <class Allocator, class ForwardIt, class Size>
ForwardIt destroy_n(const Allocator& allocator, ForwardIt first, Size n) noexcept {
  for (; n > 0; --n, static_cast<void>(++first)) impel::destroy_at(allocator, std::addressof(*first));
  return first;
}

template <class ForwardIt>
IMPEL_HOST_DEVICE ForwardIt destroy(ForwardIt first, ForwardIt last) noexcept {
  for (; first != last; ++first) impel::destroy_at(__builtin_addressof(*first));
  return first;
}

template <class Allocator, class ForwardIt>
ForwardIt destroy(const Allocator& allocator, ForwardIt first, ForwardIt last) noexcept {
  return impel::destroy_n(allocator, first, std::distance(first, last));
}

// If a constructor throws, each of these four destroys the objects that it has made.

template <class Allocator, class ForwardIt, class Size, class... Args>
void uninitialized_construct_n_with_allocator(const Allocator& allocator, ForwardIt first, Size n,
                                              const Args&... args) {
  typename std::allocator_traits<Allocator>::template rebind_alloc<iterator_value_t<ForwardIt>> rebound(allocator);
  ForwardIt next = first;
  try {
    for (; n > 0; --n, static_cast<void>(++next)) {
      std::allocator_traits<decltype(rebound)>::construct(rebound, std::addressof(*next), args...);
    }
  } catch (...) {
    impel::destroy(allocator, first, next);
    throw;
  }
}

template <class Allocator, class ForwardIt, class... Args>
void uninitialized_construct_with_allocator(const Allocator& allocator, ForwardIt first, ForwardIt last,
                                            const Args&... args) {
  impel::uninitialized_construct_n_with_allocator(allocator, first, std::distance(first, last), args...);
}

template <class ForwardIt, class Size, class... Args>
void uninitialized_construct_n(ForwardIt first, Size n, const Args&... args) {
  impel::uninitialized_construct_n_with_allocator(std::allocator<char>(), first, n, args...);
}

template <class ForwardIt, class... Args>
void uninitialized_construct(ForwardIt first, ForwardIt last, const Args&... args) {
  impel::uninitialized_construct_n(first, std::distance(first, last), args...);
}

/// A lambda as the deleter of a std::unique_ptr whose pointer is a class.
template <class Pointer, class Lambda>
struct tagged_deleter : Lambda {
  using pointer = Pointer;
  IMPEL_HOST_DEVICE tagged_deleter(Lambda&& lambda) : Lambda(static_cast<Lambda&&>(lambda)) {}
};

template <class Pointer, class Lambda>
IMPEL_HOST_DEVICE tagged_deleter<Pointer, Lambda> make_tagged_deleter(Lambda&& lambda) {
  return {static_cast<Lambda&&>(lambda)};
}

IMPEL_NAMESPACE_END
