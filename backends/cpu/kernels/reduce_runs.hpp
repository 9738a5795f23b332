// The reduce_runs primitive (reduce by key), as reduce-then-scan over cache-sized chunks
// (runtime/two_pass_schedule.hpp). The head of a run is its first element.
//
// A run is divided into pieces at multiples of a fixed tile size, and the pieces are combined from left to right. So
// the result does not depend on the number of threads.
#pragma once

#include "../../base/segments.hpp"
#include "../../base/tree_order.hpp"
#include "../../seq/branchless.hpp"
#include "../../seq/prefetch.hpp"
#include "../runtime/two_pass_schedule.hpp"
#include "bitmask.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class T, class Values, class Op>
struct run_reducer {
  static constexpr index tile = tuning::reduce_runs::tile(sizeof(T));

  Values values;
  Op op;

  static index piece_end(index first, index last) { return detail::min((first | (tile - 1)) + 1, last); }

  /// Reduces a piece of a run, within one tile. Groups of values shorten the chain of dependent operations.
  T piece(index first, index last) const {
    constexpr int group = is_bytewise_v<T> ? tuning::reduce_runs::group(sizeof(T)) : 1;
    T total = values(first++);
    if constexpr (group > 1) {
      for (; first + group <= last; first += group) {
        T node = detail::tree_node<group, T>(values, first, op);
        total = op(total, node);
      }
    }
    for (; first < last; ++first) {
      T item = values(first);
      total = op(total, item);
    }
    return total;
  }

  /// Appends [first, last) to `total`, piece by piece.
  IMPEL_NOINLINE void extend(maybe<T>& total, index first, index last) const {
    for (; first < last; first = piece_end(first, last)) total.append(op, piece(first, piece_end(first, last)));
  }

  T run(index first, index last) const {
    if (piece_end(first, last) == last) return piece(first, last);
    maybe<T> total;
    extend(total, first, last);
    return *total;
  }
};

/// The last head in a chunk, or the start of the chunk if it has none.
inline index last_head(range chunk, const mask_word* words) {
  for (index k = (chunk.size() - 1) / bits_per_word; k >= 0; --k) {
    if (words[k] != 0) return chunk.first + (k + 1) * bits_per_word - 1 - IMPEL_LEADING_ZEROS64(words[k]);
  }
  return chunk.first;
}

/// Writes the key of each run that starts in `chunk`, and the total of each run that ends before a head in it. `carry`
/// is the total so far of the run that enters the chunk, and `runs` is the number of runs that start before the chunk.
template <class T, class Keys, class Reducer, class KeySink, class ValueSink>
void write_runs(range chunk, index to_next_chunk, const mask_word* heads, index runs, maybe<T>& carry, Keys keys,
                Reducer reducer, KeySink key_sink, ValueSink value_sink) {
  const auto prefetch_at = [&](index i) {
    cpu::prefetch_for_word<seq::access::read>(keys, i + to_next_chunk);
    cpu::prefetch_for_word<seq::access::read>(reducer.values, i + tuning::prefetch::distance);
    seq::prefetch<seq::access::write, bits_per_word / 2>(key_sink, runs + tuning::prefetch::distance / 4);
    seq::prefetch<seq::access::write, bits_per_word / 2>(value_sink, runs + tuning::prefetch::distance / 4);
  };
  index previous = -1;
  cpu::for_each_bit<bits::set>(chunk, heads, prefetch_at, [&](index head) {
    if (previous >= 0) {
      T total = reducer.run(previous, head);
      value_sink(runs - 1, total);
    } else if (head > 0) {
      reducer.extend(carry, chunk.first, head);
      value_sink(runs - 1, *carry);
    }
    key_sink(runs++, keys(head));
    previous = head;
  });
}

/// write_runs() for short runs of integers, where a loop over each run would mispredict its end. A keyed scan without
/// branches gives the total before each element of a word, and each head then picks up the total before it.
template <class T, class Keys, class Values, class Op, class KeySink, class ValueSink>
IMPEL_NOINLINE void write_runs_by_scan(range chunk, const mask_word* heads, index runs, const maybe<T>& carry,
                                       Keys keys, run_reducer<T, Values, Op> reducer, KeySink key_sink,
                                       ValueSink value_sink) {
  constexpr T identity = Op::template identity<T>;
  T total = carry ? *carry : identity;
  for (index first = chunk.first; first < chunk.last; first += bits_per_word, ++heads) {
    const range part{first, detail::min(first + bits_per_word, chunk.last)};
    T before[bits_per_word];
    mask_word word = *heads;
    for (index k = 0; k < part.size(); ++k, word >>= 1) {
      before[k] = total;
      total = reducer.op(seq::branchless_select((word & 1) != 0, identity, total),
                         static_cast<T>(reducer.values(first + k)));
    }
    cpu::for_each_bit<bits::set>(
        part, heads, [](index /*i*/) {},
        [&](index head) {
          if (head > 0) value_sink(runs - 1, before[head - first]);
          key_sink(runs++, keys(head));
        });
  }
}

