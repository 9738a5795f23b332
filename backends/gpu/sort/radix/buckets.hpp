// The last step of the hybrid radix sort. The passes have sorted the top digits, and the items that agree in those form
// a bucket. The input is divided into partitions of whole buckets, one for each block. A block works through its
// partition, and sorts as many whole buckets at a time as fit in shared memory.
#pragma once

#include "../block/interpolation_sort.hpp"
#include "digits.hpp"
#include "overflow.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

/// Finds the start of each partition. Partition b starts with the bucket that holds item b * length, or at that very
/// item if the bucket is too large to be sorted here anyway.
template <class Keys, class Encoder>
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
  overflow_flags overflow;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    if (group.warp() != 0) return;
    const index position = group.block() * length;
    const auto bucket = encode(keys(position)) >> unsorted_bits;
    const auto is_earlier = [&](index i) { return encode(keys(i)) >> unsorted_bits < bucket; };
    // Most buckets are short, so test whether a search of the nearest keys is enough.
    const int nearby = detail::min(1023, overflow.capacity);
    const index earliest = position - overflow.capacity;
    const index low =
        position > nearby && is_earlier(position - nearby) ? position - nearby : detail::max<index>(earliest, 0);
    const index start = gpu::warp_partition_point(group, detail::log2_of(Group::width), low, position, is_earlier);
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

  template <int Width>
  struct storage {
    sorter sort;
    index last;
  };

  index n;
  key_value_view<Keys, Values> from;
  key_value_view<Keys, Values> to;
  Encoder encode;
  index blocks;
  const index* starts;  // partition b starts at starts[b * stride], or at b * stride if this is null
  int stride;
  int unsorted_bits;
  bool is_in_place;
  overflow_flags overflow;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (group.rank() == 0) shared.last = group.block() + 1 == blocks ? n : start_of(group.block() + 1);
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
          if (group.rank() == 0) overflow.divide_at(first + tile);
          if (is_in_place) {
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
    call.launch(
        blocks,
        bucket_kernel{passes.n, passes.buffers.user, passes.first_input(), encode, blocks, nullptr, run, 0, false, {}});
  }

 private:
  IMPEL_KERNEL_CODE index start_of(index block) const {
    return starts == nullptr ? block * stride : starts[block * stride];
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
