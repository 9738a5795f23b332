// for_each_index and map.
#pragma once

#include <chrono>
#include <cstring>

#include "../seq/prefetch.hpp"
#include "team.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

using range_function = void (*)(const void* body, range part);

/// A short range starts on the calling thread, and is shared out only if its elements turn out to be slow.
inline void run_short_range(const team& workers, index n, range_function call, const void* body) {
  using clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds patience{25};
  const clock::time_point start = clock::now();
  index done = 0;
  do {
    const index next = detail::smaller(4 * done + 1, n);
    call(body, {done, next});
    done = next;
    if (done == n) return;
  } while (clock::now() - start < patience);

  const index parts = detail::smaller(n - done, index{8} * workers.size());
  workers.deal(parts, [&](int /*worker*/, index part) { call(body, range{done, n}.part(part, parts)); });
}

/// Long ranges make several tasks for each worker, which lets an executor that steals even out unequal elements and
/// late threads.
inline int tasks_for(const team& workers, index n) {
  return workers.size() * static_cast<int>(detail::clamped<index>((n >> 18) / workers.size(), 1, 8));
}

template <class Body>
__attribute__((noinline)) void call_on_range(const void* body, range part) {
  (*static_cast<const Body*>(body))(part);
}

/// Calls body(range) for ranges that cover [0, n), in a pass that is too short for a fork unless the functor is slow.
template <class Body>
void for_each_range_if_slow(const team& workers, index n, const Body& body) {
  if (workers.size() == 1 || n <= 1) return cpu::call_on_range<Body>(&body, {0, n});
  cpu::run_short_range(workers, n, call_on_range<Body>, &body);
}

/// The same for a pass of any length.
template <class Body>
void for_each_range(const team& workers, index n, const Body& body) {
  constexpr index shortest_shared = 1 << 13;
  constexpr index granule = 64;  // so that no two tasks write to one cache line
  if (n <= 0) return;
  if (workers.size() == 1 || n < shortest_shared) return cpu::for_each_range_if_slow(workers, n, body);

  const int tasks = cpu::tasks_for(workers, n);
  const index share = detail::round_up(detail::divide_up(n, tasks), granule);
  workers.run(tasks, [n, share, body](int task) {
    if (task * share < n) cpu::call_on_range<Body>(&body, {task * share, detail::smaller(task * share + share, n)});
  });
}

// Here and in every primitive, a task copies its views: the compiler then knows that no store can change them.

template <class F>
void for_each_index(const team& workers, index n, const F& f) {
  cpu::for_each_range(workers, n, [&](range part) {
    const F local = f;
    for (index i = part.first; i < part.last; ++i) local(i);
  });
}

template <class Source, class Sink>
void map_range(range part, Source source, Sink sink) {
  constexpr int bytes = arrays_of<Source>::bytes + arrays_of<Sink>::bytes;
  constexpr int block = detail::round_up(detail::divide_up(1536, detail::larger(bytes, 4)), 16);
  // So many cannot be in the cache already.
  const bool streams = part.size() * bytes > 1 << 20;
  for (index first = part.first, last = 0; first < part.last; first = last) {
    last = streams ? detail::smaller(first + block, part.last) : part.last;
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
void map_range(range part, memory<From> source, memory<T> sink) {
  std::memmove(sink.data + part.first, source.data + part.first, static_cast<std::size_t>(part.size()) * sizeof(T));
}

/// For a closure that travels in its job's cache line: a copy of a small view, and a reference to any other.
template <class View>
struct held {
  std::conditional_t<sizeof(View) <= 32 && std::is_trivially_copy_constructible_v<View>, View, const View&> view;
};

template <class Source, class Sink>
void map(const team& workers, index n, const Source& source, const Sink& sink) {
  cpu::for_each_range(workers, n, [from = held<Source>{source}, to = held<Sink>{sink}](range part) {
    cpu::map_range(part, from.view, to.view);
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
