/// \file
/// `cuda::par`: an NVIDIA GPU. The names live in cuda_cub, as Thrust's do, because programs add overloads there.
#pragma once

#include "../../detail/primitives/systems/cuda.hpp"
#include "../gpu_system.hpp"
#include "error.hpp"

IMPEL_NAMESPACE_BEGIN
namespace cuda_cub {
using vendor = impel::detail::cuda::vendor;
}  // namespace cuda_cub

IMPEL_DETAIL_GPU_SYSTEM(cuda, cuda_cub)

namespace cuda_cub {
/// The wait at the end of a call. A user's policy may overload it, to wait in another way or not at all.
template <class Derived>
cudaError_t
synchronize_stream(execution_policy<Derived>& policy) {
  cuda_cub::synchronize(policy);
  return cudaSuccess;
}
}  // namespace cuda_cub

namespace detail {
namespace own_synchronization {
// This ties with the function above, so a call is well formed only if the policy has a better overload.
template <class Derived>
void synchronize_stream(cuda_cub::execution_policy<Derived>&);

template <class Policy>
using result_t = decltype(synchronize_stream(std::declval<Policy&>()));
}  // namespace own_synchronization

template <class Policy>
inline constexpr bool synchronizes_itself_v<Policy, std::void_t<own_synchronization::result_t<Policy>>> = true;
}  // namespace detail
IMPEL_NAMESPACE_END
