// The internals of Thrust that NVIDIA's CUB calls, so that CUB works in the same file as the alias headers.
#pragma once

#include <cuda_runtime.h>

// CUB counts on Thrust to include these.
#include <cuda/cmath>
#include <cuda/std/type_traits>
#if __has_include(<cuda/type_traits>)
#include <cuda/type_traits>
#endif
#if __has_include(<cuda/std/__cccl/cuda_capabilities.h>)
#include <cuda/std/__cccl/cuda_capabilities.h>
#endif

#include "../../type_traits/is_contiguous_iterator.hpp"
#include "execution_policy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The base 2 logarithm, rounded up.
template <class Integer>
IMPEL_INLINE constexpr Integer
log2_ri(Integer x) {
  Integer bits = 0;
  for (Integer rest = x - 1; rest > 0; rest /= 2) ++bits;
  return bits;
}

}  // namespace detail

namespace cuda_cub {
namespace detail {

/// A kernel launch. It never overlaps the one before, which is right whatever the kernels were compiled for.
struct triple_chevron {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
  dim3 cluster;

  IMPEL_HOST_DEVICE triple_chevron(dim3 grid_size, dim3 block_size, std::size_t shared = 0,
                                   cudaStream_t queue = nullptr, bool /*may_overlap*/ = false,
                                   dim3 cluster_size = {0, 0, 0})
      : grid(grid_size), block(block_size), shared_bytes(shared), stream(queue), cluster(cluster_size) {}

  template <class Kernel, class... Args>
  cudaError_t doit_host(Kernel kernel, const Args&... args) const {
    cudaLaunchAttribute clustering{};
    clustering.id = cudaLaunchAttributeClusterDimension;
    clustering.val.clusterDim = {cluster.x, cluster.y, cluster.z};
    const cudaLaunchConfig_t config{grid, block, shared_bytes, stream, &clustering, cluster.x == 0 ? 0U : 1U};
    return cudaLaunchKernelEx(&config, kernel, args...);
  }

  template <class Kernel, class... Args>
  IMPEL_DEVICE cudaError_t doit_device([[maybe_unused]] Kernel kernel, [[maybe_unused]] const Args&... args) const {
#ifdef __CUDACC_RDC__
    kernel<<<grid, block, shared_bytes, stream>>>(args...);
    return cudaPeekAtLastError();
#else
    return cudaErrorNotSupported;
#endif
  }

  template <class Kernel, class... Args>
  IMPEL_HOST_DEVICE cudaError_t doit(Kernel kernel, const Args&... args) const {
    IMPEL_DETAIL_RETURN_BY_SIDE(doit_device(kernel, args...), doit_host(kernel, args...));
  }
};

}  // namespace detail

namespace launcher {
using detail::triple_chevron;
}  // namespace launcher

}  // namespace cuda_cub
IMPEL_NAMESPACE_END
