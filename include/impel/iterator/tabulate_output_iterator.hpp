/// \file
/// `tabulate_output_iterator`: calls f(i, x) when its element i is assigned x.
#pragma once

#include "../detail/views/lower.hpp"
#include "counting_iterator.hpp"
#include "detail/held_functor.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
template <class F, class Difference>
class tabulate_output_iterator_proxy {
 public:
  IMPEL_INLINE tabulate_output_iterator_proxy(const F& f, Difference position) : f_(f), position_(position) {}

  template <class T>
  IMPEL_INLINE const tabulate_output_iterator_proxy& operator=(const T& value) const {  // NOLINT(*-assign-operator*)
    f_(position_, value);
    return *this;
  }

 private:
  mutable F f_;
  Difference position_;
};
}  // namespace adl

template <class F, class Difference>
struct is_proxy_reference<tabulate_output_iterator_proxy<F, Difference>> : std::true_type {};

template <class F, class Difference>
struct tabulating {
  F f;
  Difference start;

  template <class T>
  IMPEL_INLINE void operator()(index i, const T& value) const {
    f(static_cast<Difference>(start + i), value);
  }
};

template <class F, class Difference>
inline constexpr bool is_write_only_v<tabulating<F, Difference>> = true;

}  // namespace detail

template <class F, class System = use_default, class Difference = std::ptrdiff_t>
class tabulate_output_iterator
    : public iterator_adaptor<tabulate_output_iterator<F, System, Difference>, counting_iterator<Difference>, void,
                              System, use_default, detail::tabulate_output_iterator_proxy<F, Difference>> {
 public:
  tabulate_output_iterator() = default;
  IMPEL_INLINE tabulate_output_iterator(F f) : f_(f) {}

 private:
  friend class iterator_core_access;
  friend struct detail::lowering<tabulate_output_iterator>;

  IMPEL_INLINE detail::tabulate_output_iterator_proxy<F, Difference> dereference() const {
    return {f_.get(), *this->base()};
  }

  detail::held_functor<F> f_;
};

template <class F>
IMPEL_INLINE tabulate_output_iterator<F>
make_tabulate_output_iterator(F f) {
  return f;
}

template <class F, class System, class Difference>
struct detail::lowering<tabulate_output_iterator<F, System, Difference>> {
  template <class Backend>
  static IMPEL_INLINE tabulating<function_for<Backend, void, F>, Difference> apply(
      const Backend& /*backend*/, const tabulate_output_iterator<F, System, Difference>& iterator) {
    return {{iterator.f_.get()}, *iterator.base()};
  }
};

IMPEL_NAMESPACE_END
