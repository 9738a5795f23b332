// Implements <impel/sequence.hpp>.
#pragma once

#include "tabulate.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct progression {
  T init;
  T step;

  IMPEL_INLINE T operator()(index i) const {
    if constexpr (std::is_arithmetic_v<T>) {
      using wide = known::wrapping_t<T>;
      return static_cast<T>(static_cast<wide>(init) + static_cast<wide>(step) * static_cast<wide>(i));
    } else {
      return init + step * static_cast<std::size_t>(i);
    }
  }
};

template <class T, class Position>
struct device_check::inner_calls<progression<T>, Position>
    : all<functor<multiplies<>, const T&, std::size_t>, functor<plus<>, const T&, T>> {};

namespace generic {

template <class Policy, class Output, class T = iterator_value_t<Output>>
IMPEL_HOST_DEVICE void sequence(execution_policy<Policy>& policy, Output first, Output last, T init = T(0),
                                T step = T(1)) {
  generic::tabulate(policy, first, last, progression<T>{init, step});
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(sequence)
IMPEL_NAMESPACE_END
