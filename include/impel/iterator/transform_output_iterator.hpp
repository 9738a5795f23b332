/// \file
/// `transform_output_iterator`: writes f(x) when it is assigned x.
#pragma once

#include "../detail/views/lower.hpp"
#include "detail/held_functor.hpp"
#include "iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
template <class F, class Iterator>
class transform_output_iterator_proxy {
 public:
  IMPEL_INLINE transform_output_iterator_proxy(const Iterator& target, const F& f) : target_(target), f_(f) {}

  template <class T>
  IMPEL_INLINE const transform_output_iterator_proxy& operator=(const T& value) const {  // NOLINT(*-assign-operator*)
    *target_ = f_(value);
    return *this;
  }

 private:
  mutable Iterator target_;
  mutable F f_;
};
}  // namespace adl

template <class F, class Iterator>
struct is_proxy_reference<transform_output_iterator_proxy<F, Iterator>> : std::true_type {};

}  // namespace detail

template <class F, class Iterator>
class transform_output_iterator
    : public iterator_adaptor<transform_output_iterator<F, Iterator>, Iterator, use_default, use_default, use_default,
                              detail::transform_output_iterator_proxy<F, Iterator>> {
 public:
  transform_output_iterator() = default;
  IMPEL_INLINE transform_output_iterator(const Iterator& base, F f)
      : transform_output_iterator::iterator_adaptor(base), f_(f) {}

 private:
  friend class iterator_core_access;
  friend struct detail::lowering<transform_output_iterator>;

  IMPEL_INLINE detail::transform_output_iterator_proxy<F, Iterator> dereference() const {
    return {this->base(), f_.get()};
  }

  detail::held_functor<F> f_;
};

template <class F, class Iterator>
IMPEL_INLINE transform_output_iterator<F, Iterator>
make_transform_output_iterator(Iterator base, F f) {
  return {base, f};
}

template <class F, class Iterator>
struct detail::lowering<transform_output_iterator<F, Iterator>> {
  template <class Backend>
  static IMPEL_INLINE premapped<function_for<Backend, deduced, F>, lowered_t<Backend, Iterator>> apply(
      const Backend& backend, const transform_output_iterator<F, Iterator>& iterator) {
    return {{iterator.f_.get()}, detail::lower(backend, iterator.base())};
  }
};

IMPEL_NAMESPACE_END
