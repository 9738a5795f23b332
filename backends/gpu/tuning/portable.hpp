// The default tuning table, for every GPU that has no table of its own. The sorts' part is in portable_sorts.hpp.
//
// These numbers were chosen on Hopper (see hopper.hpp), within the limits that all supported GPUs share: 48 KiB of
// shared memory for a block, and warps of 16 to 64 lanes. They have not been measured on any other architecture.
//
// `threads` is the size of a block. `resident_blocks` is how many blocks should fit on a multiprocessor at once, which
// limits the registers of a thread; 0 leaves that to the compiler. `bytes` is the size of an element.
#pragma once

#include "../../base/integers.hpp"
#include "../device_traits.hpp"
#include "portable_sorts.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tables {

struct portable : portable_sorts {
  /// How this table's kernels run if the policy does not say.
  static constexpr progress default_progress = progress::device_default;

  // ---- Tiles and memory.

  static constexpr int cache_line_bytes = 128;
  /// The most bytes, over all arrays, that a thread loads as one vector of consecutive elements.
  static constexpr int max_vector_bytes = 64;
  /// Wider values are not staged in shared memory, unless a primitive below has a limit of its own.
  static constexpr int max_staged_bytes = 32;
  /// The loads that a thread has in flight when it copies a partial tile.
  static constexpr int partial_tile_loads = 4;
  /// Wider keys are loaded twice to find the heads of runs, and not passed from lane to lane.
  static constexpr int max_shuffled_key_bytes = 16;
  /// The registers, in bytes, in which a thread keeps the keys of runs while its block looks back.
  static constexpr int max_held_key_bytes = 16;
  /// A short range gets tiles with fewer items per thread, unless it would then have more tiles than this.
  static constexpr index short_tiles(int multiprocessors) { return index{2} * multiprocessors; }
  /// How far ahead of its own tile a block prefetches an input into the L2 cache. 0 turns that off.
  static constexpr int prefetch_bytes = 0;
  /// A functor may read only a part of a wider element, so those are not prefetched.
  static constexpr int max_prefetched_bytes = 64;
  /// A scan or a reduction whose table of tiles would be larger runs in batches, which reuse a table of this size.
  static constexpr int max_table_bytes = 896 << 10;

  /// For the algorithms that the frontend builds from primitives. No other table may change these.
  struct algorithms {
    static constexpr std::size_t max_running_extremum_bytes = 128;
    static constexpr std::size_t max_gathered_value_bytes = 64;  // This is for a merge by key.
    static constexpr index decoding_task_size = 8;               // Neighbouring threads should write close together.
    static constexpr index min_sorted_insertion = 1 << 17;
  };

  struct look_back {
    /// How many of the latest windows of tiles have usually not published their aggregates when a tile looks back.
    static constexpr unsigned recent_windows = 3;
    static constexpr int threads = 256;  // This is for the kernel that builds the upper levels.
  };

  struct back_off {
    static constexpr unsigned immediate_retries = 2;
    static constexpr unsigned base_nanoseconds = 32;
    static constexpr unsigned max_doublings = 14;
    static constexpr unsigned nanoseconds_per_spin = 32;
  };

  /// All files of a program share the runtime, so no table may change these.
  struct runtime {
    /// How often the host polls for a result before it asks the stream whether a kernel has faulted.
    static constexpr unsigned polls_between_queries = 1U << 16;
    /// The vendor's trait of this name (device_traits.hpp), under CUDA and HIP.
    static constexpr int divergent_block_threads = 256;
  };

  /// Copies between pageable host memory and a device. Files share one ring buffer, so no table may change these.
  struct staged_copy {
    /// From these sizes on, helper threads pay for the time that it takes to wake them.
    static constexpr std::size_t min_upload_bytes = 4 << 20;
    static constexpr std::size_t min_download_bytes = 1 << 20;
    static constexpr int ring_bytes = 16 << 20;
    static constexpr int chunk_bytes = 256 << 10;
    static constexpr int max_transfer_chunks = 16;
    static constexpr unsigned max_threads = 8;
  };

