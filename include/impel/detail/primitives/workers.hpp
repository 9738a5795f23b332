// The threads of a backend that runs on the host.
#pragma once

#include "../../../../backends/cpu/runtime/cost_traits.hpp"
#include "../../../../backends/cpu/runtime/worker_pool.hpp"
#include "backend.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Backend>
cpu::worker_pool host_workers(const Backend& backend) {
  if constexpr (is_serial_v<Backend>) {
    return {backend, 1, nullptr};
  } else {
    return backend.workers();
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
