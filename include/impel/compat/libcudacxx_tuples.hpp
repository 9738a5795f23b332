// Lets cuda::std::get and its traits take impel's own tuple and pair, which the backends other than CUDA use.
#pragma once

#include "../tuple.hpp"

#if IMPEL_DETAIL_HAS_LIBCUDACXX && !IMPEL_USE_LIBCUDACXX
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>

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