  // ---- The primitives.

  struct map {
    static constexpr int threads = 256;
    /// With up to this many elements for each multiprocessor, every element gets a thread, in case the functor is slow.
    static constexpr int resident_threads = 2048;
    /// The items per thread if no array is known behind the source or the sink.
    static constexpr int opaque_items = 4;
    /// The vectors per thread if the source reads no array, by the waves of blocks that one vector each would take. A
    /// block that only writes one vector per thread ends faster than the next block can be started.
    static constexpr int generated_vectors(index waves) { return waves > 4 ? 2 : 1; }
    /// Wider structs are stored directly, and not through shared memory.
    static constexpr int max_staged_bytes = 128;
    /// A struct of more words than this is filled whole, since choosing each word would take too many instructions.
    static constexpr int max_filled_words = 16;
    /// The items per thread of for_each, by the waves of blocks that one item each would take.
    static constexpr int for_each_items(index waves) { return waves <= 1 ? 1 : waves <= 16 ? 2 : 4; }
  };

  struct random_scatter {
    /// A scatter is probed if it has this many bytes, which then exceed the L2 cache, and if its elements are narrow.
    static constexpr index min_bytes = 48 << 20;
    static constexpr int max_element_bytes = 16;
    static constexpr int probe_threads = 1024;
    static constexpr int probe_items = 16;
    static constexpr int line_bytes = cache_line_bytes;
    static constexpr index min_spread_bytes = 40 << 20;
    static constexpr index head_start_bytes = 2 << 20;
    /// If the array is longer than the input by more than this factor, few stores share a sector in any order.
    static constexpr int max_sparsity = 4;
    static constexpr index window_bytes = 4 << 20;
    static constexpr int max_windows = 128;
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 3;
    /// `bytes` is the size of an element and its position together.
    static constexpr int items(int bytes) { return detail::min(144 / bytes, 16); }
  };

  struct reduce {
    /// Larger values are combined in place and without unrolling.
    static constexpr int max_unrolled_bytes = 64;
    /// The tiles of larger values have a single stripe.
    static constexpr int max_striped_bytes = 128;
    /// Large values fill the registers, and several blocks must still fit, so that one loads while another shuffles.
    static constexpr int threads(int bytes) { return bytes > 32 && bytes <= 128 ? 128 : 256; }
    static constexpr int resident_blocks(int bytes) { return bytes > max_unrolled_bytes ? 1 : bytes > 16 ? 3 : 4; }
    /// A user's functor may need many registers, and spilling them costs more than having fewer blocks.
    static constexpr int resident_blocks_with_functor(int bytes) { return bytes > 16 ? resident_blocks(bytes) : 0; }
    /// The length of a vector, given what would suit the source's arrays. A large value that is computed from small
    /// elements takes several of them, which saves shuffles.
    static constexpr int vector(int bytes, int source_bytes, int source_vector) {
      if (bytes > max_unrolled_bytes && bytes <= max_striped_bytes) return 1;
      if (bytes > max_unrolled_bytes) return detail::ceil_power_of_two(detail::divide_up(4 * bytes, threads(bytes)));
      if (bytes > 32) return source_bytes <= 8 ? detail::min(source_vector, 4) : 1;
      return source_bytes == 0 ? 2 : source_vector;
    }
    /// The vectors per thread. A thread loads up to 128 bytes, and takes about 16 large values.
    static constexpr int stripes(int bytes, int source_bytes, int vector) {
      if (bytes > max_unrolled_bytes) return bytes <= max_striped_bytes ? 4 : 1;
      if (bytes > 32) return stripes_with_functor(vector);
      // A box or an arg-min of points takes enough of them that few of its operations are those of the warp's tree.
      if (bytes > 16 && source_bytes == 12) return stripes_with_functor(vector);
      const int cost = vector * detail::max(4 * source_bytes, detail::max(8, bytes));
      return detail::floor_power_of_two(detail::min(8, 512 / cost));
    }
    /// A user's functor may be slow, so then a thread takes at most 16 elements, or two vectors.
    static constexpr int stripes_with_functor(int vector) { return detail::clamp(16 / vector, 2, 8); }
    /// A short range under a functor has one item per thread. That slows a cheap functor down unless all of these
    /// tiles are resident at once.
    static constexpr int max_short_tiles(int bytes) { return bytes > 16 ? 384 : 1024; }
    /// The bytes that a thread has in flight in a partial tile, where conditional loads keep them all in registers.
    static constexpr int partial_tile_bytes = 128;
    /// The items per thread when a block reduces the aggregates of other blocks.
    static constexpr int aggregate_items(int bytes) { return bytes > max_unrolled_bytes ? 1 : bytes <= 8 ? 8 : 4; }
    /// A block loads nothing while it counts itself as finished, so it takes several tiles if there are enough.
    static constexpr int max_tiles_per_block(int bytes) { return bytes > max_unrolled_bytes ? 1 : 8; }
    static constexpr int min_blocks_per_multiprocessor = 16;
  };

