// reference: a proxy for one element in a system's memory. On the host, each read or write of GPU memory is a transfer.
#pragma once

#include <iosfwd>

#include "../../type_traits/is_trivially_relocatable.hpp"
#include "../dispatch/policy.hpp"
#include "../primitives/map.hpp"
#include "raw_reference_cast.hpp"

IMPEL_NAMESPACE_BEGIN

namespace detail {

/// Loads and stores one element of GPU memory from the host.
template <class Backend>
struct remote {
  template <class T>
  static T load(const T* from) {
    slot<T> bytes;
    Backend{}.copy_bytes(&bytes, from, sizeof(T));
    return bytes.value;
  }

  template <class T>
  static void store(T* to, const T& value) {
    if constexpr (is_trivially_relocatable_v<T>) {
      Backend{}.copy_bytes(to, __builtin_addressof(value), sizeof(T));
    } else {
      primitives::map(Backend{}, 1, repeated<T>{value}, span<T>{to});
    }
  }
};

template <class System, class T>
IMPEL_HOST_DEVICE T load_element(const T* from) {
  if constexpr (is_gpu_policy_v<System> && !IMPEL_DETAIL_DEVICE_PASS) {
    return remote<backend_t<System>>::load(from);
  } else {
    return *from;
  }
}

template <class System, class T>
IMPEL_HOST_DEVICE void store_element(T* to, const T& value) {
  if constexpr (is_gpu_policy_v<System>) {
    IMPEL_DETAIL_RETURN_BY_SIDE(static_cast<void>(*to = value), remote<backend_t<System>>::store(to, value));
  } else {
    *to = value;
  }
}

}  // namespace detail

// NOLINTBEGIN(*-assign-operator*,*-self-assignment,cert-oop54-cpp): a proxy assigns what it refers to
template <class Element, class Pointer, class Derived = use_default>
class reference {
  using derived_type = detail::or_default_t<Derived, reference>;

 public:
  using pointer = Pointer;
  // Argument-dependent lookup on a pointer to void instantiates this class too.
  using value_type = std::conditional_t<std::is_void_v<Element>, use_default, std::remove_cv_t<Element>>;
  using wrapped_reference_hint = void;

  IMPEL_INLINE explicit reference(const Pointer& target) : target_(target) {}
  reference(const reference&) = default;
  template <class Other, class OtherPointer, class OtherDerived,
            detail::require<std::is_convertible_v<OtherPointer, Pointer>> = 0>
  IMPEL_INLINE reference(const reference<Other, OtherPointer, OtherDerived>& other) : target_(&other) {}

  IMPEL_INLINE Pointer operator&() const { return target_; }  // NOLINT(google-runtime-operator)
  IMPEL_INLINE operator value_type() const {
    return detail::load_element<iterator_system_t<Pointer>, value_type>(target_.get());
  }

  IMPEL_INLINE derived_type& operator=(const reference& other) { return *this = other.load(); }
  IMPEL_INLINE derived_type& operator=(const value_type& value) {
    store(value);
    return static_cast<derived_type&>(*this);
  }
  template <class Other, class OtherPointer, class OtherDerived>
  IMPEL_INLINE derived_type& operator=(const reference<Other, OtherPointer, OtherDerived>& other) {
    const std::remove_cv_t<Other> value = other;
    store(value);
    return static_cast<derived_type&>(*this);
  }
  /// A const proxy still refers to a mutable element, as std::indirectly_writable requires.
  IMPEL_INLINE const derived_type& operator=(const value_type& value) const {
    store(value);
    return static_cast<const derived_type&>(*this);
  }

  IMPEL_INLINE void swap(reference other) {
    const value_type held = load();
    store(other.load());
    other.store(held);
  }

#define IMPEL_DETAIL_UPDATE(op, parameters, update)   \
  IMPEL_INLINE derived_type& operator op parameters { \
    value_type value = load();                        \
    update;                                           \
    return *this = value;                             \
  }
#define IMPEL_DETAIL_COMPOUND(op) IMPEL_DETAIL_UPDATE(op, (const value_type& right), value op right)
  IMPEL_DETAIL_UPDATE(++, (), ++value)
  IMPEL_DETAIL_UPDATE(--, (), --value)
  IMPEL_DETAIL_COMPOUND(+=)
  IMPEL_DETAIL_COMPOUND(-=)
  IMPEL_DETAIL_COMPOUND(*=)
  IMPEL_DETAIL_COMPOUND(/=)
  IMPEL_DETAIL_COMPOUND(%=)
  IMPEL_DETAIL_COMPOUND(<<=)
  IMPEL_DETAIL_COMPOUND(>>=)
  IMPEL_DETAIL_COMPOUND(&=)
  IMPEL_DETAIL_COMPOUND(|=)
  IMPEL_DETAIL_COMPOUND(^=)
#undef IMPEL_DETAIL_COMPOUND
#undef IMPEL_DETAIL_UPDATE

  IMPEL_INLINE value_type operator++(int) {
    value_type value = load();
    value_type before = value++;
    store(value);
    return before;
  }
  IMPEL_INLINE value_type operator--(int) {
    value_type value = load();
    value_type before = value--;
    store(value);
    return before;
  }

 private:
  IMPEL_INLINE value_type load() const { return operator value_type(); }
  IMPEL_INLINE void store(const value_type& value) const {
    static_assert(!std::is_const_v<Element>, "impel: this element is const");
    detail::store_element<iterator_system_t<Pointer>, value_type>(target_.get(), value);
  }

  Pointer target_;
};

/// The reference that goes with a system's own pointer, such as omp::pointer.
template <class Element, class Tag>
class tagged_reference
    : public reference<Element, pointer<Element, Tag, tagged_reference<Element, Tag>>, tagged_reference<Element, Tag>> {
  using base = reference<Element, impel::pointer<Element, Tag, tagged_reference>, tagged_reference>;

 public:
  using base::base;
  using base::operator=;
};
// NOLINTEND(*-assign-operator*,*-self-assignment,cert-oop54-cpp)

template <class Element, class Pointer, class Derived>
IMPEL_INLINE void swap(reference<Element, Pointer, Derived> left, reference<Element, Pointer, Derived> right) {
  left.swap(right);
}

template <class Element, class Tag>
IMPEL_INLINE void swap(tagged_reference<Element, Tag> left, tagged_reference<Element, Tag> right) {
  left.swap(right);
}

template <class Char, class Traits, class Element, class Pointer, class Derived>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                             const reference<Element, Pointer, Derived>& element) {
  const std::remove_cv_t<Element> value = element;
  return stream << value;
}

IMPEL_NAMESPACE_END
