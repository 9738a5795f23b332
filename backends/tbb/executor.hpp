// oneTBB as an executor (cpu/executor.hpp). Tasks run in the caller's arena.
#pragma once

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "../cpu/executor.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::tbb {

struct executor {
  static int concurrency() { return ::tbb::this_task_arena::max_concurrency(); }

  static void run(int tasks, cpu::task_function f) {
    // Without isolation, this thread would run the caller's other tasks while it waits, perhaps holding their lock.
    ::tbb::this_task_arena::isolate([&] {
      // Use a separate context. If the caller's were cancelled, it would skip tasks whose results this call reads.
      ::tbb::task_group_context context(::tbb::task_group_context::isolated);
      const auto call = [f](int task) { f.call(f.context, task); };
      ::tbb::parallel_for(0, tasks, call, ::tbb::static_partitioner(), context);
    });
  }
};

}  // namespace detail::tbb
IMPEL_NAMESPACE_END
