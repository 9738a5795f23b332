// Storage for values that may have no default constructor: `slot` is uninitialised, and `maybe` is an optional.
#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether a copy of the bytes is a copy of the value. Unlike is_trivially_copyable, it holds for pairs and tuples.
template <class T>
inline constexpr bool is_bytewise_v = std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;

/// Whether a copy of the bytes can replace an assignment. The frontend specialises this for its pairs and tuples.
template <class T>
inline constexpr bool assigns_bytes_v = std::is_trivially_copyable_v<T> && std::is_trivially_copy_assignable_v<T>;

/// std::is_trivial_v, which C++26 deprecates.
template <class T>
inline constexpr bool is_trivial_v = std::is_trivially_copyable_v<T> && std::is_trivially_default_constructible_v<T>;

/// Converts without explicit constructors. One that takes anything would win over a proxy's own conversion.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class T, class U>
IMPEL_INLINE T implicitly(U&& from) {
  return static_cast<U&&>(from);
}

/// Whether the class T is another type than U, and can be made from it by `implicitly`.
template <class U, class T>
inline constexpr bool converts_implicitly_v =
    std::is_class_v<T> && !std::is_same_v<T, std::decay_t<U>> && std::is_convertible_v<U, T>;

/// Uninitialised storage for a T. The owner tracks whether it holds a value, and destroys that value if necessary.
template <class T, bool = is_bytewise_v<T>>
union slot {
  T value;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE slot() {}  // NOLINT(modernize-use-equals-default): that would be deleted for some T
  template <class U>
  IMPEL_INLINE T& put(U&& from) {
    if constexpr (converts_implicitly_v<U, T>) {
      return *::new (static_cast<void*>(this)) T(detail::implicitly<T>(static_cast<U&&>(from)));
    } else {
      return *::new (static_cast<void*>(this)) T(static_cast<U&&>(from));
    }
  }
};

template <class T>
union slot<T, false> {
  T value;

  IMPEL_INLINE slot() {}   // NOLINT(modernize-use-equals-default)
  IMPEL_INLINE ~slot() {}  // NOLINT(modernize-use-equals-default)
  slot(const slot&) = delete;
  slot& operator=(const slot&) = delete;
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class U>
  IMPEL_INLINE T& put(U&& from) {
    if constexpr (converts_implicitly_v<U, T>) {
      return *::new (static_cast<void*>(this)) T(detail::implicitly<T>(static_cast<U&&>(from)));
    } else {
      return *::new (static_cast<void*>(this)) T(static_cast<U&&>(from));
    }
  }
};

template <class T, bool = is_bytewise_v<T>>
struct maybe_state {
  slot<T> storage;
  bool present = false;
};

template <class T>
struct maybe_state<T, false> {
  slot<T> storage;
  bool present = false;

  maybe_state() = default;
  IMPEL_INLINE maybe_state(const maybe_state& other) : present(other.present) {
    if (present) storage.put(other.storage.value);
  }
  IMPEL_INLINE ~maybe_state() {
    if (present) storage.value.~T();
  }
  maybe_state& operator=(const maybe_state&) = delete;
};

/// An optional that works in kernels. It holds a prefix that may be empty, since an operator need not have an identity.
template <class T>
class maybe {
 public:
  IMPEL_INLINE maybe() {}                             // NOLINT(modernize-use-equals-default): skips zeroing
  IMPEL_INLINE maybe(const T& value) { set(value); }  // NOLINT(google-explicit-constructor)
  maybe(const maybe&) = default;
  IMPEL_INLINE maybe& operator=(const maybe& other) {
    if (this == &other) return *this;
    other ? set(*other) : reset();
    return *this;
  }

  IMPEL_INLINE explicit operator bool() const { return state_.present; }
  IMPEL_INLINE T& operator*() { return state_.storage.value; }
  IMPEL_INLINE const T& operator*() const { return state_.storage.value; }

  /// Replaces the value. The argument must not refer to the value that is held now.
  template <class U>
  IMPEL_INLINE void set(U&& value) {
    reset();
    state_.storage.put(static_cast<U&&>(value));
    state_.present = true;
  }

  IMPEL_INLINE void reset() {
    if (state_.present) state_.storage.value.~T();
    state_.present = false;
  }

  /// Replaces the value by op(value, right), or by `right` if there is none.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Op, class U>
  IMPEL_INLINE void append(const Op& op, U&& value) {
    T right = static_cast<U&&>(value);  // clang for NVIDIA's GPUs miscompiles a move from a by-value parameter.
    if (state_.present) {
      set(op(state_.storage.value, right));
    } else {
      set(static_cast<T&&>(right));
    }
  }

 private:
  maybe_state<T> state_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
