/// \file
/// `transform_iterator`: f(x) for each element x of a range, computed when it is read.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3};
/// const auto squares = impel::make_transform_iterator(v.begin(), impel::square<int>());
/// std::cout << impel::reduce(squares, squares + 3);  // Prints: 14
/// ```
#pragma once

#include "../detail/views/lower.hpp"
#include "../functional.hpp"
#include "detail/held_functor.hpp"
#include "detail/lasting_reference.hpp"
#include "iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN

template <class F, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator;

namespace detail {

/// A functor that accepts both a const lvalue and an rvalue gets a const value. Any other gets the element itself,
/// which it may modify.
template <class F, class Value, class = void>
inline constexpr bool takes_value_v = false;
template <class F, class Value>
inline constexpr bool takes_value_v<F, Value, std::void_t<call_t<F, Value>>> = is_detected_v<call_t, F, const Value&>;

/// These functors return their argument, which may be a temporary, so their results are copied.
template <class F>
inline constexpr bool returns_argument_v = functional::is_actor_v<F>;
template <class T>
inline constexpr bool returns_argument_v<identity<T>> = true;
#if IMPEL_DETAIL_HAS_LIBCUDACXX
template <>
inline constexpr bool returns_argument_v<::cuda::std::identity> = true;
#endif

template <class F, class Iterator>
struct transform_result {
 private:
  using value = iterator_value_t<Iterator>;
  using result =
      call_t<F,
             std::conditional_t<is_detected_v<call_t, F, value>, value, unwrapped_t<iterator_reference_t<Iterator>>&>>;

 public:
  using type = std::conditional_t<returns_argument_v<F>, remove_cvref_t<result>, result>;
};
template <class F, class Iterator>
using transform_result_t = typename transform_result<F, Iterator>::type;

template <class F, class Iterator, class Reference, class Value,
          class Result = or_computed_t<Reference, transform_result_t, F, Iterator>>
using transform_base_t =
    iterator_adaptor<transform_iterator<F, Iterator, Reference, Value>, Iterator,
                     or_default_t<Value, remove_cvref_t<Result>>, use_default, use_default, Result>;

}  // namespace detail

/// If `f` returns a mutable reference, the iterator can be written through. If it returns a const reference that could
/// point into a temporary argument, such as the tuple of a zip or a converted element, an algorithm sees a copy.
template <class F, class Iterator, class Reference, class Value>
class transform_iterator : public detail::transform_base_t<F, Iterator, Reference, Value> {
 public:
  using super_t = detail::transform_base_t<F, Iterator, Reference, Value>;

  transform_iterator() = default;
  IMPEL_INLINE transform_iterator(const Iterator& base, F f) : super_t(base), f_(f) {}
  IMPEL_INLINE explicit transform_iterator(const Iterator& base) : super_t(base), f_(F()) {}
  template <class OtherF, class Other, class OtherReference, class OtherValue,
            detail::require<std::is_convertible_v<Other, Iterator> && std::is_convertible_v<OtherF, F>> = 0>
  IMPEL_INLINE transform_iterator(const transform_iterator<OtherF, Other, OtherReference, OtherValue>& other)
      : super_t(other.base()), f_(other.functor()) {}

  IMPEL_INLINE F functor() const { return f_.get(); }

 private:
  friend class iterator_core_access;

  IMPEL_INLINE typename super_t::reference dereference() const {
    using value = iterator_value_t<Iterator>;
    using reference = typename super_t::reference;
    detail::refuse_device_lambda<F>();
    if constexpr (detail::takes_value_v<F, value>) {
      const value& element = *this->base();
      return f_.get()(element);
    } else if constexpr (std::is_reference_v<reference> ||
                         !detail::is_wrapped_reference<iterator_reference_t<Iterator>>::value) {
      auto&& element = detail::unwrap(*this->base());
      return f_.get()(element);
    } else {
      value copy = *this->base();  // the host cannot bind a reference to device memory
      return f_.get()(copy);
    }
  }

  detail::held_functor<F> f_;
};

template <class F, class Iterator>
IMPEL_INLINE transform_iterator<F, Iterator>
make_transform_iterator(Iterator base, F f) {
  return transform_iterator<F, Iterator>(base, f);
}

namespace detail {

template <class F, class Iterator, class Reference, class Value>
struct host_functors<transform_iterator<F, Iterator, Reference, Value>> {
  using checked = host_callable_t<true, Iterator, F>;
};

/// Calls `wrapped`, which holds an F, with the argument that the iterator would give.
template <class F, class Value, class Wrapped>
struct on_element {
  Wrapped wrapped;

  template <class Element>
  IMPEL_INLINE decltype(auto) operator()(Element&& element) const {
    if constexpr (takes_value_v<F, Value>) {
      const Value& value = element;
      return wrapped(value);
    } else {
      return wrapped(element);
    }
  }
};

template <class F, class Value, class Wrapped>
inline constexpr bool returns_lasting_reference_v<on_element<F, Value, Wrapped>> = returns_lasting_reference_v<Wrapped>;

/// Like `mapped`, for a functor whose result is a mutable reference or a proxy.
template <class Value, class F, class Source>
struct projected {
  using value_type = Value;
  F f;
  Source source;

  IMPEL_INLINE decltype(auto) operator()(index i) const { return detail::unwrap(f(source(i))); }
  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    (*this)(i) = static_cast<U&&>(value);
  }
};

template <class F, class Iterator, class Reference, class Value>
struct lowering<transform_iterator<F, Iterator, Reference, Value>> {
  using iterator = transform_iterator<F, Iterator, Reference, Value>;
  using reference = typename iterator::reference;
  using value = typename iterator::value_type;
  static constexpr bool has_hidden_result = is_device_lambda_v<F> && std::is_same_v<Reference, use_default>;
  static constexpr bool is_writable =
      std::is_lvalue_reference_v<reference> && !std::is_const_v<std::remove_reference_t<reference>>;

  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const iterator& transformed) {
    // A const reference that may dangle is replaced by a copy.
    using base = lowered_part_t<Backend, Iterator>;
    constexpr bool keeps_const_reference = !is_writable &&
                                           gives_lasting_reference_v<F, reference, iterator_value_t<Iterator>, base> &&
                                           std::is_same_v<remove_cvref_t<reference>, value>;
    using visible = std::conditional_t<is_writable || keeps_const_reference, reference, remove_cvref_t<reference>>;
    using result = std::conditional_t<has_hidden_result, deduced, visible>;
    using function = on_element<F, iterator_value_t<Iterator>, function_for<Backend, result, F>>;
    const function f{{transformed.functor()}};
    if constexpr (has_hidden_result ||
                  ((std::is_same_v<result, value> || keeps_const_reference) && !is_wrapped_reference<value>::value)) {
      return detail::map_over(f, detail::lower_part(backend, transformed.base()));
    } else {
      return projected<value, function, base>{f, detail::lower_part(backend, transformed.base())};
    }
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
