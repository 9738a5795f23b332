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
    /// A comparator that reads memory may be slow, and the multiway merge calls it several times as often.
    static constexpr int max_for_indirect_multiway_merge = 400;
    /// Not for each multiprocessor, but in all: a longer multiway merge needs a third pass, and loses to two-way
    /// merges.
    static constexpr int max_multiway_merge_length = 1 << 17;
    /// The host has to wait for the probe of the input, which a smaller sort would not repay.
    static constexpr int min_for_probe = 1000;
    /// A host that does not wait has to launch every kernel that a fast path might need, and those of its fallback.
    static constexpr int min_for_queued_fast_path = 12000;
    /// The cheaper an item is to move and to compare, the longer the merge sort stays ahead. Below eight bytes, it
    /// always does.
    static constexpr int min_for_sample_sort(int item_bytes) { return item_bytes >= 8 ? 12000 : INT32_MAX; }
    static constexpr int min_for_indirect_sample_sort = 4000;
  };

  struct sort_probe {
    static constexpr int threads = 128;
    static constexpr int max_descents = threads / 4 - 1;  // in an input that looks sorted
    static constexpr int max_index_step = 8;              // between neighbours, in keys that look like indices in order
  };

  struct block_merge_sort {
    /// `bytes` is the size of the key or of the value, whichever is larger.
    static constexpr int threads(int bytes) { return bytes <= 4 ? 512 : 320; }
    static constexpr int resident_blocks(int threads) { return threads < 512 ? 3 : 2; }
    static constexpr int max_items(int key_bytes, int value_bytes) {
      return detail::max(key_bytes, value_bytes) > 4 ? 9 : value_bytes > 0 ? 11 : 15;
    }
  };

  /// In 48 KiB. The segmented sort uses this as it is, and the radix sort through `bucket_sort`.
  struct block_interpolation_sort {
    static constexpr std::size_t shared_limit = 48 << 10;
    static constexpr int threads(int key_bytes, int value_bytes) {
      return key_bytes <= 8 && value_bytes <= 16 ? 512 : 256;
    }
    static constexpr int resident_blocks = 2;
    /// An even number. Unless it is a multiple of eight, a thread's consecutive words are free of bank conflicts.
    static constexpr int items(int key_bytes, int value_bytes) {
      if (threads(key_bytes, value_bytes) == 256) return key_bytes <= 16 && value_bytes <= 16 ? 8 : 4;
      return value_bytes > 8 ? 4 : key_bytes > 4 ? 6 : 10;
    }
    static constexpr int min_bins_per_thread = 10;
    static constexpr int bins_per_item = 20;  // in a short tile
    /// With more keys than this in a bin, an LSD radix sort of the tile is faster.
    static constexpr int max_bin_size = 32;
  };
  using bucket_sort = block_interpolation_sort;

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
    static constexpr int max_only_run = 6144;  // of radix keys, which then need no pass at all
  };

  struct merge_pass {
    static constexpr int resident_threads(int key_bytes) { return key_bytes <= 4 ? 1536 : 1024; }
  };

  struct serial_merges {
    static constexpr int threads = 512;
    static constexpr int max_items = 7;
  };

  struct in_place_merge {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 4;
    static constexpr int shared_bytes = 40 << 10;
    static constexpr int max_items = 11;
  };

  struct radix_histogram {
    static constexpr int threads = 512;
    static constexpr int resident_blocks = 2;
    static constexpr int items(int key_bytes) { return detail::clamp(64 / key_bytes, 2, 16); }
    /// The least work for which a multiprocessor gets more than one block.
    static constexpr int tiles_per_block = 8;
    static constexpr int lanes_per_partner = 8;
    /// For the guess from a sample of keys: how many must lie on each side of its top bit, and how many times its share
    /// a bin may hold if the keys are to count as evenly spread.
    static constexpr std::uint32_t min_split = threads / 16;
    static constexpr std::uint32_t max_unevenness = 3;
    static constexpr int min_width = 6;  // of the top digits of such keys
    /// For the linear code of floats: the part of the sample's fullest bin that counts, and how many keys of the sample
    /// may share a bucket by chance.
    static constexpr float fullest_bin_discount = 0.6F;
    static constexpr std::uint32_t max_sharing_by_chance = 6;
  };

  struct radix_pass {
    static constexpr std::size_t shared_limit = 48 << 10;
    static constexpr int threads = 384;
    static constexpr int resident_blocks = 2;
    /// What is left for the tile beside the counters, which take 32 bytes for each thread in warps of 16.
    static constexpr int exchange_bytes = sort_tile_bytes - 1536 - threads * 32;
    /// Single bytes get long tiles, so that the status words add at most a tenth to the scratch.
    static constexpr int items(int key_bytes, int value_bytes) {
      if (key_bytes + value_bytes == 1) return 12288 / threads;
      return detail::min(20, exchange_bytes / (threads * detail::max(key_bytes, value_bytes)));
    }
    static constexpr int prefetched_tiles = 32;  // how far ahead a block prefetches keys for another
    static constexpr int look_back_window = 4;
    static constexpr int max_atomic_peers = 10;  // with more lanes in one bin, a warp ranks by ballots
  };

  struct radix_buckets {
    /// The part of a tile that the largest bucket may be expected to fill if the digits are independent, and how large
    /// the average key's bucket may then be measured, if they are to count as independent.
    static constexpr float max_fill = 0.85F;
    static IMPEL_INLINE constexpr float max_average(float expected) { return 1.3F * expected + 400; }
    /// Otherwise, the part of a tile that the average key's bucket may fill. At most that part of the keys overflows.
    static constexpr float max_average_fill = 0.3F;
    static constexpr int min_digit_bits = 5;  // a pass with fewer is no faster
    /// `value_bytes` is 0 in a sort of keys alone.
    static constexpr int cheap_digit_bits(int value_bytes) { return value_bytes > 0 ? 7 : 8; }
    /// By how many moves of the items the hybrid sort must beat the LSD sort, if sorting the buckets counts as one.
    static constexpr int min_saved_moves = 1;
    static constexpr int min_partition = 512;
    static constexpr int list_threads = 256;
  };

  struct radix_copy {
    static constexpr int threads = 256;
    static constexpr int items(int item_bytes) { return detail::clamp(64 / item_bytes, 1, 16); }
    static constexpr int blocks_per_multiprocessor = 8;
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
    static constexpr int search_resident_blocks = 8;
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

  /// for_each_index over a length in device memory.
  struct stored_length {
    static constexpr int threads = 256;
    static constexpr int blocks_per_multiprocessor = 32;
  };

  /// From this many keys of several words on, a sort by the top word and then of its ties takes fewer launches' time
  /// than a sort by each word.
  static constexpr index min_sorted_from_top_word = 1 << 16;

  struct team_sort {
    static constexpr int items(int item_bytes) { return item_bytes <= 8 ? 8 : item_bytes <= 32 ? 4 : 1; }
  };
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END
