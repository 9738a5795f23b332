/// \file
/// `optional<T>`: std::optional for host and device code, with Thrust's additions. T may be an lvalue reference.
/// `value()` throws, and so is for host code alone.
#pragma once

#include <exception>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "detail/tuple/optional_storage.hpp"

IMPEL_NAMESPACE_BEGIN

struct monostate {};

struct nullopt_t {
  // The constructor takes a tag so that `{}` cannot convert to a nullopt_t.
  IMPEL_HOST_DEVICE constexpr explicit nullopt_t(in_place_t /*tag*/) {}
};
inline constexpr nullopt_t nullopt{in_place};

class bad_optional_access : public std::exception {
 public:
  const char* what() const noexcept override { return "the optional has no value"; }
};

template <class T>
class optional;

namespace detail {

template <class T>
inline constexpr bool is_optional_v = std::is_same_v<T, nullopt_t>;
template <class T>
inline constexpr bool is_optional_v<optional<T>> = true;

/// f(value), where f may also point to a member. A function that returns nothing yields a monostate.
template <class F, class Value>
IMPEL_HOST_DEVICE constexpr decltype(auto)
call_with(F&& f, Value&& value) {
  if constexpr (std::is_member_function_pointer_v<std::decay_t<F>>) {
    return (std::forward<Value>(value).*f)();
  } else if constexpr (std::is_member_object_pointer_v<std::decay_t<F>>) {
    return std::forward<Value>(value).*f;
  } else if constexpr (std::is_void_v<decltype(std::forward<F>(f)(std::forward<Value>(value)))>) {
    std::forward<F>(f)(std::forward<Value>(value));
    return monostate{};
  } else {
    return std::forward<F>(f)(std::forward<Value>(value));
  }
}

}  // namespace detail

// The members that forward the value, for one cv-ref qualification of `*this`.
#define IMPEL_DETAIL_OPTIONAL_MEMBERS(qualifiers)                                                             \
  IMPEL_HOST_DEVICE constexpr T qualifiers operator*() qualifiers {                                           \
    return static_cast<T qualifiers>(storage_.get());                                                         \
  }                                                                                                           \
  constexpr T qualifiers value() qualifiers {                                                                 \
    if (!*this) throw bad_optional_access();                                                                  \
    return static_cast<T qualifiers>(**this);                                                                 \
  }                                                                                                           \
  template <class U>                                                                                          \
  IMPEL_HOST_DEVICE constexpr std::decay_t<T> value_or(U&& other) qualifiers {                                \
    return *this ? static_cast<T qualifiers>(**this) : static_cast<std::decay_t<T>>(std::forward<U>(other));  \
  }                                                                                                           \
  template <class F>                                                                                          \
  IMPEL_HOST_DEVICE constexpr auto and_then(F&& f) qualifiers {                                               \
    using result = std::decay_t<decltype(detail::call_with(f, static_cast<T qualifiers>(**this)))>;           \
    return *this ? result(detail::call_with(f, static_cast<T qualifiers>(**this))) : result(nullopt);         \
  }                                                                                                           \
  template <class F>                                                                                          \
  IMPEL_HOST_DEVICE constexpr auto map(F&& f) qualifiers {                                                    \
    using result = optional<std::decay_t<decltype(detail::call_with(f, static_cast<T qualifiers>(**this)))>>; \
    return *this ? result(detail::call_with(f, static_cast<T qualifiers>(**this))) : result();                \
  }                                                                                                           \
  template <class F, class U>                                                                                 \
  IMPEL_HOST_DEVICE constexpr std::decay_t<U> map_or(F&& f, U&& other) qualifiers {                           \
    if (!*this) return std::forward<U>(other);                                                                \
    return detail::call_with(f, static_cast<T qualifiers>(**this));                                           \
  }                                                                                                           \
  template <class F, class Other>                                                                             \
  IMPEL_HOST_DEVICE constexpr auto map_or_else(F&& f, Other&& other) qualifiers -> decltype(other()) {        \
    if (!*this) return other();                                                                               \
    return detail::call_with(f, static_cast<T qualifiers>(**this));                                           \
  }                                                                                                           \
  template <class F>                                                                                          \
  IMPEL_HOST_DEVICE constexpr optional or_else(F&& f) qualifiers {                                            \
    if (*this) return static_cast<optional qualifiers>(*this);                                                \
    return optional::from_call(f);                                                                            \
  }                                                                                                           \
  IMPEL_HOST_DEVICE constexpr optional disjunction(optional other) qualifiers {                               \
    if (*this) return static_cast<optional qualifiers>(*this);                                                \
    return other;                                                                                             \
  }