  struct unordered_reduce {
    static constexpr int threads = 256;
    /// The vectors per thread in a tile: up to 64 bytes of input, and up to 16 elements.
    static constexpr int stripes(int vector, int source_bytes) {
      return detail::clamp(64 / (vector * detail::max(source_bytes, 1)), 1, detail::max(16 / vector, 2));
    }
    static constexpr int remainder_loads = 8;
    /// These two take the elements for each multiprocessor. A short range is read without tiles, which spreads it
    /// evenly over the device in case its source is slow.
    static constexpr bool is_short(index elements) { return elements <= 32 << 10; }
    static constexpr index blocks_per_multiprocessor(index elements) {
      return detail::clamp<index>(elements / 2048, 2, 8);
    }
  };

  struct extremum {
    static constexpr int threads = 256;
    /// `bytes` is the size of a thread's running extrema.
    static constexpr int resident_blocks(int bytes) { return bytes <= 64 ? 4 : 0; }
    /// The vectors per thread in a tile: up to 128 bytes of input, and up to 16 elements.
    static constexpr int stripes(int vector, int bytes) {
      return detail::clamp(128 / (vector * bytes), vector == 1 ? 2 : 1, detail::max(16 / vector, 2));
    }
    static constexpr int remainder_loads(int bytes) { return detail::clamp(64 / bytes, 2, 8); }
    static constexpr std::size_t max_shuffled_bytes = 24;
    /// This takes the elements for each multiprocessor.
    static constexpr index blocks_per_multiprocessor(index elements) {
      return detail::clamp<index>(elements / 4096, 1, 4);
    }
  };

  struct batched_copy {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 4;
    static constexpr int items = 4;       // The vectors or elements that a thread loads before it stores any.
    static constexpr int edge_lanes = 4;  // The lanes that share the edges of one copy.
    /// One block copies a group with at most this many vectors or elements.
    static constexpr index max_short_group = 4096;
    static constexpr int blocks_per_multiprocessor = 16;  // This is for the longer groups.
  };

  struct find {
    static constexpr int threads = 256;
    static constexpr int blocks_per_multiprocessor = 8;
    static constexpr int items(int bytes) { return detail::clamp(64 / detail::max(bytes, 8), 1, 8); }
  };

