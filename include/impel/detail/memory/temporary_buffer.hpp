// How a policy takes over its scratch memory: by overloading get_temporary_buffer and return_temporary_buffer, or
// malloc and free, for argument-dependent lookup to find.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "../dispatch/policy_base.hpp"
#include "raw_pointer_cast.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::hooks {

// These fallbacks match better than the public functions of the same names, and worse than any overload for a derived
// policy.
struct absent {};
template <class T, class Policy>
absent get_temporary_buffer(execution_policy<Policy>&, std::ptrdiff_t);
template <class Policy, class Pointer>
absent return_temporary_buffer(execution_policy<Policy>&, Pointer, std::ptrdiff_t);
template <class Policy, class Pointer>
absent return_temporary_buffer(execution_policy<Policy>&, Pointer);
template <class Policy>
absent malloc(execution_policy<Policy>&, std::size_t);
template <class Policy, class Pointer>
absent free(execution_policy<Policy>&, Pointer);

template <class Result>
inline constexpr bool is_present_v = !std::is_same_v<Result, absent>;

template <class T, class Policy>
using buffer_t = decltype(get_temporary_buffer<T>(std::declval<Policy&>(), std::ptrdiff_t{}));
template <class Policy, class... Args>
using return_t = decltype(return_temporary_buffer(std::declval<Policy&>(), std::declval<Args>()...));
template <class Policy>
using malloc_t = decltype(malloc(std::declval<Policy&>(), std::size_t{}));
template <class Policy, class Pointer>
using free_t = decltype(free(std::declval<Policy&>(), std::declval<Pointer>()));

template <class Policy>
inline constexpr bool supplies_scratch_v = is_present_v<buffer_t<char, Policy>> || is_present_v<malloc_t<Policy>>;

/// Allocates a system's own memory from host code.
template <class Backend>
struct system_heap {
  static void* allocate(std::size_t n, std::size_t unit) {
    if (n > SIZE_MAX / unit) throw std::bad_array_new_length();
    return n == 0 ? nullptr : Backend{}.allocate(n * unit, memory_kind::device);
  }
  static void release(void* block) noexcept {
    if (block != nullptr) Backend{}.deallocate(block, memory_kind::device);
  }
};

/// Allocates with the policy's malloc if it has one, and otherwise from its system, or from the device heap in a
/// kernel. For T = void, `n` counts bytes.
template <class T, class Policy>
IMPEL_HOST_DEVICE T* allocate_elements([[maybe_unused]] Policy& policy, std::size_t n) {
  constexpr std::size_t unit = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  if constexpr (is_present_v<malloc_t<Policy>>) {
    return static_cast<T*>(static_cast<void*>(impel::raw_pointer_cast(malloc(policy, n * unit))));
  } else {
    IMPEL_DETAIL_RETURN_BY_SIDE(static_cast<T*>(::malloc(n * unit)),
                                static_cast<T*>(system_heap<backend_t<Policy>>::allocate(n, unit)));
  }
}

template <class Policy, class Pointer>
IMPEL_HOST_DEVICE void release_bytes([[maybe_unused]] Policy& policy, Pointer block) {
  if constexpr (is_present_v<free_t<Policy, Pointer>>) {
    free(policy, block);
  } else {
    void* const address = const_cast<void*>(static_cast<const void*>(impel::raw_pointer_cast(block)));
    IMPEL_DETAIL_RETURN_BY_SIDE(::free(address), system_heap<backend_t<Policy>>::release(address));
  }
}

template <class T>
struct buffer {
  T* data;
  std::ptrdiff_t count;
};

template <class T, class Policy>
IMPEL_HOST_DEVICE buffer<T> take_buffer(Policy& policy, std::ptrdiff_t count) {
  if constexpr (is_present_v<buffer_t<T, Policy>>) {
    const auto taken = get_temporary_buffer<T>(policy, count);
    return {impel::raw_pointer_cast(taken.first), taken.second};
  } else {
    T* const block = hooks::allocate_elements<T>(policy, static_cast<std::size_t>(count));
    return {block, block == nullptr ? 0 : count};
  }
}

template <class Policy, class Pointer>
IMPEL_HOST_DEVICE void return_buffer(Policy& policy, Pointer block, [[maybe_unused]] std::ptrdiff_t count) {
  if constexpr (is_present_v<return_t<Policy, Pointer, std::ptrdiff_t>>) {
    return_temporary_buffer(policy, block, count);
  } else if constexpr (is_present_v<return_t<Policy, Pointer>>) {
    return_temporary_buffer(policy, block);
  } else {
    hooks::release_bytes(policy, block);
  }
}

/// Returns a block to the policy, as the same pointer type that the policy allocated.
template <class T, class Policy>
void return_as_given(Policy& policy, T* block, std::ptrdiff_t count) {
  if constexpr (is_present_v<buffer_t<T, Policy>>) {
    hooks::return_buffer(policy, decltype(buffer_t<T, Policy>::first)(block), count);
  } else if constexpr (is_present_v<malloc_t<Policy>>) {
    hooks::return_buffer(policy, malloc_t<Policy>(block), count);
  } else {
    hooks::return_buffer(policy, block, count);
  }
}

/// Allocates all `count` elements, or throws bad_alloc.
template <class T, class Policy>
T* take_whole_buffer(Policy& policy, std::ptrdiff_t count) {
  const buffer<T> taken = hooks::take_buffer<T>(policy, count);
  if (taken.data != nullptr && taken.count >= count) return taken.data;
  if (taken.data != nullptr) hooks::return_as_given(policy, taken.data, taken.count);
  throw_out_of_memory(static_cast<std::size_t>(count) * sizeof(T));
}

template <class Policy>
struct erased_hooks {
  static void* allocate(void* self, std::size_t bytes) {
    return hooks::take_whole_buffer<char>(*static_cast<Policy*>(self), static_cast<std::ptrdiff_t>(bytes));
  }
  static void deallocate(void* self, void* block, std::size_t bytes) {
    hooks::return_as_given(*static_cast<Policy*>(self), static_cast<char*>(block), static_cast<std::ptrdiff_t>(bytes));
  }
};

}  // namespace detail::hooks
IMPEL_NAMESPACE_END
