// The tuning table for CPUs: every size and threshold that was chosen by measurement, for the seq and cpu backends.
//
// The numbers were chosen on 16 cores of an Intel Xeon (Emerald Rapids: 48 KiB of L1 and 2 MiB of L2 for each core)
// and checked on two cores of an AMD EPYC, with g++ 12 and 13 and `benchmarks/run omp tbb` (docs/performance.md). No
// other processor has been measured, so this one table is also the default for all others. It assumes only 64-byte
// cache lines and at least 512 KiB of L2.
//
// Counts are in elements unless their name says otherwise. Only reduce_runs can change a floating-point result.
#pragma once

#include "../base/integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

struct tuning {
  static constexpr int cache_line_bytes = 64;

  static constexpr index decoding_task_size = 4096;  // of a run-length decoding

  struct batched_copy {
    static constexpr index group = 256;      // copies for each entry of the table that workers search
    static constexpr index fixed_cost = 64;  // of one copy, in bytes or elements
  };

  struct shift {
    static constexpr index min_task_bytes = 128 << 10;
    static constexpr index min_column_bytes = 2048;  // A shorter shift is divided into parts, and not into columns.
  };

  /// For the searches of <impel/search.hpp>, on a GPU too.
  struct pattern_search {
    static constexpr index first_prefix = 32;                // of a pattern, which one thread compares
    static constexpr index comparisons_per_round = 1 << 24;  // that cost as much as starting another round
    static constexpr index longest_followed_run = 32;        // that one thread of search_n follows
    static constexpr index longest_run_chunk = 1024;         // that a CPU thread of search_n summarises
    static constexpr index set_part_length = 256;            // that one thread of find_first_of compares
  };

  struct prefetch {
    static constexpr int step = 16;         // between two prefetches: a cache line of 32-bit elements
    static constexpr index distance = 512;  // how far a prefetch runs ahead in a sequential stream
  };

  // ---- Scheduling.

  /// A fork and join takes about as long as one thread's pass over 64 KiB.
  struct fork {
    static constexpr index min_pass_bytes = 64 << 10;
    static constexpr index min_bytes_per_worker = 8 << 10;
  };

  /// Loops whose elements are cheap and take equal times.
  struct uniform_loop {
    static constexpr index min_parallel = 1 << 14;
    static constexpr int bytes_per_element = 8;  // a map that reads and writes more counts as several elements
    static constexpr index task_size = 1 << 18;  // a long loop has several tasks a worker, in case one starts late
    static constexpr int max_tasks_per_worker = 8;
  };

  /// Loops that run the user's code, which need enough tasks for work stealing.
  struct user_loop {
    static constexpr index task_size = 1 << 13;
    static constexpr int min_tasks_per_worker = 16;
    static constexpr int max_tasks_per_worker = 256;
  };

  struct lazy_fork {
    static constexpr index min_size = 256;                    // in a shorter range, one element may be most of the work
    static constexpr index max_size = 1 << 18;                // a longer range hides the cost of work stealing
    static constexpr index max_serial_start = (1 << 13) - 1;  // a longer range starts on all workers
    static constexpr int timeout_microseconds = 25;
    static constexpr int min_sample_microseconds = 2;  // before the time of the rest is projected
    static constexpr int min_forked_microseconds = 10;
    static constexpr index serial_steps = 16;
    static constexpr index steps_per_slice = 8;
  };

  /// A stall lasts one or two time slices, 4 to 8 ms. Even an idle machine stalls for some tens of milliseconds after
  /// its threads have slept, which must not trigger a back-off.
  struct stall_backoff {
    static constexpr int min_stall_microseconds = 1000;
    static constexpr int max_stall_microseconds = 10000;
    static constexpr int trigger_microseconds = 100000;
    static constexpr int min_backoff_microseconds = 200000;
    static constexpr int max_backoff_microseconds = 1000000;
    static constexpr unsigned min_busy_microseconds = 200;  // a worker does not report a shorter time
  };

  struct two_pass {
    static constexpr index chunk_bytes = 256 << 10;  // half of a small L2, since the output passes through it too
  };

  // ---- The primitives.