  struct scan {
    static constexpr int max_staged_bytes = 64;
    /// Up to this size of a key and a value together, a keyed scan takes as many items as a plain one.
    static constexpr int max_narrow_keyed_bytes = 8;
    /// A staged tile of values of over 32 bytes fits in shared memory only if the block is smaller.
    static constexpr int threads(int bytes) { return bytes > 32 && bytes <= max_staged_bytes ? 128 : 256; }
    static constexpr int resident_blocks(int bytes) { return bytes <= max_staged_bytes ? 4 : 1; }
#if defined(IMPEL_SYCL_CPU_DEVICE) && IMPEL_DETAIL_IS_ON(IMPEL_SYCL_CPU_DEVICE)
    static constexpr int max_items = 4;  // That device's compiler takes minutes over a long unrolled tree.
#else
    static constexpr int max_items = 32;
#endif
    static constexpr int partial_tile_loads(int bytes) { return bytes <= 8 ? 8 : 4; }
    /// A power of two. Wide values take enough items to keep the tile state within two bits for each element.
    static constexpr int items(int bytes) {
      if (bytes <= max_staged_bytes) return detail::floor_power_of_two(detail::clamp(128 / bytes, 4, max_items));
      return detail::ceil_power_of_two(detail::clamp(bytes / 28 + 1, 8, 32));
    }
  };

  struct select {
    static constexpr int threads = 256;
    static constexpr int max_staged_bytes = 160;
    static constexpr int resident_blocks(int bytes) { return bytes <= 8 ? 6 : bytes <= 32 ? 4 : bytes <= 64 ? 3 : 1; }
    /// The loads that a thread has in flight, a power of two.
    static constexpr int loads(int bytes) { return bytes <= 4 ? 8 : bytes <= 16 ? 4 : bytes <= 32 ? 2 : 1; }
    static constexpr int max_vectorized_bytes = 8;
    /// The resident tiles leave a quarter of the on-chip memory to the L1 cache, which holds the loads in flight.
    static constexpr int items(int bytes) {
      return detail::clamp((bytes <= 8 ? 112 : 160) / (bytes * loads(bytes)), 1, 8) * loads(bytes);
    }
    /// If a multi-launch call cannot get scratch for the whole range, it runs in sections that need about this much.
    static constexpr index section_scratch_bytes = 512 << 10;
  };

  /// The grouping of a floating-point sum depends on `threads`, `items` and `assumed_multiprocessors`.
  struct reduce_runs {
    static constexpr int threads = 256;
    static constexpr int assumed_multiprocessors = 128;
    static constexpr int resident_blocks(int key_bytes, int bytes) {
      return bytes > max_staged_bytes  ? 1
             : bytes + key_bytes <= 8  ? 6
             : bytes + key_bytes <= 16 ? 5
             : bytes + key_bytes <= 32 ? 4
                                       : 3;
    }
    /// An odd number below 32. A staged item takes two more bytes of shared memory, for its position.
    static constexpr int items(int bytes) {
      if (bytes > max_staged_bytes) return detail::clamp(bytes / 28 + 2, 7, 31) | 1;
      return (detail::min((bytes <= 4 ? 120 : bytes <= 8 ? 140 : 170) / (bytes + 2), 31) - 1) | 1;
    }
    static constexpr int loads(int key_bytes, int bytes) { return detail::clamp(56 / (key_bytes + bytes), 2, 7); }
  };

  struct count_runs {
    static constexpr int threads = 256;
    static constexpr int resident_blocks(int key_bytes) { return key_bytes <= 8 ? 6 : 1; }
    static constexpr int loads(int key_bytes) { return detail::clamp(32 / key_bytes, 1, 8); }
    static constexpr int batches = 5;
  };

