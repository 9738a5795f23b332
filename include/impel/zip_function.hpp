/// \file
/// `zip_function`: calls a function of several arguments with the elements of one tuple, such as a zip_iterator gives.
#pragma once

#include "detail/views/functor_checks.hpp"
#include "tuple.hpp"

IMPEL_NAMESPACE_BEGIN

template <class F>
class zip_function {
 public:
  zip_function() = default;
  IMPEL_INLINE zip_function(F f) : f_(static_cast<F&&>(f)) {}

  template <class Tuple>
  IMPEL_INLINE decltype(auto) operator()(Tuple&& row) const {
    return apply(static_cast<Tuple&&>(row), std::make_index_sequence<tuple_size<std::decay_t<Tuple>>::value>{});
  }

  IMPEL_INLINE F& underlying_function() const { return f_; }

 private:
  template <class Tuple, std::size_t... Positions>
  IMPEL_INLINE decltype(auto) apply(Tuple&& row, std::index_sequence<Positions...> /*positions*/) const {
    detail::refuse_device_lambda<F>();
    return f_(impel::get<Positions>(static_cast<Tuple&&>(row))...);
  }

  mutable F f_;
};

template <class F>
struct detail::host_functors<zip_function<F>> : host_functors<F> {};

namespace detail::device_check {

template <class F, class Tuple, class Positions>
struct call_with_fields;
template <class F, class Tuple, std::size_t... Positions>
struct call_with_fields<F, Tuple, std::index_sequence<Positions...>>
    : functor<F, decltype(impel::get<Positions>(std::declval<Tuple>()))...> {};

template <class F, class Tuple>
struct inner_calls<zip_function<F>, Tuple>
    : call_with_fields<F, Tuple, std::make_index_sequence<tuple_size<std::decay_t<Tuple>>::value>> {};

}  // namespace detail::device_check

template <class F>
IMPEL_INLINE zip_function<std::decay_t<F>>
make_zip_function(F&& f) {
  return zip_function<std::decay_t<F>>(static_cast<F&&>(f));
}

IMPEL_NAMESPACE_END
