// The lifetime of an optional's value. An optional of a trivially copyable type is trivially copyable itself, so that
// it can be a kernel's argument or a device vector's element.
#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN

struct in_place_t {
  explicit in_place_t() = default;
};
inline constexpr in_place_t in_place{};

namespace detail {

template <class T, bool = std::is_trivially_destructible_v<T>>
union optional_union {
  IMPEL_HOST_DEVICE constexpr optional_union() : none() {}
  template <class... Args>
  IMPEL_HOST_DEVICE constexpr explicit optional_union(in_place_t, Args&&... args)
      : value(std::forward<Args>(args)...) {}

  char none;
  T value;
};

template <class T>
union optional_union<T, false> {
  IMPEL_HOST_DEVICE optional_union() : none() {}
  template <class... Args>
  IMPEL_HOST_DEVICE explicit optional_union(in_place_t, Args&&... args) : value(std::forward<Args>(args)...) {}
  IMPEL_HOST_DEVICE ~optional_union() {}  // NOLINT(modernize-use-equals-default): the default would be deleted

  char none;
  T value;
};

namespace adl {
template <class T>
class plain_optional_storage {
 public:
  plain_optional_storage() = default;
  template <class... Args>
  IMPEL_HOST_DEVICE constexpr explicit plain_optional_storage(in_place_t tag, Args&&... args)
      : union_(tag, std::forward<Args>(args)...), full_(true) {}

  IMPEL_HOST_DEVICE constexpr bool full() const { return full_; }
  IMPEL_HOST_DEVICE constexpr T& get() { return union_.value; }
  IMPEL_HOST_DEVICE constexpr const T& get() const { return union_.value; }

  IMPEL_HOST_DEVICE void clear() {
    if (full_) union_.value.~T();
    full_ = false;
  }

  template <class... Args>
  IMPEL_HOST_DEVICE void emplace(Args&&... args) {
    clear();
    ::new (static_cast<void*>(&union_)) T(std::forward<Args>(args)...);
    full_ = true;
  }

  template <class U>
  IMPEL_HOST_DEVICE void assign(U&& value) {
    if (full_) {
      union_.value = std::forward<U>(value);
    } else {
      emplace(std::forward<U>(value));
    }
  }

 private:
  optional_union<std::remove_const_t<T>> union_;
  bool full_ = false;
};

template <class T>
class owning_optional_storage : public plain_optional_storage<T> {
  using plain = plain_optional_storage<T>;
  struct never {};
  // If T cannot be copied, this type turns the two members that take it into ordinary overloads, so the copy operations
  // stay deleted.
  using copyable = std::conditional_t<std::is_copy_constructible_v<T>, owning_optional_storage, never>;

 public:
  using plain::plain;
  owning_optional_storage() = default;
  IMPEL_HOST_DEVICE ~owning_optional_storage() { this->clear(); }

  IMPEL_HOST_DEVICE owning_optional_storage(const copyable& other) : plain() {
    if (other.full()) this->emplace(other.get());
  }

  IMPEL_HOST_DEVICE owning_optional_storage(owning_optional_storage&& other) noexcept(
      std::is_nothrow_move_constructible_v<T>) {
    if (other.full()) this->emplace(std::move(other.get()));
  }

  IMPEL_HOST_DEVICE owning_optional_storage& operator=(const copyable& other) {
    other.full() ? this->assign(other.get()) : this->clear();
    return *this;
  }

  IMPEL_HOST_DEVICE owning_optional_storage& operator=(owning_optional_storage&& other) noexcept(
      std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T>) {
    other.full() ? this->assign(std::move(other.get())) : this->clear();
    return *this;
  }
};

/// An optional reference is stored as a pointer, and assignment rebinds it.
template <class T>
class referring_optional_storage {
 public:
  referring_optional_storage() = default;
  IMPEL_HOST_DEVICE constexpr explicit referring_optional_storage(in_place_t, T& object)
      : object_(__builtin_addressof(object)) {}
  explicit referring_optional_storage(in_place_t, T&& temporary) = delete;

  IMPEL_HOST_DEVICE constexpr bool full() const { return object_ != nullptr; }
  IMPEL_HOST_DEVICE constexpr T& get() const { return *object_; }
  IMPEL_HOST_DEVICE void clear() { object_ = nullptr; }
  IMPEL_HOST_DEVICE void emplace(T& object) { object_ = __builtin_addressof(object); }
  IMPEL_HOST_DEVICE void assign(T& object) { object_ = __builtin_addressof(object); }
  void emplace(T&& temporary) = delete;
  void assign(T&& temporary) = delete;

 private:
  T* object_ = nullptr;
};
}  // namespace adl

template <class T>
using optional_storage = std::conditional_t<
    std::is_reference_v<T>, referring_optional_storage<std::remove_reference_t<T>>,
    std::conditional_t<std::is_trivially_copyable_v<T>, plain_optional_storage<T>, owning_optional_storage<T>>>;

}  // namespace detail
IMPEL_NAMESPACE_END