  struct search {
    static constexpr int threads = 256;
    /// While the device has threads to spare, several lanes share a search. Fewer than eight would gain nothing,
    /// and neither would any number in a haystack that stays in the L1 cache.
    static constexpr int log_lanes(index haystack, index needles, int multiprocessors) {
      const int log = detail::min(detail::log2_of(index{512} * multiprocessors / needles), 4);
      return log >= 3 && haystack >= 4096 ? log : 0;
    }
    /// The first kernel pays once the needles fill the device, unless a search takes only a few steps anyway.
    static constexpr bool prepares(index haystack, index needles, int multiprocessors) {
      return haystack >= 2048 && needles > index{3072} * multiprocessors;
    }
    /// A tile's window is tried first if it is at most this part of the haystack.
    static constexpr int max_window_fraction = 256;
    /// A tile's needles would leave much of a larger window unread.
    static constexpr int max_prefetched_bytes = 40 << 10;
    /// How far ahead of its own tile a block prefetches.
    static constexpr int prefetched_tiles = 128;
    /// Wider needles, and wider elements of the haystack, are not copied to registers.
    static constexpr int max_held_needle_bytes = 64;
    static constexpr int max_held_element_bytes = 16;
    /// An index pays if the haystack exceeds the L1 cache, and if there are enough needles to pay for reading it.
    static constexpr bool builds_index(index haystack_bytes, index needles) {
      return haystack_bytes >= 128 << 10 && needles >= haystack_bytes / 64;
    }
    static constexpr int max_indexed_bytes = 8;
    static constexpr int fan_out(int bytes) { return bytes <= 4 ? 8 : 4; }
    /// The limit for the last level of the index, which should stay in the L2 cache.
    static constexpr index max_index_bytes = 8 << 20;
    static constexpr int leaves_per_thread = 4;
  };

  /// The fused pass of a pipeline, as tuned with benchmarks/cuda/pipelines.cpp on an H200.
  /// `bytes` is the size of the widest element that a thread holds between two stages.
  struct pipeline {
    /// A power of two, up to 32. A pass whose result depends on its groups has one group for each thread instead.
    static constexpr int items(int bytes, int source_bytes) {
      const int most = source_bytes == 1 || source_bytes == 2 ? 32 : 16;
      const int widest = source_bytes <= 16 ? detail::max(bytes, source_bytes) : bytes;
      return detail::floor_power_of_two(detail::min(detail::min(scan::max_items, most), 128 / widest));
    }
    static constexpr int threads(int items, int bytes) {
      return detail::clamp(detail::floor_power_of_two((32 << 10) / (items * bytes)), 64, 256);
    }
    /// A block that waits for its functors' loads needs company. One that is busy with arithmetic needs registers.
    static constexpr int resident_threads(int items, int bytes) {
      return items * bytes <= 64 ? 1280 : items * bytes <= 128 ? 1024 : items * bytes <= 256 ? 512 : 256;
    }
    static constexpr int busy_resident_threads(int items, int bytes) {
      return items * bytes <= 64 ? 1024 : detail::min(768, resident_threads(items, bytes));
    }
    /// Up to this much, the input and the output of a tile each have shared memory of their own.
    static constexpr int max_buffer_bytes = 36 << 10;
    /// A thread reads its items straight from the source if they take no more than this in its arrays.
    static constexpr int max_blocked_bytes = 256;
    static constexpr int striped_loads(int bytes) { return detail::floor_power_of_two(detail::min(16, 64 / bytes)); }
    /// The status words that a thread polls at once. Together, a block's should cover the resident blocks.
    static constexpr int polled_entries = 3;
    /// A store pads its tile in shared memory if fewer than one in this many positions are gaps.
    static constexpr int padded_below_one_gap_in = 16;
    /// As a multiple of prefetch_bytes. A block takes its ticket early, and so is further ahead than a scan's.
    static constexpr int prefetch_factor = 2;
    /// How far ahead an expansion prefetches its segments.
    static constexpr int prefetched_tiles = 512;
    /// This holds 16 keys and totals of 4 bytes.
    static constexpr int set_aside_words = 36;
    static constexpr int max_shared_bins = 2048;
    /// Without a look-back, a pass is divided into at most this many chunks for each thread of the kernel that scans
    /// them.
    static constexpr int chunk_scan_threads = 256;
    static constexpr int chunks_per_thread = 8;
    static constexpr int chunks_per_multiprocessor = 16;
  };

