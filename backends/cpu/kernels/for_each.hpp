// The for_each_index and map primitives, and the parallel loop that the other kernels use too.
//
// A loop of cheap elements is divided evenly. A loop that runs the user's code is divided into many tasks for work
// stealing, and forks lazily if it is short (runtime/lazy_fork.hpp).
#pragma once

#include <cstring>

#include "../../seq/prefetch.hpp"
#include "../runtime/cost_traits.hpp"
#include "../runtime/lazy_fork.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Whether the elements of a pass take about equal, short times, or run the user's code.
enum class cost { uniform, unknown };

template <class... Views>
inline constexpr cost cost_of_v = runs_user_code_v<Views...> ? cost::unknown : cost::uniform;

/// The number of tasks for a pass of uniform cost.
inline int tasks_for(const worker_pool& workers, index n) {
  return workers.size() * static_cast<int>(detail::clamp<index>(n / tuning::uniform_loop::task_size / workers.size(), 1,
                                                                tuning::uniform_loop::max_tasks_per_worker));
}

/// The number of elements in a task, or 0 if the loop should not fork.
inline index task_length(const worker_pool& workers, index n, cost kind, index elements_each) {
  constexpr index alignment = tuning::cache_line_bytes;  // In elements, so that no two tasks write to one cache line.
  if (workers.size() == 1 || n < 2 || (kind == cost::uniform && n * elements_each < tuning::uniform_loop::min_parallel))
    return 0;
  if (kind == cost::uniform) return detail::round_up(detail::divide_up(n, cpu::tasks_for(workers, n)), alignment);

  const index tasks_per_worker =
      detail::clamp<index>(n / tuning::user_loop::task_size / workers.size(), tuning::user_loop::min_tasks_per_worker,
                           tuning::user_loop::max_tasks_per_worker);
  const index length = detail::divide_up(n, tasks_per_worker * workers.size());
  return detail::round_up(length, detail::min(detail::floor_power_of_two(length / 2), alignment));
}

template <class Body>
__attribute__((noinline)) void call_on_range(const Body& body, range part) {
  body(part);
}

/// Calls body(range) for ranges that cover [0, n). Each index counts as `elements_each` elements of work.
template <class Body>
void for_each_range(const worker_pool& workers, index n, cost kind, const Body& body, index elements_each = 1) {
  if (n <= 0) return;
  const index length = cpu::task_length(workers, n, kind, elements_each);
  if (length == 0) return cpu::call_on_range(body, {0, n});
  const auto tasks = static_cast<int>(detail::divide_up(n, length));
  const auto run_tasks = [n, length, body](range some) {
    cpu::call_on_range(body, {some.first * length, detail::min(some.last * length, n)});
  };
  const index elements = n * elements_each;
  if (kind == cost::uniform || elements < tuning::lazy_fork::min_size || elements >= tuning::lazy_fork::max_size) {
    const worker_pool runners = kind == cost::uniform ? workers.with_backoff() : workers;
    return runners.run(tasks, [run_tasks](int task) { run_tasks({task, task + 1}); });
  }
  if (elements <= tuning::lazy_fork::max_serial_start)
    return cpu::fork_lazily_from_caller(workers, tasks, task_runner(&run_tasks));
  cpu::fork_lazily_from_slices(workers, tasks, run_tasks);
}

// In every kernel, a task works on local copies of its views. The compiler then knows that no store can change them.

template <class F>
void for_each_index(const worker_pool& workers, index n, const F& f) {
  cpu::for_each_range(workers, n, cost::unknown, [&](range part) {
    const F local = f;
    for (index i = part.first; i < part.last; ++i) local(i);
  });
}

/// `per_worker` is the number of elements that each worker maps in the whole call.
template <class Source, class Sink>
void map_range(range part, index per_worker, Source source, Sink sink) {
  constexpr int bytes = arrays_of<Source>::bytes + arrays_of<Sink>::bytes;
  constexpr int block = detail::round_up(detail::divide_up(tuning::map::block_bytes, detail::max(bytes, 4)), 16);
  const bool prefetches = per_worker * bytes > tuning::map::min_prefetched_bytes;
  for (index first = part.first, last = 0; first < part.last; first = last) {
    last = prefetches ? detail::min(first + block, part.last) : part.last;
    if (prefetches) {
      seq::prefetch<seq::access::read, block>(source, first + tuning::map::prefetch_blocks * block);
      seq::prefetch<seq::access::write, block>(sink, first + tuning::map::prefetch_blocks * block);
    }
    for (index i = first; i < last; ++i) sink(i, source(i));
  }
}

/// A plain copy is a memmove.
template <class From, class T,
          std::enable_if_t<std::is_same_v<const From, const T> && std::is_trivial_v<T> &&
                               std::is_trivially_assignable_v<T&, From&>,
                           int> = 0>
void map_range(range part, index /*per_worker*/, span<From> source, span<T> sink) {
  std::memmove(sink.data + part.first, source.data + part.first, static_cast<std::size_t>(part.size()) * sizeof(T));
}

/// Captures a small view by value and a large one by reference, so that a closure fits in its job's cache line.
template <class View>
struct captured {
  std::conditional_t<sizeof(View) <= 32 && std::is_trivially_copy_constructible_v<View>, View, const View&> view;
};

template <class Source, class Sink>
void map(const worker_pool& workers, index n, const Source& source, const Sink& sink) {
  const auto body = [per_worker = n / workers.size(), from = captured<Source>{source},
                     to = captured<Sink>{sink}](range part) { cpu::map_range(part, per_worker, from.view, to.view); };
  constexpr cost kind = cost_of_v<Source, Sink>;
  constexpr int weight = (arrays_of<Source>::bytes + arrays_of<Sink>::bytes) / tuning::uniform_loop::bytes_per_element;
  cpu::for_each_range(workers, n, kind, body, kind == cost::uniform ? detail::max(weight, 1) : 1);
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
