// Lets libcu++'s tuple functions take impel's own tuples, which the backends other than CUDA use, and the reverse.
#pragma once

#include "../tuple.hpp"

#if IMPEL_DETAIL_HAS_LIBCUDACXX && !IMPEL_USE_LIBCUDACXX
#include <cuda/std/cmath>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/tuple>

#include "../iterator/zip_iterator.hpp"

IMPEL_NAMESPACE_BEGIN
template <class... Iterators>
IMPEL_INLINE zip_iterator<::cuda::std::tuple<Iterators...>> make_zip_iterator(
    ::cuda::std::tuple<Iterators...> iterators) {
  return iterators;
}
IMPEL_NAMESPACE_END

// NOLINTBEGIN(cert-dcl58-cpp,*-std-namespace-modification)
namespace cuda::std {
using ::impel::get;
}
// NOLINTEND(cert-dcl58-cpp,*-std-namespace-modification)

template <class... Ts>
struct cuda::std::tuple_size<impel::tuple<Ts...>> : cuda::std::integral_constant<::std::size_t, sizeof...(Ts)> {};
template <std::size_t Position, class... Ts>
struct cuda::std::tuple_element<Position, impel::tuple<Ts...>> : ::std::tuple_element<Position, impel::tuple<Ts...>> {};
#endif
