// The radix sort on one thread. One stable partition packs the rows into buckets that fit in the cache; each bucket is
// sorted there and unpacked. A bucket that turns out too large is partitioned in its turn.
#pragma once

#include "../../host_memory.hpp"
#include "passes.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// The scratch of a sort: a packed copy of the rows, and a sixteenth of that plus 704 KiB for the workers to share.
class radix_scratch {
 public:
  /// With more buckets, the partition loses what their sorts gain (the yardstick at 2^27, on Emerald Rapids).
  static constexpr int bucket_limit = 4096;

  static index shared_bytes(index n, index row_bytes) { return n * row_bytes / 16 + (704 << 10); }

  radix_scratch(const host_memory& memory, index n, index row_bytes, int workers) : row_bytes_(row_bytes) {
    const index own_bytes = shared_bytes(n, row_bytes) / workers;
    // Tables take up to a quarter of a worker's bytes, and spare rows the rest.
    const index affordable = own_bytes / 4 / index{sizeof(index)} / 3;
    max_buckets_ = static_cast<int>(detail::min<index>(detail::min(affordable, n / least_bucket), bucket_limit));
    table_size_ = detail::round_up(bucket_map::max_buckets(max_buckets_), 16);
    const index spare_bytes = detail::min<index>(own_bytes - table_size_ * index{sizeof(index)} - 256, 2 << 20);
    capacity_ = detail::min(spare_bytes / row_bytes, n);
    spare_stride_ = detail::round_up(capacity_ * row_bytes, 128);

    const index table_bytes = workers * table_size_ * index{sizeof(index)};
    block_ = memory.scratch(static_cast<std::size_t>(table_bytes + workers * spare_stride_ + n * row_bytes + 128));
    tables_ = static_cast<index*>(block_.data());
    spares_ = static_cast<char*>(block_.data()) + table_bytes;
    packed_ = spares_ + workers * spare_stride_;
  }

  void* packed() const { return packed_; }
  /// The most rows that a worker can sort in its cache.
  index capacity() const { return capacity_; }
  void* spare(int worker) const { return spares_ + worker * spare_stride_; }
  /// A count for each of the buckets that max_buckets() may come to.
  index* table(int worker) const { return tables_ + worker * table_size_; }
  int max_buckets() const { return max_buckets_; }

  /// Until they are scattered, the packed home of some rows has room for a sample of them.
  std::uint64_t* sample_storage(range rows) const {
    return static_cast<std::uint64_t*>(packed()) + detail::divide_up(rows.first * row_bytes_, 8);
  }

  /// How many buckets to aim for. They come out uneven, so the average is well under the capacity.
  int buckets_for(index rows, index at_least, index at_most) const {
    const index average = detail::min(capacity_ * 2 / 5, (index{128} << 10) / row_bytes_);
    return static_cast<int>(detail::clamp(rows / average, at_least, detail::min(at_most, rows / least_bucket)));
  }

 private:
  /// The least average of rows in a bucket, which keeps the sample a small part of them.
  static constexpr index least_bucket = 16 * bucket_map::samples_per_bucket;

  index row_bytes_;
  index capacity_;
  index spare_stride_;
  index table_size_;
  int max_buckets_;
  scratch_block block_;
  index* tables_;
  char* spares_;
  char* packed_;
};

/// One worker's sorts.
struct radix_sorter {
  const radix_passes& passes;
  const radix_scratch& scratch;
  int worker;

  /// Sorts rows of the columns. `cursors` has room for the buckets that `most_wanted` may come to.
  __attribute__((noinline, cold)) void sort(range rows, index* cursors, int most_wanted) const {
    // Buckets that are too large wait in a list, so the stack does not grow with the skew of the keys. Their rows wait
    // in the columns, and the packed home of each holds the link to the next.
    for (range waiting{0, 0}; rows.size() > 0;) {
      const int buckets = partition(rows, cursors, most_wanted);
      for (index k = 0, first = rows.first; k < buckets; first = cursors[k++]) {
        const range bucket{first, cursors[k]};
        if (sort_in_cache(bucket)) continue;
        passes.unpack(bucket);
        std::memcpy(scratch.sample_storage(bucket), &waiting, sizeof(range));
        waiting = bucket;
      }
      rows = waiting;
      if (rows.size() > 0) std::memcpy(&waiting, scratch.sample_storage(rows), sizeof(range));
    }
  }

  /// Sorts packed rows into the columns.
  __attribute__((noinline)) void finish(range rows) const {
    if (sort_in_cache(rows)) return;
    passes.unpack(rows);
    constexpr int most_on_stack = 512;  // the worker's table is still in use
    index cursors[bucket_map::max_buckets(most_on_stack)];
    sort(rows, cursors, most_on_stack);
  }

 private:
  /// The same, if they fit. Returns whether they did.
  bool sort_in_cache(range rows) const {
    if (rows.size() > scratch.capacity()) return false;
    passes.sort_packed(rows, scratch.spare(worker));
    return true;
  }

  /// Packs rows of the columns into buckets, and leaves the end of each in `cursors`. Returns how many there are: none,
  /// if the rows are sorted.
  __attribute__((noinline, cold)) int partition(range rows, index* cursors, int most_wanted) const {
    const key_summary codes = passes.summarize(rows, rows.first);
    if (codes.is_sorted) return 0;
    if (rows.size() <= scratch.capacity()) {
      passes.pack(rows);
      cursors[0] = rows.last;
      return 1;
    }

    const int wanted = scratch.buckets_for(rows.size(), 1, most_wanted);
    passes.sample(rows, wanted * bucket_map::samples_per_bucket, scratch.sample_storage(rows));
    const bucket_map map(codes, scratch.sample_storage(rows), wanted);
    std::memset(cursors, 0, static_cast<std::size_t>(map.buckets()) * sizeof(index));
    passes.count(rows, map, cursors);
    for (index bucket = 0, next = rows.first; bucket < map.buckets(); ++bucket) {
      next += std::exchange(cursors[bucket], next);
    }
    passes.scatter(rows, map, cursors);
    return map.buckets();
  }
};

template <class Keys, class Values, class Encoder>
void radix_sort(const host_memory& memory, index n, const Keys& keys, const Values& values, const Encoder& encode) {
  if (n < 2) return;
  const radix_scratch scratch(memory, n, row_bytes_v<Keys> + row_bytes_v<Values>, 1);
  const typed_radix_passes<Keys, Values, Encoder> passes(keys, values, encode, scratch.packed());
  radix_sorter{passes, scratch, 0}.sort({0, n}, scratch.table(0), scratch.max_buckets());
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
