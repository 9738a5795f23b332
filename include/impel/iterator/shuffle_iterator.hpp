/// \file
/// `shuffle_iterator`: 0 to n - 1 in a random order, with no memory behind them. It is the order that `shuffle`
/// applies.
#pragma once

#include "../detail/random/random_bijection.hpp"
#include "counting_iterator.hpp"

IMPEL_NAMESPACE_BEGIN

/// `Bijection` maps [0, n) onto itself.
template <class Index, class Bijection = detail::random_bijection>
class shuffle_iterator : public iterator_adaptor<shuffle_iterator<Index, Bijection>, counting_iterator<Index>> {
  static_assert(std::is_integral_v<Index>, "impel: shuffle_iterator permutes integers");

 public:
  template <class Engine, detail::require<std::is_constructible_v<Bijection, Index, Engine>> = 0>
  IMPEL_HOST_DEVICE shuffle_iterator(Index n, Engine&& engine) : order_(n, static_cast<Engine&&>(engine)) {}
  IMPEL_INLINE shuffle_iterator(Bijection order) : order_(order) {}

 private:
  friend class iterator_core_access;

  IMPEL_INLINE Index dereference() const { return static_cast<Index>(order_(*this->base())); }

  Bijection order_;
};

template <class Index, class Engine>
IMPEL_HOST_DEVICE shuffle_iterator<Index>
make_shuffle_iterator(Index n, Engine&& engine) {
  return {n, static_cast<Engine&&>(engine)};
}

IMPEL_NAMESPACE_END
