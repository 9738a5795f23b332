// The policy with which Thrust's CUDA system copies between host and device. Libraries built on its dispatch name it.
#pragma once

#include "../../copy.hpp"
#include "execution_policy.hpp"

IMPEL_NAMESPACE_BEGIN

namespace cuda_cub {

/// It refers to two policies, which must outlive it.
template <class From, class To>
struct cross_system : impel::execution_policy<cross_system<From, To>> {
  using backend_type = impel::detail::unusable_backend<impel::detail::systems_are_mixed>;
  impel::execution_policy<From>& sys1;
  impel::execution_policy<To>& sys2;

  IMPEL_HOST_DEVICE cross_system(impel::execution_policy<From>& from, impel::execution_policy<To>& to)
      : sys1(from), sys2(to) {}

  IMPEL_HOST_DEVICE cross_system<To, From> rotate() const { return {sys2, sys1}; }
};

template <class From, class To, class InputIt, class Size, class OutputIt>
OutputIt
copy_n(cross_system<From, To> systems, InputIt first, Size n, OutputIt result) {
  return impel::detail::copy_between(impel::detail::derived_cast(systems.sys1),
                                     impel::detail::derived_cast(systems.sys2), first, impel::detail::length_of(n),
                                     result);
}

template <class From, class To, class InputIt, class OutputIt>
OutputIt
copy(cross_system<From, To> systems, InputIt first, InputIt last, OutputIt result) {
  return cuda_cub::copy_n(systems, first, std::distance(first, last), result);
}

}  // namespace cuda_cub

IMPEL_NAMESPACE_END
