// for_each_team starts a team of threads for each index. This header also brings the primitives that a team runs.
#pragma once

#include "../../../../backends/cpu/kernels/tree_scan.hpp"
#include "../../../../backends/gpu/team/backend.hpp"
#include "../../../../backends/gpu/team/launch.hpp"
#include "for_each.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

/// A GPU calls body(member, i) in every thread of a block or a warp. A CPU calls body(i) in one thread.
template <bool IsBlock, class Backend, class Body>
void for_each_team(const Backend& backend, index n, const Body& body) {
  if constexpr (Backend::is_gpu) {
    gpu::call<typename Backend::vendor> call(backend);
    gpu::for_each_team<IsBlock>(call, n, body);
    call.finish();
  } else {
    primitives::for_each_index(backend, n, body);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
