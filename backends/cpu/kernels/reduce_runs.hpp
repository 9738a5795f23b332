// reduce_runs: in rounds, workers mark the heads and fold what follows their last; the caller carries the open run from
// chunk to chunk; the workers fold and write the runs that end in theirs.
//
// A run is cut at multiples of a fixed tile, and its pieces are joined from left to right, on any number of threads.
#pragma once

#include "../../base/segments.hpp"
#include "../../base/tree_order.hpp"
#include "../runtime/two_pass_schedule.hpp"
#include "bitmask.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class T, class Values, class Op>
struct run_folder {
  static constexpr index tile = sizeof(T) <= 16 ? 4096 : 256;

  Values values;
  Op op;

  static index piece_end(index first, index last) { return detail::min((first | (tile - 1)) + 1, last); }

  /// A piece of a run, within one tile. Small trees keep a long one from waiting on each operation in turn.
  T piece(index first, index last) const {
    constexpr int group = is_bytewise_v<T> && sizeof(T) <= 16 ? 4 : 1;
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

  __attribute__((noinline)) void extend(maybe<T>& total, index first, index last) const {
    for (; first < last; first = piece_end(first, last)) total.append(op, piece(first, piece_end(first, last)));
  }

  T run(index first, index last) const {
    if (piece_end(first, last) == last) return piece(first, last);
    maybe<T> total;
    extend(total, first, last);
    return *total;
  }
};

/// The last set bit's element, or the start of the chunk.
inline index last_marked(range chunk, const mark_word* words) {
  for (index k = (chunk.size() - 1) / marks_per_word; k >= 0; --k) {
    if (words[k] != 0) return chunk.first + (k + 1) * marks_per_word - 1 - __builtin_clzll(words[k]);
  }
  return chunk.first;
}

/// Writes the key of each run that starts in `chunk`, and the value of each that a head in it ends. `open` holds the
/// fold of the run that reaches into the chunk, and `runs` counts those that start before it.
template <class T, class Keys, class Folder, class KeySink, class ValueSink>
void emit_runs(range chunk, index round, const mark_word* heads, index runs, maybe<T>& open, Keys keys, Folder folder,
               KeySink key_sink, ValueSink value_sink) {
  const auto ask = [&](index i) {
    cpu::prefetch_word<seq::purpose::reading>(keys, i + round);
    cpu::prefetch_word<seq::purpose::reading>(folder.values, i + seq::prefetch_lead);
    seq::prefetch<seq::purpose::writing, marks_per_word / 2>(key_sink, runs + seq::prefetch_lead / 4);
    seq::prefetch<seq::purpose::writing, marks_per_word / 2>(value_sink, runs + seq::prefetch_lead / 4);
  };
  index previous = -1;
  cpu::for_each_marked<marks::set>(chunk, heads, ask, [&](index head) {
    if (previous >= 0) {
      T total = folder.run(previous, head);
      value_sink(runs - 1, total);
    } else if (head > 0) {
      folder.extend(open, chunk.first, head);
      value_sink(runs - 1, *open);
    }
    key_sink(runs++, keys(head));
    previous = head;
  });
}

/// For a short range of unknown cost: each run is folded whole, by the task that holds its head.
template <class Keys, class Folder, class KeySink, class ValueSink>
index reduce_short_runs(const worker_pool& workers, index n, const short_marks& heads, const Keys& keys,
                        const Folder& folder, const KeySink& key_sink, const ValueSink& value_sink) {
  cpu::for_each_range(workers, n, cost::unknown, [&](range part) {
    const Keys own_keys = keys;
    const Folder own_folder = folder;
    const KeySink to_keys = key_sink;
    const ValueSink to_values = value_sink;
    index run = heads.rank(part.first);
    for (index head = heads.next(part.first), end = 0; head < part.last; head = end, ++run) {
      end = heads.next(head + 1);
      auto total = own_folder.run(head, end);
      to_keys(run, own_keys(head));
      to_values(run, total);
    }
  });
  return heads.rank(n);
}

template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink>
index reduce_runs(const worker_pool& everyone, index n, const Keys& keys, const Values& values, const Equal& equal,
                  const Op& op, const KeySink& key_sink, const ValueSink& value_sink) {
  using folder = run_folder<T, Values, Op>;
  constexpr index scratch_bytes = 512 << 10;
  if (n == 0) return 0;
  if constexpr (runs_user_code_v<Keys, Values, Equal, Op, KeySink, ValueSink>) {
    if (worker_pool::is_short_pass(n, sizeof(T))) {
      const worker_pool markers = runs_user_code_v<Keys, Equal> ? everyone : everyone.at_most(1);
      const short_marks heads(markers, n, segment_heads<Keys, Equal>{keys, equal});
      return cpu::reduce_short_runs(everyone, n, heads, keys, folder{values, op}, key_sink, value_sink);
    }
  }
  const worker_pool workers = everyone.for_pass(n, sizeof(T)).at_most(scratch_bytes / index{sizeof(maybe<T>)} / 8);
  const rounds schedule(workers, n, detail::max(sizeof(value_t<Keys>), sizeof(T)), folder::tile);
  const mark_table table(workers, workers.size(), schedule.chunk());
  // For each worker, the open run that it is given, and the pieces after its last head.
  const index stride = 1 + schedule.chunk() / folder::tile;
  const scratch_array<maybe<T>> slots(workers, workers.size() * stride + 1);
  const auto for_each_last_piece = [&](int worker, range chunk, const auto& f) {
    index k = worker * stride + 1;
    for (index first = cpu::last_marked(chunk, table.words(worker)); first < chunk.last;) {
      const index last = folder::piece_end(first, chunk.last);
      f(range{first, last}, slots[k++]);
      first = last;
    }
  };

  index runs = 0;
  maybe<T>& open = slots[workers.size() * stride];  // as a local, g++ would warn that it may be empty
  schedule.run(
      overlap::allowed,
      [&](int worker, range chunk) {
        table.set_count(worker, cpu::mark(chunk, segment_heads<Keys, Equal>{keys, equal}, table.words(worker)));
        const folder local{values, op};
        for_each_last_piece(worker, chunk, [&](range piece, maybe<T>& total) {
          total.reset();
          local.extend(total, piece.first, piece.last);
        });
      },
      [&](int worker, range chunk) {
        if (table.count(worker) > 0) {
          slots[worker * stride] = open;
          open.reset();
        }
        for_each_last_piece(worker, chunk, [&](range /*piece*/, maybe<T>& total) { open.append(op, *total); });
        table.place(worker, runs);
      },
      [&](int worker, range chunk) {
        cpu::emit_runs(chunk, schedule.round(), table.words(worker), table.count(worker), slots[worker * stride], keys,
                       folder{values, op}, key_sink, value_sink);
      });
  value_sink(runs - 1, *open);
  return runs;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
