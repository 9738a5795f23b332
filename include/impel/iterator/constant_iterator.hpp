/// \file
/// `constant_iterator`: one value, as often as it is asked for.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2};
/// impel::transform(v.begin(), v.end(), impel::make_constant_iterator(10), v.begin(), impel::plus<int>());
/// for (int x : v) std::cout << x << ' ';  // Prints: 11 12
/// ```
#pragma once

#include <cstdint>

#include "../detail/views/lower.hpp"
#include "counting_iterator.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Value, class Incrementable = use_default, class System = use_default>
class constant_iterator
    : public iterator_adaptor<constant_iterator<Value, Incrementable, System>,
                              counting_iterator<detail::or_default_t<Incrementable, std::intmax_t>, System>, Value,
                              use_default, use_default, Value> {
  using adaptor = typename constant_iterator::iterator_adaptor;
  using position = detail::or_default_t<Incrementable, std::intmax_t>;

 public:
  IMPEL_INLINE constant_iterator() : adaptor(), value_() {}
  IMPEL_INLINE constant_iterator(const Value& value, position start = position())
      : adaptor(typename adaptor::base_type(start)), value_(value) {}
  template <class Other,
            detail::require<std::is_constructible_v<Value, const Other&> && !detail::is_iterator_v<Other>> = 0>
  IMPEL_INLINE constant_iterator(const Other& value, position start = position())
      : adaptor(typename adaptor::base_type(start)), value_(value) {}
  template <class OtherSystem, detail::require<std::is_convertible_v<counting_iterator<position, OtherSystem>,
                                                                     counting_iterator<position, System>>> = 0>
  IMPEL_INLINE constant_iterator(const constant_iterator<Value, Incrementable, OtherSystem>& other)
      : adaptor(other.base()), value_(other.value()) {}

  IMPEL_INLINE const Value& value() const { return value_; }

 private:
  friend class iterator_core_access;

  IMPEL_INLINE Value dereference() const { return value_; }

  Value value_;
};

template <class Value>
constant_iterator(Value) -> constant_iterator<Value>;

template <class Value>
IMPEL_INLINE constant_iterator<Value>
make_constant_iterator(Value value) {
  return constant_iterator<Value>(value);
}

template <class Value, class Index>
IMPEL_INLINE constant_iterator<Value, Index>
make_constant_iterator(Value value, Index start) {
  return constant_iterator<Value, Index>(value, start);
}

template <class Value, class Incrementable, class System>
struct detail::lowering<constant_iterator<Value, Incrementable, System>> {
  template <class Backend>
  static IMPEL_INLINE repeated<std::remove_const_t<Value>> apply(
      const Backend& /*backend*/, const constant_iterator<Value, Incrementable, System>& iterator) {
    return {iterator.value()};
  }
};

IMPEL_NAMESPACE_END
