/// \file
/// `order_by(f)` is the comparator that says f(a) < f(b). It works wherever a comparator does. If `f` returns an
/// arithmetic value, or a tuple or pair of them, every sort runs as a radix sort on that key.
///
/// `f` is called several times for an element, and must give the same key each time. Under nvcc, a device-only lambda
/// hides its result from host code unless it has a trailing return type, and is then sorted by comparison.
///
/// ```cpp
/// impel::device_vector<int> v = {31, 12, 22, 11};
/// const auto last_digit_first = [] IMPEL_HOST_DEVICE(int x) { return impel::make_tuple(x % 10, x / 10); };
/// impel::sort(v.begin(), v.end(), impel::order_by(last_digit_first));
/// for (int x : v) std::cout << x << ' ';  // Prints: 11 31 12 22
/// ```
#pragma once

#include "detail/algorithms/common/radix_keys.hpp"

IMPEL_NAMESPACE_BEGIN

template <class F>
struct order_by_t {
  mutable F key;

  template <class A, class B>
  IMPEL_INLINE bool operator()(A&& a, B&& b) const {
    return key(a) < key(b);
  }
};

template <class F>
IMPEL_INLINE order_by_t<F>
order_by(F key) {
  return {key};
}

namespace detail {

/// Converts a key type to one that stores its fields by value, since a functor may return references to them.
template <class Key>
struct owning : type_identity<Key> {};
template <class Key>
using owning_t = typename owning<remove_cvref_t<Key>>::type;
template <class... Fields>
struct owning<tuple<Fields...>> : type_identity<tuple<owning_t<Fields>...>> {};
template <class... Fields>
struct owning<tuple_of_iterator_references<Fields...>> : owning<tuple<Fields...>> {};
template <class First, class Second>
struct owning<pair<First, Second>> : type_identity<pair<owning_t<First>, owning_t<Second>>> {};

template <class Project, class Encoder>
struct projecting_encoder {
  using bits = typename Encoder::bits;
  static constexpr int bit_count = Encoder::bit_count;
  Project project;

  template <class Element>
  IMPEL_INLINE bits operator()(Element&& element) const {
    // A sort may hold a const copy, and `f` may ask for a mutable reference.
    return Encoder{}(project(const_cast<remove_cvref_t<Element>&>(element)));
  }
};

template <class Key, class Project, direction Direction = direction::ascending>
struct projected_order {
  using by_key = natural_order<Key, Direction>;
  static constexpr int words = by_key::words;
  Project project;

  template <int Word>
  projecting_encoder<Project, typename by_key::template encoder_type<Word>> encoder() const {
    return {project};
  }
};

template <class F, class A, class B>
struct device_check::inner_calls<order_by_t<F>, A, B>
    : all<functor<F, A&>, functor<F, B&>, functor<impel::less<>, call_t<F, A&>, call_t<F, B&>>> {};

template <class F, class T>
struct radix_order<order_by_t<F>, T> {
  using key = owning_t<result_or_t<void, F, T&>>;
  static constexpr bool exists = packing<key>::is_radix;

  template <class Backend>
  static projected_order<key, function_for<Backend, key, F>> lower(const Backend& /*backend*/,
                                                                   const order_by_t<F>& before) {
    return {{before.key}};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