  struct merge {
    static constexpr int threads = 256;
    /// `staged_bytes` is 0 if the keys stay in global memory.
    static constexpr int resident_threads(int staged_bytes) {
      return staged_bytes > 0 && staged_bytes <= 4 ? 1536 : 1024;
    }
    static constexpr int set_operation_resident_blocks = 4;
    static constexpr int shared_bytes = 28 << 10;
    static constexpr int max_items = 21;
    static constexpr int unstaged_items(int bytes) { return detail::clamp(60 / bytes, 3, max_items); }
    /// The values whose loads a thread has in flight. More would not fit in its registers.
    static constexpr int gathered_values(int bytes) { return bytes <= 4 ? max_items : detail::max(40 / bytes, 1); }
    /// Up to this many tiles for each multiprocessor, a search in each block costs less than a partition kernel.
    static constexpr int max_unpartitioned_tiles = 4;
    static constexpr index max_unpartitioned_set_tiles(int multiprocessors) { return index{4} * multiprocessors; }
    /// The limit if each block has to check the splits that its own depend on. It is a power of two.
    static constexpr int max_unpartitioned_repaired_tiles = 128;
    /// How far ahead of its own tile a block prefetches.
    static constexpr int prefetched_tiles = 128;
    static constexpr int partition_threads = 128;
    /// A search with more lanes takes fewer rounds but reads more memory, which pays only while there are few searches.
    static constexpr int log_search_lanes(index tiles, int multiprocessors) {
      return detail::clamp(detail::log2_of(256 * multiprocessors / tiles), 1, 4);
    }
    /// A search first tries this many square roots of its length on either side of a guess, if it is long enough.
    static constexpr int guess_radius = 2;
    static constexpr int min_radii_to_guess = 16;
    /// How far a thread looks past the head of a run to see whether that key is misplaced. A few in a row may be.
    static constexpr int blocked_key_reach = 8;
  };

  struct histogram {
    static constexpr int threads = 512;
    static constexpr int resident_blocks = 4;
    static constexpr int max_shared_bins = 8192;
    static constexpr int max_vector = 8;
    static constexpr int max_byte_vector = 16;
    static constexpr int vectors(int bytes) { return bytes > 16 ? 1 : 2; }
  };

  struct reproducible_reduce {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 4;
    static constexpr int thread_bytes = 64;
    static constexpr int remainder_loads = 4;
    /// This takes the elements for each multiprocessor, as that of unordered_reduce does.
    static constexpr bool is_short(index elements) { return elements <= 4 << 10; }
  };

  struct scatter_reduce {
    static constexpr int static_shared_bytes = 1 << 10;  // No kernel has more beside its dynamic shared memory.
    static constexpr int lanes_per_repeat = 16;

    // The accumulate kernel. Its counts of items, and those below, are for each thread and are multiples of 4.
    static constexpr int threads = 512;
    static constexpr int resident_blocks = 2;
    static constexpr int table_bytes = 47 << 10;
    static constexpr int accumulated_items(int bytes) { return bytes <= 4 ? 8 : 4; }
    static constexpr int slots_per_batch(int bytes) { return bytes <= 4 ? 6 : 4; }
    static constexpr int split_slots_per_batch = 4;
    static constexpr int loaded_slots = 9;
    static constexpr int max_copies = 32;
    static constexpr int min_items_per_copy = 4;
    static constexpr int prefetched_tiles = 2;

    // Reading the whole input once for each bucket. One block reads all of a short input.
    static constexpr index max_short = 16 << 10;
    static constexpr bool reads_directly(index n, index slot_count, index buckets, index resident) {
      if (n <= max_short) return buckets <= 2 * resident;
      return slot_count <= 2048 || (buckets <= 2 && n >= 2 * slot_count * resident);
    }
    static constexpr index direct_buckets(index n, index slot_count, index multiprocessors) {
      return n <= max_short ? detail::clamp<index>(slot_count / 512, 1, multiprocessors) : 1;
    }
    static constexpr index direct_parts(index n, index bucket_slots) {
      return n <= max_short ? 1 : detail::divide_up(n, detail::max<index>(8 * bucket_slots, 4 << 10));
    }
    static constexpr index part_alignment = 256;

