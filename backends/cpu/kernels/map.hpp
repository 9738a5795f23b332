// The map primitive: stores source(i) in the sink for each i. A map that is too large for the cache prefetches both.
#pragma once

#include <cstring>

#include "../../seq/prefetch.hpp"
#include "../runtime/parallel_loop.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Source, class Sink>
IMPEL_ALWAYS_INLINE inline void map_elements(range part, const Source& source, const Sink& sink, int /*workers*/) {
  for (index i = part.first; i < part.last; ++i) sink(i, source(i));
}

/// A scatter loads its positions in batches. A processor may hold back a load until it knows the addresses of all
/// earlier stores, and then each position would wait for the one before. It also commits its stores in order, and so
/// waits for few of their cache lines at a time unless they are prefetched.
template <class Source, class Sink, class Positions>
IMPEL_ALWAYS_INLINE inline void map_elements(range part, const Source& source, const scattered<Sink, Positions>& sink,
                                             int workers) {
  constexpr int batch = tuning::map::scattered_batch;
  const auto position = [&](index i) { return static_cast<index>(sink.positions(i)); };
  if constexpr (!runs_user_code_v<Positions>) {
    constexpr index ahead = tuning::map::scattered_prefetch_distance;
    for (; workers >= tuning::map::min_contending_workers && part.size() > ahead; ++part.first) {
      seq::prefetch<seq::access::write, 1>(sink.sink, position(part.first + ahead));
      sink(part.first, source(part.first));
    }
  }
  for (; part.size() >= batch; part.first += batch) {
    index positions[batch];
    for (int k = 0; k < batch; ++k) positions[k] = position(part.first + k);
    for (int k = 0; k < batch; ++k) sink.sink(positions[k], source(part.first + k));
  }
  for (index i = part.first; i < part.last; ++i) sink(i, source(i));
}

/// Writing through a permutation that is stored in an array is a scatter too.
template <class Source, class Value, class Sink, class Position>
IMPEL_ALWAYS_INLINE inline void map_elements(range part, const Source& source,
                                             const permuted<Value, Sink, span<Position>>& sink, int workers) {
  cpu::map_elements(part, source, scattered<Sink, span<Position>>{sink.view, sink.positions}, workers);
}

/// `per_worker` is the number of elements that each of the `workers` maps in the whole call.
template <class Source, class Sink>
void map_range(range part, index per_worker, int workers, Source source, Sink sink) {
  constexpr int bytes = arrays_of<Source>::bytes + arrays_of<Sink>::bytes;
  constexpr int block = detail::round_up(detail::divide_up(tuning::map::block_bytes, detail::max(bytes, 4)), 16);
  const bool prefetches = per_worker * bytes > tuning::map::min_prefetched_bytes;
  for (index first = part.first, last = 0; first < part.last; first = last) {
    last = prefetches ? detail::min(first + block, part.last) : part.last;
    if (prefetches) {
      seq::prefetch<seq::access::read, block>(source, first + tuning::map::prefetch_blocks * block);
      seq::prefetch<seq::access::write, block>(sink, first + tuning::map::prefetch_blocks * block);
    }
    cpu::map_elements({first, last}, source, sink, workers);
  }
}

/// A plain copy is a memmove.
template <
    class From, class T,
    std::enable_if_t<
        std::is_same_v<const From, const T> && is_trivial_v<T> && std::is_trivially_assignable_v<T&, From&>, int> = 0>
void map_range(range part, index /*per_worker*/, int /*workers*/, span<From> source, span<T> sink) {
  std::memmove(sink.data + part.first, source.data + part.first, static_cast<std::size_t>(part.size()) * sizeof(T));
}

/// Captures a small view by value and a large one by reference, so that a closure fits in its job's cache line.
template <class View>
struct captured {
  std::conditional_t<sizeof(View) <= 32 && std::is_trivially_copy_constructible_v<View>, View, const View&> view;
};

template <class Source, class Sink>
void map(const worker_pool& workers, index n, const Source& source, const Sink& sink) {
  const auto body = [per_worker = n / workers.size(), count = workers.size(), from = captured<Source>{source},
                     to = captured<Sink>{sink}](range part) {
    cpu::map_range(part, per_worker, count, from.view, to.view);
  };
  constexpr cost kind = cost_of_v<Source, Sink>;
  constexpr int weight = (arrays_of<Source>::bytes + arrays_of<Sink>::bytes) / tuning::uniform_loop::bytes_per_element;
  cpu::for_each_range(workers, n, kind, body, kind == cost::uniform ? detail::max(weight, 1) : 1);
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