  struct map {
    static constexpr index min_prefetched_bytes = 1 << 20;  // for one thread; less may be in the cache already
    static constexpr int block_bytes = 1536;
    static constexpr int prefetch_blocks = 4;
    static constexpr int scattered_batch = 8;  // positions that a scatter loads before it stores
    /// A scatter prefetches its targets if so many cores contend for them. On two, that only costs instructions.
    static constexpr int min_contending_workers = 4;
    static constexpr index scattered_prefetch_distance = 16;
  };

  /// The reduction tree, in reduce and scan.
  struct tree {
    static constexpr int block = 1024;                  // the largest node that is computed without recursion
    static constexpr int leaf = 8;                      // the size of an unrolled node
    static constexpr int long_leaf = 32;                // the same, in a reduction of small structs
    static constexpr std::size_t max_small_bytes = 16;  // of a value that fits in registers
    static constexpr std::size_t max_unrolled_bytes = 64;
#ifdef __clang__
    static constexpr int staged_leaf = leaf;  // the elements in each stored node of computed structs
#else
    static constexpr int staged_leaf = 1;  // g++ branches if it sees how both operands were made
#endif
    static constexpr int staged = 128;        // computed structs that are stored before they are combined
    static constexpr int column_block = 256;  // tuples of numbers that are combined one level at a time
    static constexpr int short_column_block = 16;
    static constexpr int min_tile = 16;        // for wider values
    static constexpr int head_test_size = 32;  // the smallest node of a keyed scan that is tested for segment heads
    static constexpr index prefetch_bytes = 4096;
  };

  struct reduce {
    static constexpr index tiles(index n) { return n < (1 << 22) ? 64 : 512; }
    static constexpr index order_free_tiles = 512;           // for integers that the user's code computes
    static constexpr std::size_t max_block_node_bytes = 32;  // wider values have tiles smaller than tree::block
  };

  struct select {
    static constexpr index max_compress_sparsity = 8;  // where fewer than one in this many are kept, a loop is faster
  };

  /// The fused pass of a pipeline.
  struct pipeline {
    /// The positions of a tile, given the bytes of one position in all buffers. A long tile makes a fork pay, and a
    /// short range has several tiles for each worker, in case its functors are costly. One thread stays in its L1
    /// cache.
    static constexpr index tile(int workers, index n, index bytes) {
      const index longest = (workers == 1 ? 64 << 10 : 3 << 19) / bytes;
      return detail::floor_power_of_two(
          detail::min(longest, detail::max<index>(n / (workers == 1 ? 1 : 4 * workers), 64)));
    }
    /// The tiles of one round. A short range has only one, so that idle workers can steal.
    static constexpr index tasks(int workers, index n, index tiles) {
      return workers > 1 && n <= lazy_fork::max_size && tiles <= 8 * workers + 1 ? tiles : workers;
    }
    static constexpr int part = 128;  // between two runs of prefetches; a multiple of 64
    static constexpr index prefetch_distance = 1024;
    static constexpr index primed_elements = 16;  // of an expansion, whose first outputs are made together
    static constexpr index closing_tail = 16;     // the first try for a carry that makes earlier elements irrelevant
  };

  struct extremum {
    static constexpr int block = 512;
    static constexpr int tested_block = 64;              // of a running minimum
    static constexpr index max_reread_bytes = 64 << 10;  // minmax reads a tile twice, so it must stay in the cache
  };

  struct scan {
    /// A parallel scan forks twice and reads its input twice, so it pays later than other passes do.
    static constexpr index min_parallel(index bytes) { return (128 << 10) / detail::max<index>(bytes, 8); }
    /// The parts of a shorter scan whose prefixes are the previous elements.
    static constexpr index neighbour_parts(int workers, index n) {
      return detail::clamp<index>(n / 16, 1, 16 * workers);
    }
    static constexpr index min_tiles = 64;
    static constexpr index min_tiles_per_chunk = 4;
    static constexpr int block = 256;  // short, since nothing is prefetched during a block's sweeps
    static constexpr int store_step = 32;
    static constexpr std::size_t max_block_bytes = 4;  // the sweeps' shuffles pay only for narrow numbers
  };

  struct find {
    static constexpr int block = 64;
    static constexpr index min_chunk = 1 << 12;
    static constexpr index max_chunk = 1 << 16;
    static constexpr index chunks_per_worker = 4;
    static constexpr index user_prefix = 1 << 14;  // searched first, when the predicate is the user's code
    static constexpr index min_size_for_user_prefix = 1 << 17;
  };

