// How a policy takes over its scratch memory: by overloading get_temporary_buffer and return_temporary_buffer, or
// malloc and free, for argument-dependent lookup to find.
#pragma once

#include "policy_base.hpp"
#include "raw_pointer_cast.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::hooks {

// These match better than the public functions of the same names, and worse than any overload for a derived policy.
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

/// The policy's malloc, or else its backend's.
template <class Policy>
void* allocate_bytes(Policy& policy, std::size_t bytes) {
  if constexpr (is_present_v<malloc_t<Policy>>) {
    return impel::raw_pointer_cast(malloc(policy, bytes));
  } else {
    return backend_t<Policy>{}.allocate(bytes, memory_kind::device);
  }
}

template <class Policy, class Pointer>
void release_bytes(Policy& policy, Pointer block) {
  if constexpr (is_present_v<free_t<Policy, Pointer>>) {
    free(policy, block);
  } else if (const void* address = impel::raw_pointer_cast(block)) {
    backend_t<Policy>{}.deallocate(const_cast<void*>(address), memory_kind::device);
  }
}

template <class T>
struct buffer {
  T* data;
  std::ptrdiff_t count;
};

template <class T, class Policy>
buffer<T> take_buffer(Policy& policy, std::ptrdiff_t count) {
  if constexpr (is_present_v<buffer_t<T, Policy>>) {
    const auto taken = get_temporary_buffer<T>(policy, count);
    return {impel::raw_pointer_cast(taken.first), taken.second};
  } else {
    void* block = hooks::allocate_bytes(policy, static_cast<std::size_t>(count) * sizeof(T));
    return {static_cast<T*>(block), block == nullptr ? 0 : count};
  }
}

template <class Policy, class Pointer>
void return_buffer(Policy& policy, Pointer block, [[maybe_unused]] std::ptrdiff_t count) {
  if constexpr (is_present_v<return_t<Policy, Pointer, std::ptrdiff_t>>) {
    return_temporary_buffer(policy, block, count);
  } else if constexpr (is_present_v<return_t<Policy, Pointer>>) {
    return_temporary_buffer(policy, block);
  } else {
    hooks::release_bytes(policy, block);
  }
}

/// A block goes back as the kind of pointer that it came as.
template <class Policy>
auto as_given(void* block) {
  if constexpr (is_present_v<buffer_t<char, Policy>>) {
    return decltype(buffer_t<char, Policy>::first)(static_cast<char*>(block));
  } else {
    return malloc_t<Policy>(block);
  }
}

template <class Policy>
struct erased_hooks {
  static void* allocate(void* self, std::size_t bytes) {
    const auto taken = hooks::take_buffer<char>(*static_cast<Policy*>(self), static_cast<std::ptrdiff_t>(bytes));
    if (static_cast<std::size_t>(taken.count) >= bytes && taken.data != nullptr) return taken.data;
    if (taken.data != nullptr) deallocate(self, taken.data, static_cast<std::size_t>(taken.count));
    throw_out_of_memory(bytes);
  }
  static void deallocate(void* self, void* block, std::size_t bytes) {
    hooks::return_buffer(*static_cast<Policy*>(self), hooks::as_given<Policy>(block),
                         static_cast<std::ptrdiff_t>(bytes));
  }
};

}  // namespace detail::hooks
IMPEL_NAMESPACE_END
