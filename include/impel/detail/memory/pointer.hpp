// pointer: an address that knows its system, so that algorithms need no policy to find it.
#pragma once

#include <iosfwd>

#include "../../iterator/iterator_adaptor.hpp"
#include "../dispatch/backend_agreement.hpp"
#include "raw_pointer_cast.hpp"
#include "reference.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
class device_ptr;

namespace detail {

/// Rebinds a pointer or reference type to another element type.
template <class T, class Element>
struct with_element {
  using type = T;
};
template <class T, class Element>
struct with_element<T*, Element> : std::add_pointer<Element> {};
template <class T, class Element>
struct with_element<T&, Element> : std::add_lvalue_reference<Element> {};
template <class Element>
struct with_element<void, Element> : std::add_lvalue_reference<Element> {};
template <class Element>
struct with_element<const void, Element> : std::add_lvalue_reference<Element> {};
template <template <class...> class Template, class First, class... Rest, class Element>
struct with_element<Template<First, Rest...>, Element> {
  using type = Template<Element, Rest...>;
};
template <class T, class Element>
using with_element_t = typename with_element<T, Element>::type;

template <class Old, class Tag, class Reference, class Derived, class Element>
struct with_element<pointer<Old, Tag, Reference, Derived>, Element> {
  using type = pointer<Element, Tag, with_element_t<Reference, Element>, with_element_t<Derived, Element>>;
};

template <class Element, class Tag, class Reference, class Derived>
struct pointer_base {
  using derived = or_default_t<Derived, pointer<Element, Tag, Reference, Derived>>;
  using reference =
      std::conditional_t<std::is_void_v<Element>, void, or_default_t<Reference, impel::reference<Element, derived>>>;
  using type = iterator_adaptor<derived, Element*, std::remove_cv_t<Element>, Tag, random_access_traversal_tag,
                                reference, std::ptrdiff_t>;
};

}  // namespace detail

template <class Element, class Tag, class Reference, class Derived>
class pointer : public detail::pointer_base<Element, Tag, Reference, Derived>::type {
  using adaptor = typename detail::pointer_base<Element, Tag, Reference, Derived>::type;
  using derived_type = typename detail::pointer_base<Element, Tag, Reference, Derived>::derived;

  // True for universal_ptr and device_ptr, whose system may have been inferred. Other pointers name their system.
  static constexpr bool is_on_device_system =
      std::is_same_v<Tag, device_system_tag> &&
      (std::is_reference_v<Reference> || std::is_same_v<Derived, device_ptr<Element>>);

  template <class Other, class OtherTag>
  static constexpr bool converts_v = std::is_convertible_v<Other*, Element*> && std::is_convertible_v<OtherTag, Tag>;

 public:
  using element_type = Element;
  using raw_pointer = Element*;
  template <class Other>
  using rebind = detail::with_element_t<derived_type, Other>;

  IMPEL_INLINE constexpr pointer() : adaptor(nullptr) {}
  IMPEL_INLINE constexpr pointer(std::nullptr_t) : adaptor(nullptr) {}
  template <class Other>
  IMPEL_INLINE constexpr explicit pointer(Other* address) : adaptor(static_cast<Element*>(address)) {}
  template <class Other, class OtherTag, class... Rest, detail::require<converts_v<Other, OtherTag>> = 0>
  IMPEL_INLINE constexpr pointer(const pointer<Other, OtherTag, Rest...>& other) : adaptor(other.get()) {}
  template <
      class Void, class OtherTag, class... Rest,
      detail::require<std::is_void_v<Void> && !std::is_void_v<Element> && std::is_convertible_v<OtherTag, Tag>> = 0>
  IMPEL_INLINE constexpr explicit pointer(const pointer<Void, OtherTag, Rest...>& other)
      : adaptor(static_cast<Element*>(other.get())) {}

  IMPEL_INLINE constexpr Element* get() const {
    // Every use of the memory passes here, so this is where files are checked to agree on the device backend.
    static_cast<void>(
        sizeof(impel_agreement::user_of_device_memory<std::conditional_t<is_on_device_system, Element, void>>));
    return this->base();
  }
  IMPEL_INLINE constexpr Element* operator->() const { return get(); }
  IMPEL_INLINE constexpr explicit operator bool() const { return get() != nullptr; }

  template <class Target>
  static IMPEL_INLINE derived_type pointer_to(Target&& target) {
    return derived_type(__builtin_addressof(detail::unwrap(target)));
  }

 private:
  friend class iterator_core_access;

  IMPEL_INLINE typename adaptor::reference dereference() const {
    if constexpr (std::is_reference_v<typename adaptor::reference>) {
      return *get();
    } else {
      return typename adaptor::reference(static_cast<const derived_type&>(*this));
    }
  }
};

template <class... Parameters>
IMPEL_INLINE constexpr bool operator==(const pointer<Parameters...>& left, std::nullptr_t) {
  return !left;
}
template <class... Parameters>
IMPEL_INLINE constexpr bool operator==(std::nullptr_t, const pointer<Parameters...>& right) {
  return !right;
}
template <class... Parameters>
IMPEL_INLINE constexpr bool operator!=(const pointer<Parameters...>& left, std::nullptr_t) {
  return static_cast<bool>(left);
}
template <class... Parameters>
IMPEL_INLINE constexpr bool operator!=(std::nullptr_t, const pointer<Parameters...>& right) {
  return static_cast<bool>(right);
}

template <class Char, class Traits, class... Parameters>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                             const pointer<Parameters...>& address) {
  return stream << static_cast<const void*>(address.get());
}

IMPEL_NAMESPACE_END

// Inside the class, `pointer` names the class and not the member type that the standard's traits look for.
template <class Element, class Tag, class Reference, class Derived>
struct std::iterator_traits<impel::pointer<Element, Tag, Reference, Derived>> {
  using pointer = impel::pointer<Element, Tag, Reference, Derived>;
  using iterator_category = typename pointer::iterator_category;
  using value_type = typename pointer::value_type;
  using difference_type = typename pointer::difference_type;
  using reference = typename pointer::reference;
};