  struct binary_search {
    static constexpr int batch = 16;
    static constexpr std::size_t max_batched_bytes = 64;
    static constexpr int min_steps_saved = 4;      // by a predicted window, whose check costs two steps
    static constexpr std::size_t cost_bytes = 64;  // one search costs about as much as a pass over this many bytes
  };

  struct reduce_runs {
    static constexpr index tile(std::size_t bytes) { return bytes <= 16 ? 4096 : 256; }
    static constexpr int group(std::size_t bytes) { return bytes <= 16 ? 4 : 1; }
    static constexpr index max_scanned_run = 16;  // the average length up to which runs of integers take a keyed scan
  };

  struct segmented_reduce {
    static constexpr index tasks_per_worker = 4;
  };

  struct merge {
    static constexpr index block = 16 << 10;  // small, so that the four streams of a block behave alike
    static constexpr int tasks_per_worker(index share) {
      return static_cast<int>(detail::clamp<index>(share / block, 1, 16));
    }
    static constexpr index min_branchless = 64;
    static constexpr index min_interleaved_steps = 4;
    static constexpr std::size_t max_branchless_bytes = 16;
    static constexpr index outputs_per_sample = 4 << 10;
    static constexpr index max_samples = 16;
    static constexpr int min_splits_per_worker = 8;
    static constexpr index sample_steps = 32;
    static constexpr index max_mispredicted_run = 10;  // on longer runs from one input, branches are faster than none
    /// A merge gallops if one input gives fewer than one element in this many.
    static constexpr index skew_ratio(bool copies_longer) { return copies_longer ? 56 : 24; }
  };

  struct stencil {
    static constexpr index block_3d[3] = {16, 16, 128};
    static constexpr index block_2d[2] = {32, 512};
    static constexpr index block_1d = 8192;
    static constexpr index min_blocks_per_worker = 8;
  };

  // ---- The sorts.

  struct counting_pass {
    static constexpr int batch = 8;
  };

  struct counting_sort {
    static constexpr index fill_speedup = 8;  // filling bytes is this much faster than a pass over them
  };

  struct radix_sort {
    static constexpr index min_parallel = 16 << 10;
    static constexpr index min_per_worker = 4 << 10;  // pays for four forks
    static constexpr index min_scratch_bytes_per_worker = 32 << 10;
    static constexpr index max_buffer_bytes = 2 << 20;  // of a worker's alternate buffer
    static constexpr index bucket_bytes = 128 << 10;
    static constexpr int max_buckets = 4096;  // with more, the partition loses what the bucket sorts gain (at 2^27)
    static constexpr index min_buckets_per_worker = 8;
    static constexpr index tasks_per_worker = 12;
    static constexpr index min_cooperative_bucket = 32 << 10;  // the smallest bucket that all workers sort together
    static constexpr int histogram_bits = 11;
    static constexpr int samples_per_bucket = 16;
    static constexpr int full_bucket_samples = samples_per_bucket * 5 / 4;      // beyond which no bin joins a bucket
    static constexpr int overfull_bucket_samples = samples_per_bucket * 3 / 2;  // beyond which a bin is split
    static constexpr index average_bucket(index capacity) { return capacity * 2 / 5; }
    static constexpr int max_digit_bits = 11;
    static constexpr index min_two_pass_size = 128;
    static constexpr int extra_bits = 4;  // that two passes sort beyond the logarithm of the size, to leave few ties
    static constexpr index max_insertion = 16;
    static constexpr int count_batch(std::size_t item_bytes) { return item_bytes <= 8 ? 64 : 8; }
  };

  struct merge_sort {
    static constexpr index min_parallel = 4 << 10;
    static constexpr index min_per_worker = 1 << 10;
    static constexpr index leaf = 256;           // the longest run that is sorted bottom-up
    static constexpr index min_checked_run = 8;  // two runs of a leaf that are in order already are only copied
    static constexpr index merge_block = 2048;
    static constexpr index check_stride = 16;  // between the items that are checked after a merge
    static constexpr index nan_lookahead = 8;  // far enough to see past a few consecutive NaNs
    /// Runs that overlap by more than this are merged whole, since trimming them would save too little.
    static constexpr index max_trimmed(index n) { return n * 3 / 4; }
    /// If fewer items of a level overlap, only those are merged, and then copied back.
    static constexpr index max_copied_back(index n) { return n / 2; }
    static constexpr index column_padding = 272;  // keeps a buffer's columns out of each other's cache sets
  };