    // Partitioning.
    static constexpr int count_threads = 512;
    static constexpr int count_resident_blocks = 2;
    static constexpr int counted_items = 8;  // A block counts a whole tile of the partition at once.
    static constexpr int partition_threads = 512;
    static constexpr int partition_resident_blocks = 2;
    static constexpr int partitioned_items(int bytes) { return bytes <= 4 ? 8 : 4; }
    static constexpr int written_items = 4;
    /// Runs of this average length are padded to a multiple of the result, which is a power of two.
    static constexpr int run_multiple(int /*items*/) { return 1; }
    static constexpr int min_partitioned_tile = 2048;
    static constexpr int max_fan_out = 512;
    static constexpr int groups_per_tile = 4;
    /// Up to this many items in all, reading the buckets' extents is faster than a partition.
    static constexpr index max_extent_items(index n) { return n + n / 2; }
    static constexpr int prefetch_distance = 1 << 20;
    static constexpr index buckets(index /*n*/, index resident) { return resident; }
    static constexpr index max_whole_items(index n, index resident) {
      return detail::max<index>(n / resident * 5 / 4, 16 << 10);
    }
    static constexpr index part_items(index n, index resident) { return detail::max<index>(n / resident / 2, 8 << 10); }
  };

  struct stencil {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 4;
    static constexpr int shared_bytes = 24 << 10;  // This holds 128 x 32 floats with a halo of 5.
    static constexpr int tile_1d = 4096;
    static constexpr int tile_2d[] = {32, 128};
    static constexpr int tile_3d[] = {8, 8, 32};
    static constexpr int min_tile = 64;
    static constexpr int max_interior_halo = 4;
    /// The threads along one row of a tile, and how many columns each loads at once: a full row with its halo.
    static constexpr int row_threads = 32;
    static constexpr int loads(int bytes, int dimensions) { return bytes > 8 ? 1 : dimensions == 3 ? 2 : 5; }
  };

  struct segmented_reduce {
    static constexpr int resident_threads = 768;  // More would spill registers.
    static constexpr int resident_blocks(int bytes) { return bytes <= 8 ? 3 : 1; }
    static constexpr int checked_offsets_per_thread = 4;
    /// The loads in flight of a lane that reduces a short segment alone.
    static constexpr int serial_loads(int bytes) { return bytes <= 8 ? 8 : 1; }
    /// The steps of the merge path for each lane, given the steps for each multiprocessor. They fill one wave of
    /// blocks, or half a wave while a warp would have less than one piece.
    static constexpr index steps_per_lane(index steps) {
      return detail::clamp(detail::divide_up(steps, resident_threads), detail::clamp<index>(steps / 384, 2, 32), 256);
    }
    /// Segments get dedicated warps if their mean length is in this range, and those warps fit in a few waves.
    static constexpr int min_dedicated_mean = 256;
    static constexpr int max_dedicated_mean_pieces = 8;
    static constexpr int max_dedicated_threads_per_multiprocessor = 2048;
  };

  /// The algorithms that a warp or a block runs inside a user's kernel.
  struct team {
    static constexpr int threads = 256;
    static constexpr int resident_blocks = 0;
    /// A team's block may be very short, and an H200 starts blocks that signal at only half the rate.
    static constexpr unsigned signalling_blocks = 4096;
    /// The shared memory that a checked build adds to a block, for teams that take more scratch than they asked for.
    static constexpr std::size_t checked_spare_bytes = 64 << 10;
    static constexpr int max_vectorized_bytes = 16;
    static constexpr int vector = 4;
    /// The loads that a member has in flight in a map, if they are vectors and if they are single elements.
    static constexpr int map_vectors = 2;
    static constexpr int map_items = 4;
    /// The vectors that a member has in flight in a reduction, and the items if they can be added in any order.
    static constexpr int reduce_stripes(int bytes) { return bytes <= 4 ? 4 : bytes <= 8 ? 2 : 1; }
    static constexpr int unordered_reduce_items(int bytes) { return bytes <= 4 ? 32 : 8; }
  };
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END
