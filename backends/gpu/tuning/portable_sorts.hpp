// The sorts' part of the default tuning table. portable.hpp inherits it, and explains the terms.
#pragma once

#include "../../base/integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tables {

struct portable_sorts {
  /// The shared memory that a sort may spend on a tile. The rest of a block's memory holds its counters.
  static constexpr int sort_tile_bytes = 46 << 10;

  /// Where each path of sort/choose.hpp pays off, in items for each multiprocessor.
  struct sort_choice {
    static constexpr int max_to_enumerate = 16;
    static constexpr int max_for_multiway_radix = 500;
    static constexpr int max_for_multiway_merge = 1500;
    /// Not for each multiprocessor, but in all: a longer multiway merge needs a third pass, and loses to two-way
    /// merges.
    static constexpr int max_multiway_merge_length = 1 << 17;
    /// The host has to wait for the probe of the input, which a smaller sort would not repay.
    static constexpr int min_for_probe = 1000;
    /// The cheaper an item is to move and to compare, the longer the merge sort stays ahead. Below eight bytes, it
    /// always does.
    static constexpr int min_for_sample_sort(int item_bytes) { return item_bytes >= 8 ? 12000 : INT32_MAX; }
    static constexpr int min_for_indirect_sample_sort = 4000;
  };

  struct sort_probe {
    static constexpr int threads = 128;
    static constexpr int max_descents = threads / 4 - 1;  // in an input that looks sorted
  };

  struct block_merge_sort {
    /// `bytes` is the size of the key or of the value, whichever is larger.
    static constexpr int threads(int bytes) { return bytes <= 4 ? 512 : 320; }
    static constexpr int resident_blocks(int threads) { return threads < 512 ? 3 : 2; }
    static constexpr int max_items(int key_bytes, int value_bytes) {
      return detail::max(key_bytes, value_bytes) > 4 ? 9 : value_bytes > 0 ? 11 : 15;
    }
  };

  struct block_interpolation_sort {
    static constexpr int threads(int key_bytes) { return key_bytes <= 16 ? 512 : 256; }
    static constexpr int resident_blocks = 2;
    static constexpr int max_items(int code_bytes) { return code_bytes == 8 ? 9 : 11; }
    static constexpr int stripes_per_batch = 4;
    static constexpr int min_bins_per_code = 3;  // for duplicates to be spread by their positions
    /// Few warps meet a bin with more keys than this.
    static constexpr int unrolled_bin_size = 4;
    /// If more pairs of keys than this share a bin, a merge sort of the tile is faster. That is the break-even point
    /// for bins of equal size, whose reads conflict in the banks of shared memory.
    static constexpr int max_collisions = 32000;
  };

  /// This path earns its place at the smallest sizes. On an H100, it sorts 512 ints in 12.6 microseconds, against 20.1
  /// for the merge sort, and 512 strings in 36, against 320.
  struct enumeration_sort {
    static constexpr int load_batch = 4;
    static constexpr int rank_threads = 128;
    static constexpr int scatter_threads = 512;
    static constexpr int tile(int item_bytes) { return scatter_threads * (item_bytes <= 24 ? 4 : 2); }
  };

  struct multiway_merge {
    static constexpr int threads = 128;
    static constexpr int levels = 3;  // a pass merges 2^levels runs
    /// A block takes longer to sort a longer run than the device takes for one more pass.
    static constexpr int max_first_run = 2048;
  };

  struct serial_merges {
    static constexpr int threads = 512;
    static constexpr int max_items = 7;
  };

  struct radix_histogram {
    static constexpr int threads = 512;
    static constexpr int resident_blocks = 2;
    static constexpr int items(int key_bytes) { return detail::clamp(64 / key_bytes, 2, 16); }
    /// The least work for which a multiprocessor gets more than one block.
    static constexpr int tiles_per_block = 8;
    /// For the guess from a sample of keys: how many must lie on each side of its top bit, and how many of them may
    /// repeat a top digit if the keys are to count as uniform.
    static IMPEL_INLINE constexpr int min_split(int samples) { return samples / 8; }
    static IMPEL_INLINE constexpr int max_repeats(int samples) { return samples * samples / 160 + 1; }
  };

