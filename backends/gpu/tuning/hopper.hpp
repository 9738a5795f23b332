// The tuning table for NVIDIA's Hopper (sm_90), the only architecture that has been measured.
//
// The numbers were chosen on H100 and H200 cards with the programs in benchmarks/ (docs/performance.md). Those
// that any GPU can run became the default table, from which this one inherits them. To change a number here, redeclare
// it:
//
//   struct search : portable::search {
//     static constexpr int threads = 512;
//   };
//
// A program that is built for sm_90 can also run on a later GPU, whose limits on shared memory may be lower.
#pragma once

#include "portable.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tables {

struct hopper : portable {
  /// Hopper prefetches a tile with one instruction. At 10 MiB ahead, a scan's tiles are evicted before they are read.
  static constexpr int prefetch_bytes = 2 << 20;

  /// A thread's 255 registers hold eight values of up to 96 bytes, which saves shuffles.
  struct reduce : portable::reduce {
    static constexpr int max_unrolled_bytes = 96;
    static constexpr bool fills_registers(int bytes) {
      return bytes > portable::reduce::max_unrolled_bytes && bytes <= max_unrolled_bytes;
    }
    static constexpr int resident_blocks(int bytes) {
      return fills_registers(bytes) ? 2 : portable::reduce::resident_blocks(bytes);
    }
    static constexpr int stripes(int bytes, int source_bytes, int vector) {
      return fills_registers(bytes) ? 8 : portable::reduce::stripes(bytes, source_bytes, vector);
    }
    static constexpr int max_tiles_per_block(int bytes) {
      return fills_registers(bytes) ? 4 : portable::reduce::max_tiles_per_block(bytes);
    }
  };

  /// Five long tiles of 4-byte values fill a multiprocessor's shared memory, and each is loaded in three full batches.
  struct reduce_runs : portable::reduce_runs {
    static constexpr int resident_blocks(int key_bytes, int bytes) {
      return detail::min(portable::reduce_runs::resident_blocks(key_bytes, bytes), bytes == 4 ? 5 : 8);
    }
    static constexpr int items(int bytes) { return bytes == 4 ? 27 : portable::reduce_runs::items(bytes); }
    static constexpr int loads(int key_bytes, int bytes) {
      return bytes == 4 && key_bytes <= 4 ? 9 : portable::reduce_runs::loads(key_bytes, bytes);
    }
  };

  /// The tables and the tiles shrink to fit a later GPU.
  struct scatter_reduce : portable::scatter_reduce {
    static constexpr int threads = 1024;
    static constexpr int resident_blocks = 1;
    static constexpr int table_bytes = 224 << 10;
    static constexpr int count_threads = 1024;
    static constexpr int count_resident_blocks = 1;
    static constexpr int counted_items = 16;
    static constexpr int partition_threads = 1024;
    static constexpr int partition_resident_blocks = 1;
    static constexpr int partitioned_items(int bytes) { return bytes <= 4 ? 16 : 12; }
    /// More buckets pay if the items of those in flight then stay in the L2 cache for their second pass.
    static constexpr index buckets(index n, index resident) {
      return n >= 12 << 20 && n <= 24 << 20 ? 3 * resident : resident;
    }
    static constexpr int run_multiple(int items) { return items >= 5 && items < 24 ? 4 : 1; }
    static constexpr int max_fan_out = 2048;
  };

  /// Two blocks share a multiprocessor's 227 KiB. Each keeps within 99 KiB, the least that a later GPU allows a block.
  static constexpr std::size_t sort_shared_limit = 99 << 10;

  /// A longer tile gives each bin a longer run to write, which is what limits a pass. These fill the registers.
  struct radix_pass : portable::radix_pass {
    static constexpr std::size_t shared_limit = sort_shared_limit;
    static constexpr int items(int key_bytes, int value_bytes) {
      const int widest = detail::max(key_bytes, value_bytes);
      return widest <= 4 ? (value_bytes == 0 ? 30 : 27) : widest <= 8 ? 18 : widest <= 16 ? 10 : 5;
    }
  };

  /// A longer tile holds larger buckets, which need fewer bits to be sorted by passes.
  struct bucket_sort : portable::bucket_sort {
    static constexpr std::size_t shared_limit = sort_shared_limit;
    static constexpr int threads(int /*key_bytes*/, int /*value_bytes*/) { return 512; }
    static constexpr int items(int key_bytes, int value_bytes) {
      const int widest = detail::max(key_bytes, value_bytes);
      return widest <= 4 ? 20 : widest <= 8 ? 14 : widest <= 16 ? 6 : 4;
    }
  };
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END
