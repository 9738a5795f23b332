/// \file
/// `counting_iterator`: x, x + 1, x + 2, ... with no memory behind them.
///
/// ```cpp
/// const auto one = impel::make_counting_iterator(1);
/// std::cout << impel::reduce(impel::device, one, one + 100);  // Prints: 5050
/// ```
#pragma once

#include "detail/stride.hpp"
#include "iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Incrementable, class System = use_default, class Traversal = use_default,
          class Difference = use_default, class Stride = compile_time_value<1>>
class counting_iterator;

namespace detail {

/// Counting over a number is random-access. Counting over an iterator has that iterator's traversal.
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

template <class Incrementable, class System, class Traversal, class Difference, class Stride>
using counting_base_t =
    iterator_adaptor<counting_iterator<Incrementable, System, Traversal, Difference, Stride>, Incrementable,
                     Incrementable, or_default_t<System, any_system_tag>,
                     or_default_t<Traversal, typename counting<Incrementable>::traversal>, Incrementable,
                     or_default_t<Difference, typename counting<Incrementable>::difference>>;

}  // namespace detail

template <class Incrementable, class System, class Traversal, class Difference, class Stride>
class counting_iterator : public detail::counting_base_t<Incrementable, System, Traversal, Difference, Stride>, Stride {
  using adaptor = detail::counting_base_t<Incrementable, System, Traversal, Difference, Stride>;
  static constexpr bool is_strided = !std::is_same_v<Stride, compile_time_value<1>>;

 public:
  using typename adaptor::difference_type;

  IMPEL_INLINE constexpr counting_iterator() : adaptor(Incrementable{}), Stride() {}
  IMPEL_INLINE constexpr explicit counting_iterator(Incrementable start, Stride stride = {})
      : adaptor(start), Stride(stride) {}
  template <class OtherSystem, detail::require<std::is_convertible_v<detail::or_default_t<OtherSystem, any_system_tag>,
                                                                     detail::or_default_t<System, any_system_tag>>> = 0>
  IMPEL_INLINE constexpr counting_iterator(
      const counting_iterator<Incrementable, OtherSystem, Traversal, Difference, Stride>& other)
      : adaptor(other.base()), Stride(static_cast<const Stride&>(other)) {}

 private:
  friend class iterator_core_access;
  template <class, class, class, class, class>
  friend class counting_iterator;

  IMPEL_INLINE Incrementable dereference() const { return this->base(); }

  IMPEL_INLINE void increment() {
    if constexpr (is_strided) {
      advance(1);
    } else {
      ++this->base_reference();
    }
  }
  IMPEL_INLINE void decrement() {
    if constexpr (is_strided) {
      advance(-1);
    } else {
      --this->base_reference();
    }
  }
  IMPEL_INLINE void advance(difference_type steps) {
    this->base_reference() = static_cast<Incrementable>(this->base() + steps * Stride::value);
  }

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
      return in_strides(static_cast<difference_type>(other.base()) - static_cast<difference_type>(this->base()));
    } else if constexpr (std::is_floating_point_v<Incrementable> && is_strided) {
      const Incrementable strides = (other.base() - this->base()) / static_cast<Incrementable>(Stride::value);
      return static_cast<difference_type>(strides + (strides < 0 ? -0.5F : 0.5F));
    } else {
      return in_strides(static_cast<difference_type>(other.base() - this->base()));
    }
  }

  IMPEL_INLINE difference_type in_strides(difference_type units) const {
    return units / static_cast<difference_type>(Stride::value);
  }
};

template <class Incrementable>
IMPEL_INLINE constexpr counting_iterator<Incrementable>
make_counting_iterator(Incrementable start) {
  return counting_iterator<Incrementable>(start);
}

template <class Incrementable, class Stride>
IMPEL_INLINE constexpr auto
make_counting_iterator(Incrementable start, Stride stride) {
  return counting_iterator<Incrementable, use_default, random_access_traversal_tag, use_default, runtime_value<Stride>>(
      start, {stride});
}

template <auto Stride, class Incrementable>
IMPEL_INLINE constexpr auto
make_counting_iterator(Incrementable start) {
  return counting_iterator<Incrementable, use_default, random_access_traversal_tag, use_default,
                           compile_time_value<Stride>>(start);
}

IMPEL_NAMESPACE_END
