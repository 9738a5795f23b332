// The comparison sort for large inputs in no order: one stable pass parts the rows into buckets, which are then sorted
// each by one worker, in its cache. Buckets are noted before any row moves, so no comparator can make it lose one.
#pragma once

#include <new>
#include <optional>

#include "../../seq/sort/sample/leading_column_sort.hpp"
#include "../../seq/sort/sample/splitter_tree.hpp"
#include "../runtime/worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Rows, class Compare>
class sample_sorter {
  using merge_sorter = seq::merge_sorter<Rows, Compare>;
  using tree = seq::splitter_tree<decltype(Rows::keys), Compare>;
  static constexpr bool has_leading_number = is_radix_key_v<seq::leading_t<decltype(Rows::keys)>>;

 public:
  sample_sorter(const worker_pool& workers, const merge_sorter& sides, index n)
      : workers_(workers),
        sides_(sides),
        n_(n),
        buckets_(workers, n),
        next_(workers, workers.size()),
        splitters_(workers, tree::bucket_count),
        of_worker_(workers, has_leading_number ? workers.size() : 0) {}

  /// Returns false, with the rows untouched, if the sample gives no good splitters.
  bool sort() const {
    const int oversampling = n_ < index{1} << 22 ? 4 : 8;  // one thread sorts the sample
    sort_sample(tree::bucket_count * oversampling);
    if (!is_sample_usable(oversampling)) return false;
    const tree splitters(sides_.spare.keys, oversampling, sides_.before, splitters_.data());
    const auto share_of = [&](int worker) { return range{0, n_}.part(worker, workers_.size()); };
    workers_.run([&](int worker) {
      next_[worker] = {};
      splitters.classify(sides_.home.keys, share_of(worker), &buckets_[0], next_[worker].of_bucket);
    });
    index start = 0;
    for (int bucket = 0; bucket < tree::bucket_count; ++bucket) {
      for (int worker = 0; worker < workers_.size(); ++worker) {
        start += std::exchange(next_[worker].of_bucket[bucket], start);
      }
    }
    workers_.run([&](int worker) { scatter(share_of(worker), next_[worker].of_bucket); });
    sort_buckets();
    return true;
  }

 private:
  struct alignas(64) positions {
    index of_bucket[tree::bucket_count];
  };

  /// Leaves `count` random rows, sorted, in the first of the spare ones.
  void sort_sample(index count) const {
    for (index i = 0; i < count; ++i) {
      const auto offset = static_cast<index>((detail::scrambled(i) >> 32) % (n_ / count));
      sides_.spare.set(i, sides_.home, i * n_ / count + offset);
    }
    merge_sorter{sides_.spare, sides_.spare.from(count), sides_.before}.sort_into(seq::side::home, {0, count});
  }

  /// It is not if some key is so common that one worker would be left with it. Nor if a splitter is out of order with
  /// distant rows, as a NaN is: it would send many rows to the wrong buckets.
  bool is_sample_usable(int oversampling) const {
    const auto sample = sides_.into(seq::side::home);
    const int count = tree::bucket_count * oversampling;
    for (int k = 16; k < count; k += 8) {
      if (!sample.precedes(k - 16, k)) return false;
    }
    for (int splitter = oversampling - 1; splitter < count - 1; splitter += oversampling) {
      for (int distance = 32; distance < count; distance *= 2) {
        if (splitter >= distance && !sample.precedes(splitter - distance, splitter)) return false;
        if (splitter + distance < count && !sample.precedes(splitter, splitter + distance)) return false;
      }
    }
    return true;
  }

  __attribute__((noinline)) void scatter(range rows, index* next) const {
    const Rows from = sides_.home;
    const Rows to = sides_.spare;
    const std::uint8_t* const buckets = &buckets_[0];
    const auto ask = [&](index i) {
      seq::prefetch<seq::purpose::reading>(from.keys, i + seq::prefetch_lead);
      seq::prefetch<seq::purpose::reading>(from.values, i + seq::prefetch_lead);
    };
    const auto bucket_at = [&](index i) { return buckets[i]; };
    seq::bin_rows(rows, next, ask, bucket_at, [&](index i, index place) {
      // No hardware prefetcher follows so many streams.
      seq::prefetch<seq::purpose::writing, 1>(to.keys, place + seq::prefetch_step);
      seq::prefetch<seq::purpose::writing, 1>(to.values, place + seq::prefetch_step);
      to.set(place, from, i);
    });
  }

  void sort_buckets() const {
    const merge_sorter swapped{sides_.spare, sides_.home, sides_.before};
    if constexpr (has_leading_number) {
      const seq::leading_column_sorter by_leading_column(sides_.spare, sides_.home, sides_.before, 0, n_ - 1);
      std::atomic<bool> was_wrong{false};
      for_each_bucket([&](int worker, range rows) {
        const seq::guess verdict = was_wrong ? seq::guess::wrong : by_leading_column.sort(rows, of_worker_[worker]);
        if (verdict == seq::guess::wrong) was_wrong = true;
        if (verdict != seq::guess::right) swapped.sort_into(seq::side::spare, rows);
      });
    } else {
      for_each_bucket([&](int /*worker*/, range rows) { swapped.sort_into(seq::side::spare, rows); });
    }
  }

  /// The large ones go first, so that the workers finish together.
  template <class F>
  void for_each_bucket(const F& f) const {
    const index* const ends = next_[workers_.size() - 1].of_bucket;
    workers_.run_dynamic(2 * tree::bucket_count, [&](int worker, index turn) {
      const index bucket = turn % tree::bucket_count;
      const range rows{bucket == 0 ? 0 : ends[bucket - 1], ends[bucket]};
      const bool is_large = rows.size() > n_ * 3 / 4 / tree::bucket_count;
      if (is_large == (turn == bucket) && rows.size() > 0) f(worker, rows);
    });
  }

  const worker_pool& workers_;
  merge_sorter sides_;
  index n_;
  scratch_array<std::uint8_t> buckets_;
  scratch_array<positions> next_;
  scratch_array<slot<value_t<decltype(Rows::keys)>>> splitters_;
  scratch_array<seq::leading_column_scratch> of_worker_;
};

/// Returns whether the input suited it, and so is sorted.
template <class Rows, class Compare>
bool sample_sort(const worker_pool& workers, const seq::merge_sorter<Rows, Compare>& sides, index n) {
  // A byte for each row must stay within a tenth of its size, or within a mebibyte a worker.
  constexpr std::size_t row_bytes = row_bytes_v<decltype(Rows::keys)> + row_bytes_v<decltype(Rows::values)>;
  if (n < index{1} << 17 || (row_bytes < 11 && n > index{workers.size()} << 19)) return false;
  constexpr index probes = 128;
  index descents = 0;
  for (index probe = 0; probe < probes; ++probe) {
    const index i = probe * (n / probes) + static_cast<index>(detail::scrambled(probe) >> 55);
    descents += sides.into(seq::side::spare).precedes(i + 1, i) ? 1 : 0;
  }
  if (descents <= probes / 4 || descents >= probes * 3 / 4) return false;
  std::optional<sample_sorter<Rows, Compare>> sorter;
  try {
    sorter.emplace(workers, sides, n);
  } catch (const std::bad_alloc&) {
    return false;  // merging needs no more memory
  }
  return sorter->sort();
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
