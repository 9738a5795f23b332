/// \file
/// `iterator_facade`: builds a complete iterator interface from a few core members.
#pragma once

#include "iterator_traits.hpp"

IMPEL_NAMESPACE_BEGIN

/// An iterator befriends this class to keep its core members private.
class iterator_core_access {
 public:
  template <class Iterator>
  static IMPEL_INLINE typename Iterator::reference dereference(const Iterator& iterator) {
    return iterator.dereference();
  }
  template <class Iterator>
  static IMPEL_INLINE void increment(Iterator& iterator) {
    iterator.increment();
  }
  template <class Iterator>
  static IMPEL_INLINE void decrement(Iterator& iterator) {
    iterator.decrement();
  }
  template <class Iterator>
  static IMPEL_INLINE void advance(Iterator& iterator, typename Iterator::difference_type steps) {
    iterator.advance(steps);
  }
  template <class Left, class Right>
  static IMPEL_INLINE bool equal(const Left& left, const Right& right) {
    return left.equal(right);
  }
  /// Computes left - right, using the distance_to of whichever side the other converts to.
  template <class Left, class Right>
  static IMPEL_INLINE auto distance_from(const Left& left, const Right& right) {
    if constexpr (std::is_convertible_v<Right, Left>) {
      return static_cast<typename Left::difference_type>(-left.distance_to(right));
    } else {
      return static_cast<typename Right::difference_type>(right.distance_to(left));
    }
  }

  // This is an operation for backends/base/device_check.hpp. It never runs, but lets nvcc reject host-only members.
  template <class Iterator>
  static int is_valid(Iterator&&);
  template <class Iterator>
  static IMPEL_DEVICE void on_device(Iterator&& iterator) {
    iterator.advance(0);
    static_cast<void>(iterator.dereference());
  }
};

/// `Derived` supplies dereference(), equal(other) and increment(); decrement() to move both ways; and advance(n) and
/// distance_to(other) for random access.
template <class Derived, class Value, class System, class Traversal, class Reference, class Difference = std::ptrdiff_t>
class iterator_facade {
 public:
  using value_type = std::remove_const_t<Value>;
  using reference = Reference;
  using pointer = void;
  using difference_type = Difference;
  using is_iterator_facade = void;  // marks that iterator_category names the system
  using iterator_category = detail::iterator_facade_category_t<System, Traversal>;

  IMPEL_INLINE reference operator*() const { return iterator_core_access::dereference(self()); }
  IMPEL_INLINE reference operator[](difference_type steps) const { return *(self() + steps); }
  template <class Stored = Reference, detail::require<std::is_lvalue_reference_v<Stored>> = 0>
  IMPEL_INLINE std::remove_reference_t<Stored>* operator->() const {
    return __builtin_addressof(**this);
  }

  IMPEL_INLINE Derived& operator++() {
    iterator_core_access::increment(self());
    return self();
  }
  IMPEL_INLINE Derived& operator--() {
    iterator_core_access::decrement(self());
    return self();
  }
  IMPEL_INLINE Derived operator++(int) {
    Derived before(self());
    ++*this;
    return before;
  }
  IMPEL_INLINE Derived operator--(int) {
    Derived before(self());
    --*this;
    return before;
  }
  IMPEL_INLINE Derived& operator+=(difference_type steps) {
    iterator_core_access::advance(self(), steps);
    return self();
  }
  IMPEL_INLINE Derived& operator-=(difference_type steps) { return *this += -steps; }
  IMPEL_INLINE Derived operator-(difference_type steps) const {
    Derived moved(self());
    iterator_core_access::advance(moved, -steps);
    return moved;
  }

 private:
  IMPEL_INLINE Derived& self() { return static_cast<Derived&>(*this); }
  IMPEL_INLINE const Derived& self() const { return static_cast<const Derived&>(*this); }
};

template <class Derived, class... Rest>
IMPEL_INLINE Derived
operator+(const iterator_facade<Derived, Rest...>& iterator, typename Derived::difference_type steps) {
  Derived moved(static_cast<const Derived&>(iterator));
  iterator_core_access::advance(moved, steps);
  return moved;
}

template <class Derived, class... Rest>
IMPEL_INLINE Derived
operator+(typename Derived::difference_type steps, const iterator_facade<Derived, Rest...>& iterator) {
  return iterator + steps;
}

template <class Left, class... A, class Right, class... B>
IMPEL_INLINE
std::conditional_t<std::is_convertible_v<Right, Left>, typename Left::difference_type, typename Right::difference_type>
operator-(const iterator_facade<Left, A...>& left, const iterator_facade<Right, B...>& right) {
  return iterator_core_access::distance_from(static_cast<const Left&>(left), static_cast<const Right&>(right));
}

template <class Left, class... A, class Right, class... B>
IMPEL_INLINE bool
operator==(const iterator_facade<Left, A...>& left, const iterator_facade<Right, B...>& right) {
  return iterator_core_access::equal(static_cast<const Left&>(left), static_cast<const Right&>(right));
}

template <class... A, class... B>
IMPEL_INLINE bool
operator!=(const iterator_facade<A...>& left, const iterator_facade<B...>& right) {
  return !(left == right);
}

template <class... A, class... B>
IMPEL_INLINE bool
operator<(const iterator_facade<A...>& left, const iterator_facade<B...>& right) {
  return left - right < 0;
}

template <class... A, class... B>
IMPEL_INLINE bool
operator>(const iterator_facade<A...>& left, const iterator_facade<B...>& right) {
  return left - right > 0;
}

template <class... A, class... B>
IMPEL_INLINE bool
operator<=(const iterator_facade<A...>& left, const iterator_facade<B...>& right) {
  return left - right <= 0;
}

template <class... A, class... B>
IMPEL_INLINE bool
operator>=(const iterator_facade<A...>& left, const iterator_facade<B...>& right) {
  return left - right >= 0;
}

IMPEL_NAMESPACE_END
