// Lowers libcu++'s iterators as their namesakes here are lowered, so that they reach the same fast paths.
#pragma once

#include "libcudacxx_iterators.hpp"

#if IMPEL_DETAIL_HAS_LIBCUDACXX_ITERATORS
#include "../iterator/constant_iterator.hpp"
#include "../iterator/discard_iterator.hpp"
#include "../iterator/permutation_iterator.hpp"
#include "../iterator/zip_iterator.hpp"

IMPEL_NAMESPACE_BEGIN

namespace detail {

template <>
struct lowering<::cuda::discard_iterator> {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const ::cuda::discard_iterator& /*iterator*/) {
    return detail::lower(backend, discard_iterator<>());
  }
};

template <class T, class Index>
struct lowering<::cuda::constant_iterator<T, Index>> {
  template <class Backend>
  static IMPEL_INLINE repeated<T> apply(const Backend& /*backend*/,
                                        const ::cuda::constant_iterator<T, Index>& iterator) {
    return {*iterator};
  }
};

template <class Base, class Indices>
struct lowering<::cuda::permutation_iterator<Base, Indices>> {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const ::cuda::permutation_iterator<Base, Indices>& iterator) {
    return detail::lower(backend, impel::make_permutation_iterator(iterator.base(), iterator.__index()));
  }
};

// A functor expects the rows of this zip to be libcu++'s tuples, which they stay only where ours are.
#if IMPEL_USE_LIBCUDACXX && __has_include(<cuda/__iterator/zip_iterator.h>)
template <class... Columns>
struct lowering<::cuda::zip_iterator<Columns...>> {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const ::cuda::zip_iterator<Columns...>& iterator) {
    return detail::lower(backend, impel::make_zip_iterator(iterator.__iterators()));
  }
};
#endif

}  // namespace detail

IMPEL_NAMESPACE_END
#endif