template <class T>
class optional {
  template <class U>
  static constexpr bool is_value = std::conjunction_v<
      std::bool_constant<!std::is_same_v<std::decay_t<U>, optional> && !std::is_same_v<std::decay_t<U>, nullopt_t> &&
                         !std::is_same_v<std::decay_t<U>, in_place_t> &&
                         (!detail::is_optional_v<std::decay_t<U>> || detail::is_optional_v<T>)>,
      std::is_constructible<T, U>>;

  template <class U, class Value>
  using if_converts =
      std::enable_if_t<!std::is_same_v<U, T> && !detail::is_optional_v<T> && std::is_constructible_v<T, Value>, int>;

 public:
  using value_type = T;

  optional() = default;
  IMPEL_HOST_DEVICE constexpr optional(nullopt_t) noexcept : storage_() {}

  template <class... Args>
  IMPEL_HOST_DEVICE constexpr explicit optional(in_place_t tag, Args&&... args)
      : storage_(tag, std::forward<Args>(args)...) {}
  template <class U, class... Args>
  IMPEL_HOST_DEVICE constexpr explicit optional(in_place_t tag, std::initializer_list<U> list, Args&&... args)
      : storage_(tag, list, std::forward<Args>(args)...) {}

  template <class U = T,
            std::enable_if_t<is_value<U> && std::is_convertible_v<U, T>, int> = 0>  // NOLINT(*-type-traits)
  IMPEL_HOST_DEVICE constexpr optional(U&& value) : storage_(in_place_t{}, std::forward<U>(value)) {}
  template <class U = T, std::enable_if_t<is_value<U> && !std::is_convertible_v<U, T>, int> = 0>
  IMPEL_HOST_DEVICE constexpr explicit optional(U&& value) : storage_(in_place_t{}, std::forward<U>(value)) {}

  template <class U, if_converts<U, const U&> = 0>
  IMPEL_HOST_DEVICE optional(const optional<U>& other) {
    if (other) storage_.emplace(*other);
  }
  template <class U, if_converts<U, U> = 0>
  IMPEL_HOST_DEVICE optional(optional<U>&& other) {
    if (other) storage_.emplace(*std::move(other));
  }

  // A scalar is left to the constructor, so that `= {}` empties the optional.
  template <class U = T, std::enable_if_t<is_value<U> && !std::is_scalar_v<T>, int> = 0>
  IMPEL_HOST_DEVICE optional& operator=(U&& value) {
    storage_.assign(std::forward<U>(value));
    return *this;
  }

  template <class... Args>
  IMPEL_HOST_DEVICE T& emplace(Args&&... args) {
    storage_.emplace(std::forward<Args>(args)...);
    return **this;
  }
  template <class U, class... Args>
  IMPEL_HOST_DEVICE T& emplace(std::initializer_list<U> list, Args&&... args) {
    storage_.emplace(list, std::forward<Args>(args)...);
    return **this;
  }

  IMPEL_HOST_DEVICE void reset() noexcept { storage_.clear(); }

  /// Returns the value, if any, and leaves the optional empty.
  IMPEL_HOST_DEVICE optional take() {
    optional taken;
    swap(taken);
    return taken;
  }

  IMPEL_HOST_DEVICE void swap(optional& other) noexcept(std::is_nothrow_move_constructible_v<T>) {
    optional kept = std::move(other);
    other = std::move(*this);
    *this = std::move(kept);
  }

