// cuda::par: an NVIDIA GPU. The names live in cuda_cub, as Thrust's do, because programs add overloads there.
#pragma once

#include "../../detail/primitives/systems/cuda.hpp"
#include "../gpu_system.hpp"
#include "error.hpp"

IMPEL_NAMESPACE_BEGIN
namespace cuda_cub {
using vendor = impel::detail::cuda::vendor;
}  // namespace cuda_cub

IMPEL_DETAIL_GPU_SYSTEM(cuda, cuda_cub)
IMPEL_NAMESPACE_END
