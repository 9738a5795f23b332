// The end of a radix sort that has ordered only its top digits. Rows that share those form a bucket; each block owns a
// stretch of whole buckets, and sorts as many at a time as fit on chip.
#pragma once

#include "interpolation_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::radix {

/// Warp b finds where block b's stretch starts: at the start of the bucket that holds row b * length.
template <class Keys, class Encoder>
struct cut_kernel {
  static constexpr int threads = 64;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  index length;
  Keys keys;
  Encoder encode;
  int low_bits;
  index* cuts;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    if (group.warp() != 0) return;
    const index position = group.block() * length;
    const auto bucket = encode(keys(position)) >> low_bits;
    const auto is_before = [&](index i) { return encode(keys(i)) >> low_bits < bucket; };
    constexpr int usual_reach = 1023;
    const index near = position > usual_reach && is_before(position - usual_reach) ? position - usual_reach : 0;
    const index cut = gpu::warp_partition_point(group, detail::log2_of(Group::width), near, position, is_before);
    if (group.lane() == 0) cuts[group.block()] = cut;
  }
};

template <class Keys, class Values, class Encoder>
struct bucket_kernel {
  using sorter = interpolation_sort<Keys, Values, Encoder>;
  using code = typename sorter::code;
  static constexpr int threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile = sorter::tile;
  template <int Width>
  struct storage {
    sorter sort;
    index last;
    code greatest;  // so far
  };

  index n;
  rows<Keys, Values> from;
  rows<Keys, Values> to;
  Encoder encode;
  index blocks;
  const index* cuts;  // block b starts at cuts[b * stride]; with none, at row b * stride
  int stride;
  int low_bits;
  std::uint32_t* spoiled;  // set if a bucket that no tile holds is left out of order

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (group.rank() == 0) {
      shared.last = group.block() + 1 == blocks ? n : start_of(group.block() + 1);
      shared.greatest = 0;
    }
    index first = start_of(group.block());
    for (group.sync(); first < shared.last; group.sync()) {
      const index left = shared.last - first;
      const rows<Keys, Values> source = from.advanced(first);
      if (group.rank() == 0) gpu::prefetch(group, source.values, 0, tile, left);
      if (group.rank() == Group::width) gpu::prefetch(group, source.keys, tile, tile, left);
      code limit = ~code{0};
      if (left > tile) {
        const code cut_bucket = encode(source.keys(tile)) & ~code{0} << low_bits;
        if (encode(source.keys(0)) < cut_bucket) limit = cut_bucket - 1;
      }
      const int count = gpu::tile_count(left, 0, tile);
      const auto sorted = shared.sort(gpu::with_opaque_rank<threads>(group), from, to, first, count, limit, encode);
      if (group.rank() == 0) {
        if (sorted.least < shared.greatest) *spoiled = 1;
        shared.greatest = sorted.greatest;
      }
      first += sorted.count;
    }
  }

  /// As the first step of a rank_sorter.
  template <class Call, class Passes>
  static void launch(Call& call, const Passes& passes, int length, const encoded_less<Encoder>& before) {
    const index blocks = detail::divide_up<index>(passes.n, length);
    call.launch(blocks, bucket_kernel{passes.n, passes.sides.user, passes.first_source(), before.encode, blocks,
                                      nullptr, length, 0, nullptr});
  }

 private:
  IMPEL_KERNEL_CODE index start_of(index block) const {
    return cuts == nullptr ? block * stride : cuts[block * stride];
  }
};

}  // namespace detail::gpu::radix
IMPEL_NAMESPACE_END
