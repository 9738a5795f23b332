// A segmented reduction with merge-path load balancing (base/offsets.hpp). Long segments are split into pieces of a
// fixed size, and each task reduces the segments and pieces that start in its part of the path. The calling thread then
// finishes the segments that span several tasks.
#pragma once

#include "../../base/offsets.hpp"
#include "../runtime/parallel_loop.hpp"
#include "tree_reduce.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Returns whether the offsets were valid. If not, nothing is written.
template <class Source, class Offsets, class T, class Op, class Sink>
bool reduce_segments(const worker_pool& pool, const Source& source, const Offsets& offsets, const T& init, const Op& op,
                     const Sink& sink) {
  using segment = reduced_segment<T>;
  constexpr bool has_user_code = runs_user_code_v<Source, Op, Sink>;
  const worker_pool workers = has_user_code ? pool : pool.for_pass(offsets.path_length(), sizeof(T));

  // Phase 1: check the offsets.
  std::atomic<bool> are_valid{true};
  workers.for_pass(offsets.count, sizeof(int)).run(workers.size(), [&](int part) {
    const range own = range{0, offsets.count + 1}.part(part, workers.size());
    int wrong = 0;
    for (index s = own.first; s < own.last; ++s) wrong |= offsets.is_wrong(s) ? 1 : 0;
    if (wrong != 0) are_valid = false;
  });
  if (!are_valid) return false;

  // Phase 2: reduce the segments and pieces.
  const scratch_array<maybe<T>> totals(workers, 2 * segment::most_long_segments(offsets.n));
  const auto finish = [&](const segment& whole) {
    const auto total_of = [first = &totals[2 * whole.long_segment_number()]](index k) -> T& { return *first[k]; };
    sink(whole.number, cpu::tree_reduce(whole.pieces(), total_of, maybe<T>(init), op));
  };
  const index tasks = workers.size() == 1 ? 1
                                          : (has_user_code ? tuning::user_loop::min_tasks_per_worker
                                                           : tuning::segmented_reduce::tasks_per_worker) *
                                                workers.size();
  const scratch_array<maybe<segment>> unfinished(workers, tasks);
  workers.run(static_cast<int>(tasks), [&](int t) {
    const range slice = range{0, offsets.path_length()}.part(t, tasks);
    const index first = offsets.first_from(slice.first);
    for (index s = detail::max<index>(first - 1, 0); offsets.starts_before(slice.last, s); ++s) {
      const segment own{s, offsets.bounds(s)};
      if (own.is_short()) {
        if (s < first) continue;
        T total = init;
        for (index i = own.bounds.a; i < own.bounds.b; ++i) {
          T item = source(i);
          total = op(total, item);
        }
        sink(s, total);
        continue;
      }
      const index last_piece = own.pieces_before(slice.last);
      for (index k = own.pieces_before(slice.first); k < last_piece; ++k) {
        T total = cpu::tree_reduce(own.piece_size(k), shifted<Source>{source, own.piece_start(k)}, maybe<T>(), op);
        if (own.pieces() > 1) {
          totals[2 * own.long_segment_number() + k].set(total);
        } else {
          T start = init;
          sink(s, op(start, total));
        }
      }
      if (s >= first && own.pieces() > 1) last_piece == own.pieces() ? finish(own) : unfinished[t].set(own);
    }
  });

  // Phase 3: finish the segments that span several tasks.
  for (index t = 0; t < tasks; ++t) {
    if (unfinished[t]) finish(*unfinished[t]);
  }
  return true;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
