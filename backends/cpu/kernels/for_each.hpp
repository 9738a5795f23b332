// for_each_index and map.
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

/// Where the cost is unknown, a worker's share makes at least this many tasks, so that others can steal from it.
inline constexpr int tasks_per_share = 16;

/// Fewer cheap elements than this take less time than a fork.
inline constexpr index shortest_shared = 1 << 13;

/// The tasks for a pass of uniform cost. A long one makes several for each worker, which evens out late threads.
inline int tasks_for(const worker_pool& workers, index n) {
  return workers.size() * static_cast<int>(detail::clamp<index>((n >> 18) / workers.size(), 1, 8));
}

/// How many elements a task takes. Zero means that the pass is not worth a fork.
inline index task_length(const worker_pool& workers, index n, cost kind) {
  constexpr index granule = 64;  // so that no two tasks write to one cache line
  if (workers.size() == 1 || n < (kind == cost::uniform ? shortest_shared : 2)) return 0;
  if (kind == cost::uniform) return detail::round_up(detail::divide_up(n, cpu::tasks_for(workers, n)), granule);

  const index tasks_each = detail::clamp<index>((n >> 13) / workers.size(), tasks_per_share, 256);
  const index length = detail::divide_up(n, tasks_each * workers.size());
  return detail::round_up(length, detail::min(detail::floor_power_of_two(length / 2), granule));
}

template <class Body>
__attribute__((noinline)) void call_on_range(const Body& body, range part) {
  body(part);
}

/// Calls body(range) for ranges that cover [0, n). Each of those n items stands for `elements_each` elements.
template <class Body>
void for_each_range(const worker_pool& workers, index n, cost kind, const Body& body, index elements_each = 1) {
  if (n <= 0) return;
  const index length = cpu::task_length(workers, n, kind);
  if (length == 0) return cpu::call_on_range(body, {0, n});
  const auto tasks = static_cast<int>(detail::divide_up(n, length));
  const auto run_tasks = [n, length, body](range some) {
    cpu::call_on_range(body, {some.first * length, detail::min(some.last * length, n)});
  };
  constexpr index few = 256;  // of fewer elements, one may be most of the work, and must not run alone
  constexpr index many = 32 * shortest_shared;  // this many hide the cost of stealing
  const index elements = n * elements_each;
  if (kind == cost::uniform || elements < few || elements >= many) {
    return workers.run(tasks, [run_tasks](int task) { run_tasks({task, task + 1}); });
  }
  const auto call = [](const void* erased, range some) { (*static_cast<decltype(&run_tasks)>(erased))(some); };
  cpu::fork_lazily(workers, elements < shortest_shared ? 1 : workers.size(), tasks, {call, &run_tasks});
}

// Here and in every primitive, a task copies its views: the compiler then knows that no store can change them.

template <class F>
void for_each_index(const worker_pool& workers, index n, const F& f) {
  cpu::for_each_range(workers, n, cost::unknown, [&](range part) {
    const F local = f;
    for (index i = part.first; i < part.last; ++i) local(i);
  });
}

/// `share` is the number of elements that this thread maps in all.
template <class Source, class Sink>
void map_range(range part, index share, Source source, Sink sink) {
  constexpr int bytes = arrays_of<Source>::bytes + arrays_of<Sink>::bytes;
  constexpr int block = detail::round_up(detail::divide_up(1536, detail::max(bytes, 4)), 16);
  // So many cannot be in the cache already.
  const bool streams = share * bytes > 1 << 20;
  for (index first = part.first, last = 0; first < part.last; first = last) {
    last = streams ? detail::min(first + block, part.last) : part.last;
    if (streams) {
      seq::prefetch<seq::purpose::reading, block>(source, first + 4 * block);
      seq::prefetch<seq::purpose::writing, block>(sink, first + 4 * block);
    }
    for (index i = first; i < last; ++i) sink(i, source(i));
  }
}

template <class From, class T,
          std::enable_if_t<std::is_same_v<const From, const T> && std::is_trivial_v<T> &&
                               std::is_trivially_assignable_v<T&, From&>,
                           int> = 0>
void map_range(range part, index /*share*/, span<From> source, span<T> sink) {
  std::memmove(sink.data + part.first, source.data + part.first, static_cast<std::size_t>(part.size()) * sizeof(T));
}

/// For a closure that travels in its job's cache line: a copy of a small view, and a reference to any other.
template <class View>
struct held {
  std::conditional_t<sizeof(View) <= 32 && std::is_trivially_copy_constructible_v<View>, View, const View&> view;
};

template <class Source, class Sink>
void map(const worker_pool& workers, index n, const Source& source, const Sink& sink) {
  const auto body = [share = n / workers.size(), from = held<Source>{source}, to = held<Sink>{sink}](range part) {
    cpu::map_range(part, share, from.view, to.view);
  };
  cpu::for_each_range(workers, n, cost_of_v<Source, Sink>, body);
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
