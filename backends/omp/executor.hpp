// OpenMP as an executor (cpu/executor.hpp).
#pragma once

#ifdef _OPENMP
#include <omp.h>

#include <atomic>

#include "../cpu/team.hpp"
#endif

#include "../cpu/executor.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::omp {

#ifdef _OPENMP

struct executor {
  /// Inside a parallel region this is 1, unless the program has allowed regions to nest.
  static int concurrency() { return omp_get_active_level() < omp_get_max_active_levels() ? omp_get_max_threads() : 1; }

  /// A thread runs its own stretch of the tasks, and then those that slower threads have not begun. OpenMP's dynamic
  /// schedule would move all of them between threads from call to call, away from their caches and pages.
  static void run(int tasks, cpu::task_function f) {
    constexpr int most_flags = 4096;
    const int threads = concurrency();
    if (tasks <= threads || tasks > most_flags) return run_evenly(tasks, f);

    std::atomic<bool> is_begun[most_flags];
    for (int task = 0; task < tasks; ++task) is_begun[task].store(false, std::memory_order_relaxed);
    const auto try_to_run = [&](index task) {
      if (is_begun[task].load(std::memory_order_relaxed)) return;
      if (!is_begun[task].exchange(true, std::memory_order_relaxed)) f.call(f.context, static_cast<int>(task));
    };
    cpu::team({}, threads, run_evenly).run([&](int thread) {
      const cpu::range own = cpu::range{0, tasks}.part(thread, threads);
      for (index task = own.first; task < own.last; ++task) try_to_run(task);
      for (index task = tasks - 1; task >= 0; --task) try_to_run(task);
    });
  }

 private:
  // The team is always whole, however few the tasks: libgomp ends and restarts threads whenever its size changes.
  // ThreadSanitizer cannot see how the runtime hands `f` to its threads; the tasks themselves are checked.
  __attribute__((no_sanitize("thread"))) static void run_evenly(int tasks, cpu::task_function f) {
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
