// The parallel CPU backend, over any executor (executor.hpp). It supplies a call with its threads.
#pragma once

#include "runtime/worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Executor>
struct backend : seq::host_memory {
  int most_threads = INT32_MAX;

  worker_pool workers() const {
    return worker_pool(*this, Executor::concurrency(), Executor::run).at_most(most_threads);
  }
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
