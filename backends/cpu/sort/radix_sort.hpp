// radix_sort: the sort of seq/sort/radix/radix_sort.hpp, with each pass of the partition shared out, and the buckets
// dealt.
#pragma once

#include "../../seq/sort/radix/radix_sort.hpp"
#include "../runtime/worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

class parallel_radix_sorter {
  static constexpr index least_share = 4 << 10;  // rows
  static constexpr int most_giants = 64;

 public:
  /// Each worker needs enough rows to pay for four forks, and enough of the scratch to sort a bucket.
  static worker_pool workers_for(const worker_pool& everyone, index n, index row_bytes) {
    if (n < 4 * least_share) return everyone.at_most(1);
    return everyone.at_most(detail::min(n / least_share, seq::radix_scratch::shared_bytes(n, row_bytes) >> 15));
  }

  parallel_radix_sorter(const worker_pool& workers, const seq::radix_passes& passes, const seq::radix_scratch& scratch)
      : workers_(workers), passes_(passes), scratch_(scratch) {}

  __attribute__((noinline, cold)) void sort(range rows) const {
    if (workers_.size() == 1) {
      return seq::radix_sorter{passes_, scratch_, 0}.sort(rows, scratch_.table(0), scratch_.max_buckets());
    }
    const int buckets = survey_and_partition(rows);
    if (buckets == 0) return;
    const index* const ends = scratch_.table(workers_.size() - 1);
    sort_buckets(buckets, rows.size(), [&](index k) { return range{k == 0 ? rows.first : ends[k - 1], ends[k]}; });
  }

  // The steps of a sort follow. A sort across ranks takes them too, and moves the buckets before the last step.

  /// How many buckets to aim for, if so many teams like this one share them.
  int buckets_for(index rows, int teams) const {
    return scratch_.buckets_for(rows, index{8} * teams * workers_.size(), scratch_.max_buckets());
  }

  /// Also writes the codes of `samples` rows.
  seq::key_summary summarize(range rows, index samples, std::uint64_t* sample) const {
    workers_.run([&](int worker) {
      const range mine = rows.part(worker, workers_.size());
      const range picks = range{0, samples}.part(worker, workers_.size());
      ::new (scratch_.table(worker)) seq::key_summary(passes_.summarize(mine, rows.first));
      if (picks.size() > 0) passes_.sample(mine, picks.size(), sample + picks.first);
    });
    auto codes = seq::key_summary::empty();
    for (int worker = 0; worker < workers_.size(); ++worker) {
      seq::key_summary own{};
      std::memcpy(&own, scratch_.table(worker), sizeof(own));
      codes.include(own);
    }
    return codes;
  }

  /// Packs the rows by bucket, and returns the buckets' ends, which the last worker's table holds.
  const index* partition(range rows, const seq::bucket_map& map) const {
    const int parts = workers_.size();
    workers_.run([&](int worker) {
      std::memset(scratch_.table(worker), 0, static_cast<std::size_t>(map.buckets()) * sizeof(index));
      passes_.count(rows.part(worker, parts), map, scratch_.table(worker));
    });
    for (index bucket = 0, next = rows.first; bucket < map.buckets(); ++bucket) {
      for (int worker = 0; worker < parts; ++worker) next += std::exchange(scratch_.table(worker)[bucket], next);
    }
    workers_.run([&](int worker) { passes_.scatter(rows.part(worker, parts), map, scratch_.table(worker)); });
    return scratch_.table(parts - 1);
  }

  /// Sorts packed buckets into the columns. Together they have at most `rows` rows.
  template <class BucketAt>
  void sort_buckets(index buckets, index rows, const BucketAt& bucket_at) const {
    // A bucket that would keep one worker busy after the others have finished is a giant, which they all sort.
    const index fair_share = rows / detail::min(2 * workers_.size(), most_giants);
    const index largest_dealt = detail::max(fair_share, detail::max(scratch_.capacity(), 8 * least_share));
    range giants[most_giants];
    std::atomic<int> giant_count{0};
    // Neighbours are dealt together, since each is fetched while the one before it is sorted.
    const index hands = detail::min(buckets, index{12} * workers_.size());
    workers_.run_dynamic(hands, [&](int worker, index hand) {
      const range own = range{0, buckets}.part(hand, hands);
      for (index k = own.first; k < own.last; ++k) {
        const range bucket = bucket_at(k);
        if (bucket.size() <= largest_dealt) {
          seq::radix_sorter{passes_, scratch_, worker}.finish(bucket);
        } else {
          giants[giant_count++] = bucket;
        }
      }
    });
    for (int k = 0; k < giant_count; ++k) {
      workers_.run([&](int worker) { passes_.unpack(giants[k].part(worker, workers_.size())); });
      sort(giants[k]);
    }
  }

 private:
  /// Returns the number of buckets, or 0 if the rows are sorted. Its own frame keeps the map off the stack while `sort`
  /// recurses.
  __attribute__((noinline, cold)) int survey_and_partition(range rows) const {
    const int wanted = buckets_for(rows.size(), 1);
    std::uint64_t* const sample = scratch_.sample_storage(rows);
    const seq::key_summary codes = summarize(rows, wanted * seq::bucket_map::samples_per_bucket, sample);
    if (codes.is_sorted) return 0;
    const seq::bucket_map map(codes, sample, wanted);
    partition(rows, map);
    return map.buckets();
  }

  const worker_pool& workers_;
  const seq::radix_passes& passes_;
  const seq::radix_scratch& scratch_;
};

template <class Keys, class Values, class Encoder>
void radix_sort(const worker_pool& everyone, index n, const Keys& keys, const Values& values, const Encoder& encode) {
  constexpr index row_bytes = row_bytes_v<Keys> + row_bytes_v<Values>;
  if (n < 2) return;
  const worker_pool workers = parallel_radix_sorter::workers_for(everyone, n, row_bytes);
  const seq::radix_scratch scratch(workers, n, row_bytes, workers.size());
  const seq::typed_radix_passes<Keys, Values, Encoder> passes(keys, values, encode, scratch.packed());
  parallel_radix_sorter(workers, passes, scratch).sort({0, n});
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