inline bool has_short_runs(range chunk, const mask_word* heads) {
  index count = 0;
  for (index k = 0; k < chunk.size() / bits_per_word; ++k) count += IMPEL_POPCOUNT64(heads[k]);
  return count * tuning::reduce_runs::max_scanned_run > chunk.size();
}

/// For a short range of unknown cost. The task that holds the head of a run reduces all of that run.
template <class Keys, class Reducer, class KeySink, class ValueSink>
index reduce_short_runs(const worker_pool& workers, index n, const ranked_bitmask& heads, const Keys& keys,
                        const Reducer& reducer, const KeySink& key_sink, const ValueSink& value_sink) {
  cpu::for_each_range(workers, n, cost::unknown, [&](range part) {
    const Keys own_keys = keys;
    const Reducer own_reducer = reducer;
    const KeySink to_keys = key_sink;
    const ValueSink to_values = value_sink;
    index run = heads.rank(part.first);
    const auto write = [&](index head, index end) {
      auto total = own_reducer.run(head, end);
      to_keys(run, own_keys(head));
      to_values(run++, total);
    };
    // The last run that starts in this part ends at the next head after it.
    const index first = heads.next(part.first, part.last);
    if (first == part.last) return;
    const index end = heads.next(part.last, n);
    const range words{first - first % bits_per_word, detail::min(end + 1, n)};
    index previous = first;
    cpu::for_each_bit<bits::set>(
        words, heads.words() + first / bits_per_word, [](index /*i*/) {},
        [&](index head) {
          if (head > first) write(std::exchange(previous, head), head);
        });
    if (end == n) write(previous, n);
  });
  return heads.rank(n);
}

template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink>
index reduce_runs(const worker_pool& pool, index n, const Keys& keys, const Values& values, const Equal& equal,
                  const Op& op, const KeySink& key_sink, const ValueSink& value_sink) {
  using reducer = run_reducer<T, Values, Op>;
  if (n == 0) return 0;
  if constexpr (runs_user_code_v<Keys, Values, Equal, Op, KeySink, ValueSink>) {
    if (worker_pool::is_short_pass(n, sizeof(T))) {
      const worker_pool head_workers = runs_user_code_v<Keys, Equal> ? pool : pool.at_most(1);
      const ranked_bitmask heads(head_workers, n, segment_heads<Keys, Equal>{keys, equal});
      return cpu::reduce_short_runs(pool, n, heads, keys, reducer{values, op}, key_sink, value_sink);
    }
  }
  const worker_pool workers = pool.for_pass(n, sizeof(T)).at_most(max_partials_bytes / index{sizeof(maybe<T>)} / 8);
  const two_pass_schedule schedule(workers, n, detail::max(sizeof(value_t<Keys>), sizeof(T)), reducer::tile);
  const chunk_masks table(workers, workers.size(), schedule.chunk());
  // Each worker has one slot for its carry-in, and one for each piece after the last head of its chunk.
  const index stride = 1 + schedule.chunk() / reducer::tile;
  const scratch_array<maybe<T>> partials(workers, workers.size() * stride + 1);
  const auto for_each_last_piece = [&](int worker, range chunk, const auto& f) {
    index k = worker * stride + 1;
    for (index first = cpu::last_head(chunk, table.words(worker)); first < chunk.last;) {
      const index last = reducer::piece_end(first, chunk.last);
      f(range{first, last}, partials[k++]);
      first = last;
    }
  };

  index runs = 0;
  maybe<T>& carry = partials[workers.size() * stride];  // As a local variable, it would draw a false warning from g++.
  schedule.run(
      overlap::allowed,
      // Upsweep: find the heads, and reduce the pieces after the last head.
      [&](int worker, range chunk) {
        table.set_count(worker,
                        cpu::evaluate_mask(chunk, segment_heads<Keys, Equal>{keys, equal}, table.words(worker)));
        const reducer local{values, op};
        for_each_last_piece(worker, chunk, [&](range piece, maybe<T>& total) {
          total.reset();
          local.extend(total, piece.first, piece.last);
        });
      },
      // Spine: pass the carry from chunk to chunk, and scan the numbers of heads.
      [&](int worker, range chunk) {
        if (table.count(worker) > 0) {
          partials[worker * stride] = carry;
          carry.reset();
        }
        for_each_last_piece(worker, chunk, [&](range /*piece*/, maybe<T>& total) { carry.append(op, *total); });
        table.scan_count(worker, runs);
      },
      // Downsweep: reduce and write the runs.
      [&](int worker, range chunk) {
        if constexpr (known::is_order_free_v<Op, T>) {
          if (cpu::has_short_runs(chunk, table.words(worker))) {
            return cpu::write_runs_by_scan({chunk.first, cpu::last_head(chunk, table.words(worker)) + 1},
                                           table.words(worker), table.count(worker), partials[worker * stride], keys,
                                           reducer{values, op}, key_sink, value_sink);
          }
        }
        cpu::write_runs(chunk, schedule.to_next(chunk), table.words(worker), table.count(worker),
                        partials[worker * stride], keys, reducer{values, op}, key_sink, value_sink);
      });
  value_sink(runs - 1, *carry);
  return runs;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
