// counting_iterator: x, x + 1, x + 2, ... with no memory behind them.
#pragma once

#include "iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Incrementable, class System = use_default, class Traversal = use_default,
          class Difference = use_default>
class counting_iterator;

namespace detail {

/// A number counts with random access; an iterator counts as it moves.
template <class Incrementable, bool = is_iterator_v<Incrementable>>
struct counting {
  using traversal = random_access_traversal_tag;
  using difference =
      std::conditional_t<std::is_integral_v<Incrementable> && sizeof(Incrementable) < sizeof(int), int, std::ptrdiff_t>;
};
template <class Iterator>
struct counting<Iterator, true> {
  using traversal = iterator_traversal_t<Iterator>;
  using difference = iterator_difference_t<Iterator>;
};

template <class Incrementable, class System, class Traversal, class Difference>
using counting_base_t =
    iterator_adaptor<counting_iterator<Incrementable, System, Traversal, Difference>, Incrementable, Incrementable,
                     or_default_t<System, any_system_tag>,
                     or_default_t<Traversal, typename counting<Incrementable>::traversal>, Incrementable,
                     or_default_t<Difference, typename counting<Incrementable>::difference>>;

}  // namespace detail

template <class Incrementable, class System, class Traversal, class Difference>
class counting_iterator : public detail::counting_base_t<Incrementable, System, Traversal, Difference> {
  using adaptor = detail::counting_base_t<Incrementable, System, Traversal, Difference>;

 public:
  using typename adaptor::difference_type;

  IMPEL_INLINE constexpr counting_iterator() : adaptor(Incrementable{}) {}
  IMPEL_INLINE constexpr explicit counting_iterator(Incrementable start) : adaptor(start) {}
  template <class OtherSystem, detail::require<std::is_convertible_v<detail::or_default_t<OtherSystem, any_system_tag>,
                                                                     detail::or_default_t<System, any_system_tag>>> = 0>
  IMPEL_INLINE constexpr counting_iterator(
      const counting_iterator<Incrementable, OtherSystem, Traversal, Difference>& other)
      : adaptor(other.base()) {}

 private:
  friend class iterator_core_access;

  IMPEL_INLINE Incrementable dereference() const { return this->base(); }

  // Floating-point ends that are less than a step apart are equal, so that a loop stops.
  template <class Other>
  IMPEL_INLINE bool equal(const Other& other) const {
    if constexpr (std::is_floating_point_v<Incrementable>) {
      return distance_to(other) == 0;
    } else {
      return this->base() == other.base();
    }
  }

  template <class Other>
  IMPEL_INLINE difference_type distance_to(const Other& other) const {
    if constexpr (std::is_integral_v<Incrementable> && sizeof(Incrementable) < sizeof(difference_type)) {
      return static_cast<difference_type>(other.base()) - static_cast<difference_type>(this->base());
    } else {
      return static_cast<difference_type>(other.base() - this->base());
    }
  }
};

template <class Incrementable>
IMPEL_INLINE constexpr counting_iterator<Incrementable> make_counting_iterator(Incrementable start) {
  return counting_iterator<Incrementable>(start);
}

IMPEL_NAMESPACE_END