  IMPEL_HOST_DEVICE constexpr bool has_value() const noexcept { return storage_.full(); }
  IMPEL_HOST_DEVICE constexpr explicit operator bool() const noexcept { return storage_.full(); }
  IMPEL_HOST_DEVICE constexpr auto* operator->() { return __builtin_addressof(storage_.get()); }
  IMPEL_HOST_DEVICE constexpr auto* operator->() const { return __builtin_addressof(storage_.get()); }

  /// `other` if this has a value, and nothing otherwise.
  template <class U>
  IMPEL_HOST_DEVICE constexpr optional<std::decay_t<U>> conjunction(U&& other) const {
    return *this ? optional<std::decay_t<U>>(std::forward<U>(other)) : optional<std::decay_t<U>>();
  }

  IMPEL_DETAIL_OPTIONAL_MEMBERS(&)
  IMPEL_DETAIL_OPTIONAL_MEMBERS(const&)
  IMPEL_DETAIL_OPTIONAL_MEMBERS(&&)
  IMPEL_DETAIL_OPTIONAL_MEMBERS(const&&)

 private:
  template <class F>
  static IMPEL_HOST_DEVICE constexpr optional from_call(F& f) {
    if constexpr (std::is_void_v<decltype(f())>) {
      f();
      return {};
    } else {
      return f();
    }
  }

  detail::optional_storage<T> storage_;
};

#undef IMPEL_DETAIL_OPTIONAL_MEMBERS

template <class T>
optional(T) -> optional<T>;

template <class T>
IMPEL_HOST_DEVICE constexpr optional<std::decay_t<T>>
make_optional(T&& value) {
  return optional<std::decay_t<T>>(in_place_t{}, std::forward<T>(value));
}

template <class T, class... Args>
IMPEL_HOST_DEVICE constexpr optional<T>
make_optional(Args&&... args) {
  return optional<T>(in_place_t{}, std::forward<Args>(args)...);
}

template <class T, class U, class... Args>
IMPEL_HOST_DEVICE constexpr optional<T>
make_optional(std::initializer_list<U> list, Args&&... args) {
  return optional<T>(in_place_t{}, list, std::forward<Args>(args)...);
}

// An empty optional equals nullopt, and comes before every value.
#define IMPEL_DETAIL_OPTIONAL_COMPARISON(op)                                                 \
  template <class T, class U>                                                                \
  IMPEL_HOST_DEVICE constexpr bool operator op(const optional<T>& a, const optional<U>& b) { \
    return a && b ? *a op * b : a.has_value() op b.has_value();                              \
  }                                                                                          \
  template <class T, class U, std::enable_if_t<!detail::is_optional_v<U>, int> = 0>          \
  IMPEL_HOST_DEVICE constexpr bool operator op(const optional<T>& a, const U& b) {           \
    return a ? *a op b : 0 op 1;                                                             \
  }                                                                                          \
  template <class T, class U, std::enable_if_t<!detail::is_optional_v<T>, int> = 0>          \
  IMPEL_HOST_DEVICE constexpr bool operator op(const T& a, const optional<U>& b) {           \
    return b ? a op * b : 1 op 0;                                                            \
  }                                                                                          \
  template <class T>                                                                         \
  IMPEL_HOST_DEVICE constexpr bool operator op(const optional<T>& a, nullopt_t) {            \
    return a ? 1 op 0 : 0 op 0;                                                              \
  }                                                                                          \
  template <class T>                                                                         \
  IMPEL_HOST_DEVICE constexpr bool operator op(nullopt_t, const optional<T>& b) {            \
    return b ? 0 op 1 : 0 op 0;                                                              \
  }

// NOLINTBEGIN(misc-redundant-expression)
IMPEL_DETAIL_OPTIONAL_COMPARISON(==)
IMPEL_DETAIL_OPTIONAL_COMPARISON(!=)
IMPEL_DETAIL_OPTIONAL_COMPARISON(<)
IMPEL_DETAIL_OPTIONAL_COMPARISON(<=)
IMPEL_DETAIL_OPTIONAL_COMPARISON(>)
IMPEL_DETAIL_OPTIONAL_COMPARISON(>=)
// NOLINTEND(misc-redundant-expression)
#undef IMPEL_DETAIL_OPTIONAL_COMPARISON

IMPEL_NAMESPACE_END