  struct nearly_sorted {
    static constexpr index min_size = 64;
    static constexpr index min_lookback = 8;
    /// Of the first `seen` items. With more out of order, a merge sort is faster.
    static constexpr index max_removed(index seen, index n) { return detail::min(seen / 4 + 4 * min_lookback, n / 4); }
  };

  struct sample_sort {
    static constexpr index min_size(int workers) {
      return detail::clamp<index>(workers * index{4096}, 1 << 13, 1 << 17);
    }
    static constexpr index min_forced_size = 1 << 12;  // the sample and its double buffer must fit in the input's size
    static constexpr index probes = 128;  // the pairs of neighbours that tell whether the input is shuffled
    static constexpr int batch = 8;
    /// Of the first `seen` items. If the comparator rejects more buckets, the leading field no longer predicts them.
    static constexpr index max_rejected(index seen) { return seen / 4 + 64; }
    static constexpr int min_check_distance = 16;    // from a splitter to the nearest sample that it is checked against
    static constexpr index heavy_bucket_factor = 8;  // times the average size
    static constexpr index min_large_bucket(index items, index buckets) { return items * 3 / 4 / buckets + 1; }
    static constexpr int max_heavy_key_fraction = 4;  // no key may make up more than one in this many
    /// One thread sorts the sample, so it is smaller for a small input.
    static constexpr int oversampling(index n) { return n < (1 << 22) ? 4 : 8; }
  };

  struct reproducible_reduce {
    static constexpr int block_bytes = 2048;
    static constexpr int short_block = 64;  // for what is left after the full blocks
    static constexpr int prefetch_blocks = 1;
  };

  struct scatter_reduce {
    static constexpr std::size_t cost_bytes = 16;  // an item costs about as much as a pass over this many bytes
    static constexpr int block = 64;
    static constexpr int prefetch_blocks = 3;
    /// The entries between two workers' tables. A core prefetches within a page, and would take lines that another
    /// writes.
    static constexpr index gap = 1024;
    static constexpr index settling_items = 32;      // for each slot, after which its key seldom rises
    static constexpr index max_slots_per_item = 16;  // in a bucket all of whose slots are visited
    /// Whether each worker has a table of all the slots.
    static constexpr bool privatizes(index n, index slot_count, int workers) {
      return slot_count <= 1 << 10 || (slot_count <= 1 << 17 && slot_count * workers <= (workers == 1 ? 4 * n : n));
    }
    /// A bucket's table is about as large as the L1 cache, unless that takes too many buckets or leaves too few.
    static constexpr int bucket_bits(int slot_bits, int workers) {
      const int fewest = slot_bits - (slot_bits <= 24 ? 8 : 9);
      return detail::max(detail::min(slot_bits - 3 - detail::log2_of(workers), 12), detail::max(fewest, 0));
    }
    static constexpr index max_unshared_items(index n, index bucket_slots, int workers) {
      return workers == 1 ? n : detail::max(n / workers / 2, 2 * bucket_slots * workers);
    }
  };

  struct segmented_sort {
    static constexpr index max_insertion = 24;
    static constexpr index min_parallel = 1 << 14;  // one thread sorts any shorter segment
    static constexpr index min_segments_per_worker = 4;
    static constexpr std::size_t cost_bytes = 64;  // sorting an item costs about as much as a pass over this many bytes
  };

  struct leading_field_sort {
    static constexpr int max_wrong_buckets = 4;  // before the guess is dropped for the other buckets
    static constexpr index block = 256;
    static constexpr int bin_bits = 13;
    static constexpr int nested_bin_bits = 8;
    static constexpr std::size_t buffer_bytes = 16 << 10;
    static constexpr index max_insertion = 32;
    static constexpr index max_mixed_bin = 16;  // a larger bin with several values gets a counting pass of its own
  };

  /// A CPU has no such limit of its own. This one makes a mistaken size an error there too.
  static constexpr std::size_t max_team_scratch_bytes = 16 << 20;
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
