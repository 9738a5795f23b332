// Two passes over a range that read memory once. Each worker surveys a chunk that fits its cache, the caller turns the
// findings into offsets or prefixes, and the worker then emits that chunk and surveys its next. Nobody spins.
#pragma once

#include "worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Half the smallest second-level cache in use, or a quarter of a typical one: the output passes through it too.
inline constexpr index chunk_bytes = 256 << 10;

/// Whether a worker may survey its next chunk while others still emit theirs.
enum class overlap { allowed, forbidden };

class rounds {
 public:
  /// Chunks start at multiples of `granule`.
  rounds(const worker_pool& workers, index n, std::size_t element_bytes, index granule) : workers_(workers), n_(n) {
    const index longest = detail::max(chunk_bytes / static_cast<index>(element_bytes), granule);
    const index chunks = detail::round_up(detail::divide_up(n, longest), workers.size());
    chunk_ = detail::round_up(detail::divide_up(n, chunks), granule);
  }

  index chunk() const { return chunk_; }
  /// From one of a worker's chunks to its next, which it should prefetch while it emits.
  index round() const { return chunk_ * workers_.size(); }

  /// Calls survey(worker, range), plan(worker, range) and emit(worker, range) for each chunk, in that order. The plans
  /// run on the calling thread, from left to right.
  template <class Survey, class Plan, class Emit>
  void run(overlap mode, const Survey& survey, const Plan& plan, const Emit& emit) const {
    for_each_round(mode, plan, [&](index emitted, index surveyed) {
      workers_.run([&](int worker) {
        if (const range chunk = chunk_of(emitted, worker); chunk.size() > 0) emit(worker, chunk);
        if (const range chunk = chunk_of(surveyed, worker); chunk.size() > 0) survey(worker, chunk);
      });
    });
  }

  /// The same for a survey of unknown cost, which is called as survey(worker, range, part) for each part of a chunk.
  /// Other threads may steal the parts, even while the worker still emits its previous chunk.
  template <class Survey, class Plan, class Emit>
  void run_in_parts(overlap mode, index part_length, const Survey& survey, const Plan& plan, const Emit& emit) const {
    for_each_round(mode, plan, [&](index emitted, index surveyed) {
      const int tasks_each = 1 + (surveyed < n_ ? static_cast<int>(detail::divide_up(chunk_, part_length)) : 0);
      workers_.run(tasks_each * workers_.size(), [&](int task) {
        const int worker = task / tasks_each;
        if (task % tasks_each == 0) {
          if (const range chunk = chunk_of(emitted, worker); chunk.size() > 0) emit(worker, chunk);
          return;
        }
        const range chunk = chunk_of(surveyed, worker);
        const index first = chunk.first + (task % tasks_each - 1) * part_length;
        if (first < chunk.last) survey(worker, chunk, range{first, detail::min(first + part_length, chunk.last)});
      });
    });
  }

 private:
  /// step(emitted, surveyed) gets the starts of two rounds, where n stands for none.
  template <class Plan, class Step>
  void for_each_round(overlap mode, const Plan& plan, const Step& step) const {
    for (index first = 0; first < n_; first += round()) {
      if (first == 0 || mode == overlap::forbidden) step(n_, first);
      for (int worker = 0; worker < workers_.size(); ++worker) {
        if (const range chunk = chunk_of(first, worker); chunk.size() > 0) plan(worker, chunk);
      }
      step(first, mode == overlap::forbidden ? n_ : first + round());
    }
  }

  range chunk_of(index round_start, int worker) const {
    const index first = round_start + worker * chunk_;
    return {first, detail::min(first + chunk_, n_)};
  }

  worker_pool workers_;
  index n_;
  index chunk_;
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
