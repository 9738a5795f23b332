// OpenMP as an executor (cpu/executor.hpp).
#pragma once

#ifdef _OPENMP
#include <omp.h>
#endif

#include "../cpu/executor.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::omp {

#ifdef _OPENMP

struct executor {
  /// Inside a parallel region this is 1, unless the program has allowed regions to nest.
  static int concurrency() { return omp_get_active_level() < omp_get_max_active_levels() ? omp_get_max_threads() : 1; }

  // Every thread joins, however few the tasks, because libgomp ends and restarts threads whenever a team changes size.
  // ThreadSanitizer cannot see how the runtime hands `f` to its threads; the tasks themselves are checked.
  __attribute__((no_sanitize("thread"))) static void run(int tasks, cpu::task_function f) {
#pragma omp parallel for schedule(static) firstprivate(tasks, f)
    for (int task = 0; task < tasks; ++task) f.call(f.context, task);
  }
};

#else

struct executor {
  template <bool HasOpenMP = false>
  static int concurrency() {
    static_assert(HasOpenMP, "impel: the omp system needs OpenMP. Compile with -fopenmp (nvcc: -Xcompiler -fopenmp).");
    return 1;
  }
  static void run(int tasks, cpu::task_function f);
};

#endif

}  // namespace detail::omp
IMPEL_NAMESPACE_END