  struct radix_pass {
    static constexpr int threads = 384;
    static constexpr int resident_blocks = 2;
    /// Single bytes get long tiles, so that the status words add at most a tenth to the scratch. Other items get what
    /// fits beside the counters, which take 32 bytes for each thread in warps of 16.
    static constexpr int items(int key_bytes, int value_bytes) {
      if (key_bytes + value_bytes == 1) return 12288 / threads;
      return detail::min(20, (sort_tile_bytes - 128 - threads * 32) / (threads * detail::max(key_bytes, value_bytes)));
    }
    static constexpr int min_items = 4;
    static constexpr int look_back_window = 4;
  };

  struct radix_buckets {
    /// The part of a tile that the estimate of the largest bucket may fill, and the part of that to aim for.
    static constexpr float max_fill = 0.85F;
    static constexpr float preferred_fill = 0.3F;
    /// Safety factors on that estimate: for two digits of skewed keys, and for three digits or more.
    static constexpr float margin_if_skewed = 4;
    static constexpr float margin_of_many_digits = 32;
    /// Keys count as grouped if the squared difference of two bins is usually over this many times their sum, as it is
    /// for groups of about a dozen. Groups do no harm in buckets with at most `max_bits_with_groups` unsorted bits.
    static constexpr float max_dispersion = 5;
    static constexpr int max_bits_with_groups = 10;
    static constexpr int max_bits_for_full_buckets = 6;        // with so few unsorted bits, `preferred_fill` is ignored
    static constexpr float max_even_bin_fraction = 1.0F / 16;  // keys with more in one bin count as skewed
    /// How far a sample may exceed what the estimate predicts: in one bucket, and in all together.
    static IMPEL_INLINE constexpr float max_sampled_repeats(float expected) { return 5 + 4 * expected; }
    static IMPEL_INLINE constexpr float max_sampled_collisions(float expected) { return 8 + 1.3F * expected; }
    static constexpr int near_search = 1023;  // the keys among which a bucket's start is sought first
    static constexpr int min_partition = 1024;
    static constexpr int list_threads = 256;
  };

  struct radix_copy {
    static constexpr int threads = 256;
    static constexpr int items(int item_bytes) { return detail::clamp(64 / item_bytes, 1, 16); }
  };

  struct nearly_sorted_sort {
    /// The sort gives up if more than one item in this many is out of order.
    static constexpr int min_items_per_marked = 4;
    static constexpr int mark_threads = 256;
    static constexpr int mark_resident_blocks(int key_bytes) { return key_bytes <= 16 ? 4 : 2; }
    /// A thread takes one batch of items, and more, up to `max_batches`, once this many on each multiprocessor are
    /// busy.
    static constexpr int resident_threads = 1024;
    static constexpr int split_batch = 4;
    static constexpr int max_batches = 8;
    static constexpr int search_threads = 128;
    static constexpr int merge_threads = 256;
    static constexpr int merge_items(int item_bytes) { return detail::clamp(128 / item_bytes, 2, 8); }
  };

  struct sample_sort {
    /// With eight samples for each bucket, about one bucket in 10^7 grows to four times the mean size, and one in 10^11
    /// to 5.5 times. The larger mean is used only where it saves a radix pass.
    static constexpr int oversampling = 8;
    static constexpr int mean_bucket(int tile) { return tile * 2 / 11; }
    static constexpr int max_mean_bucket(int tile) { return tile / 4; }
    static constexpr int classify_threads = 512;
    static constexpr int classify_resident_blocks = 2;
    static constexpr int classify_items(int key_bytes) { return key_bytes <= 16 ? 4 : 1; }
    /// How many levels of the tree of splitters are held in shared memory.
    static constexpr int shared_levels(int key_bytes) {
      return detail::log2_of((48 << 10) / detail::max(key_bytes, 6));
    }
  };

  struct speculative_radix_sort {
    static constexpr int check_threads = 256;
    static constexpr int check_items = 8;
    /// A failure costs up to half the time of the merge sort that follows, and this spreads that over many sorts.
    static constexpr int skipped_after_failure = 31;
  };

  struct segmented_sort {
    static constexpr int min_partition = 128;
    static constexpr int max_tiny_length = 64;
    static constexpr int tiny_load_batch = 5;
    static constexpr int tiny_items(int threads, int item_bytes) {
      return detail::clamp((45 << 10) / (threads * (item_bytes + 2)), 1, 9);
    }
    /// The shared memory for the tiles of all the warps of a block.
    static constexpr int warp_tiles_bytes = 44 << 10;
    static constexpr int max_warp_items = 11;
  };

  struct team_sort {
    static constexpr int items(int item_bytes) { return item_bytes <= 8 ? 8 : item_bytes <= 32 ? 4 : 1; }
  };
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END
