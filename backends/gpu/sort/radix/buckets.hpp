// The last step of the hybrid radix sort. The passes have sorted the top digits, and the items that agree in those form
// a bucket. The input is divided into partitions of whole buckets, one for each block. A block works through its
// partition, and sorts as many whole buckets at a time as fit in shared memory.
#pragma once

#include "../block/interpolation_sort.hpp"
#include "copy.hpp"
#include "overflow.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

/// Finds the start of each partition. Partition b starts with the bucket that holds item b * length, or at that very
/// item if the bucket is too large to be sorted here anyway.
template <class Keys, class Encoder, class OverflowFlags>
struct partition_kernel {
  static constexpr int threads = 64;  // the smallest block; only its first warp works
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  index length;
  Keys keys;
  Encoder encode;
  int unsorted_bits;
  index* starts;
  OverflowFlags overflow;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    if (group.warp() != 0) return;
    // Search backwards from the nominal start for the first key of its bucket.
    const index position = group.block() * length;
    const auto bucket = encode(keys(position)) >> unsorted_bits;
    const auto is_earlier = [&](index i) { return encode(keys(i)) >> unsorted_bits < bucket; };
    // Most buckets are short, so test whether a search of the nearest keys is enough.
    constexpr int nearby = detail::min(tuning::radix_buckets::near_search, OverflowFlags::capacity);
    const index earliest = position - OverflowFlags::capacity;
    const index low =
        position > nearby && is_earlier(position - nearby) ? position - nearby : detail::max<index>(earliest, 0);
    const index start = gpu::warp_partition_point(group, detail::log2_of(Group::width), low, position, is_earlier);

    // Store the start. A bucket that reaches back further than a tile is divided, and flagged as overflowing.
    if (group.lane() != 0) return;
    if (start == earliest) overflow.divide_at(position);
    starts[group.block()] = start == earliest ? position : start;
  }
};

template <class Keys, class Values, class Encoder>
struct bucket_kernel {
  using sorter = block_interpolation_sort<Keys, Values, Encoder>;
  using code = typename sorter::code;
  static constexpr int threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile = sorter::tile;
  using overflow_type = overflow_flags<copy_kernel<Keys, Values>::tile, tile>;

  template <int Width>
  struct storage {
    sorter sort;
    index last;
    // These are rarely used, and AMD GPUs have no scalar registers left to hold them.
    overflow_type overflow;
    bool is_in_place;
  };

  index n;
  key_value_view<Keys, Values> from;
  key_value_view<Keys, Values> to;
  Encoder encode;
  index blocks;
  const index* starts;  // partition b starts at starts[b * stride], or at b * stride if this is null
  int stride;
  int unsorted_bits;
  overflow_type overflow;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (group.rank() == 0) {
      shared.last = group.block() + 1 == blocks ? n : start_of(group.block() + 1);
      shared.overflow.flags = overflow.flags;
      shared.overflow.any = overflow.any;
      shared.is_in_place = is_in_place();
    }
    index first = start_of(group.block());
    for (group.sync(); first < shared.last; group.sync()) {
      const index remaining = shared.last - first;
      const key_value_view<Keys, Values> source = from.advanced(first);
      if (group.rank() == 0) gpu::prefetch(group, source.values, 0, tile, remaining);
      if (group.rank() == Group::width) gpu::prefetch(group, source.keys, tile, tile, remaining);

      // Leave out the bucket that extends past the end of this tile. If that is the only bucket, it overflows and will
      // be sorted later, so this tile need only reach `to`.
      code limit = ~code{0};
      if (remaining > tile) {
        const code next_bucket = encode(source.keys(tile)) & ~code{0} << unsorted_bits;
        if (encode(source.keys(0)) < next_bucket) {
          limit = next_bucket - 1;
        } else {
          if (group.rank() == 0) shared.overflow.divide_at(first + tile);
          if (shared.is_in_place) {
            first += tile;
            continue;
          }
        }
      }

      // Sort the tile.
      const int count = gpu::tile_count(remaining, 0, tile);
      first += shared.sort(gpu::with_opaque_rank<threads>(group), from, to, first, count, limit, encode);
    }
  }

  /// The kernel's other use: it sorts each run of `run` items, as the first step of a multiway merge sort.
  template <class Call, class Passes>
  static void sort_tiles(Call& call, const Passes& passes, int run, const Encoder& encode) {
    const index blocks = detail::divide_up<index>(passes.n, run);
    call.launch(blocks, bucket_kernel{
                            passes.n, passes.buffers.user, passes.first_input(), encode, blocks, nullptr, run, 0, {}});
  }

 private:
  IMPEL_KERNEL_CODE bool is_in_place() const {
    bool is_same = false;
    detail::for_each_column([&](auto* source, auto* target) { is_same = source == target; }, from.keys, to.keys);
    return is_same;
  }

  IMPEL_KERNEL_CODE index start_of(index block) const {
    return starts == nullptr ? block * stride : starts[block * stride];
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
