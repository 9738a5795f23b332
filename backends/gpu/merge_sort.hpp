// merge_sort: tiles are sorted on chip, then each pass merges pairs of runs from one side into the other.
//
// A comparator that is no strict weak order (NaN keys make one) can yield cuts that overlap, which would lose rows. A
// pass that meets such cuts declares itself void, and the next one reads the side that it read.
#pragma once

#include "block_sort.hpp"
#include "merge.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values, bool Checked>
struct merge_pass {
  using inputs = tile_inputs<shifted<Keys>, shifted<Keys>>;
  static constexpr bool is_checked = Checked;

  index n;
  two_sides<Keys, Values> sides;
  int tile;
  int number;
  int first_side;
  std::uint32_t* void_passes;  // a bit for each

  template <class Group>
  IMPEL_KERNEL_CODE int source_side(const Group& group) const {
    return first_side + number + (Checked ? Group::count(earlier_void_passes(group)) : 0);
  }

  template <class Group>
  IMPEL_KERNEL_CODE sorted_pair<shifted<Keys>, shifted<Keys>> pair_at(const Group& group, index position) const {
    const index run = index{tile} << number;
    const index first = first_of_pair(position / tile);
    const index middle = detail::smaller(first + run, n);
    const Keys keys = sides.side(source_side(group)).keys;
    return {{keys, first}, middle - first, {keys, middle}, detail::smaller(run, n - middle), first};
  }

  template <class Group>
  IMPEL_KERNEL_CODE auto sinks(const Group& group) const {
    const rows<Keys, Values> to = sides.side(source_side(group) + 1);
    if constexpr (is_nowhere_v<Values>) {
      return merge_sinks<Keys, nowhere>{to.keys, {}};
    } else {
      return merge_sinks<Keys, premapped<shifted<Values>, Values>>{to.keys, {values_of_pair(group), to.values}};
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void prefetch(const Group& group, const inputs& piece) const {
    if (is_nowhere_v<Values> || group.rank() >= 2) return;
    const int first = group.rank() == 0 ? 0 : piece.a_count;
    const int count = group.rank() == 0 ? piece.a_count : piece.count - piece.a_count;
    gpu::prefetch(group, values_of_pair(group), piece.origin(first), count, piece.origin(first) + count);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void reject(const Group& group) const {
    group.store(void_passes, earlier_void_passes(group) | std::uint32_t{1} << number);
  }

 private:
  IMPEL_KERNEL_CODE index first_of_pair(index tile_number) const {
    return (tile_number & -(index{2} << number)) * tile;
  }

  template <class Group>
  IMPEL_KERNEL_CODE shifted<Values> values_of_pair(const Group& group) const {
    return {sides.side(source_side(group)).values, first_of_pair(group.block())};
  }

  template <class Group>
  IMPEL_KERNEL_CODE std::uint32_t earlier_void_passes(const Group& group) const {
    return group.load(void_passes) & ((std::uint32_t{1} << number) - 1);
  }
};

/// Brings the rows home if void passes left them in scratch.
template <class Keys, class Values>
struct merge_settle_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  merge_pass<Keys, Values, true> after_last;
  index blocks;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    if (after_last.source_side(group) % 2 == 0) return;
    for (index i = group.block() * threads + group.rank(); i < after_last.n; i += blocks * threads) {
      after_last.sides.spare.copy(i, after_last.sides.user, i);
    }
  }
};

template <class Vendor, class Keys, class Values, class Compare>
void merge_sort(call<Vendor>& call, index n, const Keys& keys, const Values& values, const Compare& before) {
  using tile_kernel = block_sort_kernel<Keys, Values, Compare>;
  using pass = merge_pass<Keys, Values, !is_trusted_order_v<Compare, value_t<Keys>>>;
  using pass_kernel = merge_kernel<pass, Compare, tile_kernel::threads, tile_kernel::sorter::items>;
  if (n < 2) return;
  two_sides<Keys, Values> sides{{keys, values}, {keys, values}};
  const index tiles = detail::divide_up<index>(n, tile_kernel::tile);
  const int passes = detail::log2_of(detail::ceil_power_of_two(tiles));
  cut<index>* cuts = nullptr;
  std::uint32_t* void_passes = nullptr;
  if (passes > 0) {
    call.take_scratch([&](arena& memory) {
      sides.take_spare(memory, n);
      cuts = memory.take<cut<index>>(tiles);
      void_passes = memory.take<std::uint32_t>(1);
    });
  }

  // Start on the side from which the last pass ends in the user's rows.
  const int first_side = passes % 2;
  call.launch(tiles, tile_kernel{n, sides.user, first_side == 0 ? sides.user : sides.spare, before, void_passes});
  pass current{n, sides, tile_kernel::tile, 0, first_side, void_passes};
  for (; current.number < passes; ++current.number) pass_kernel::launch(call, current, before, tiles, cuts);
  if constexpr (pass::is_checked) {
    if (passes == 0) return;
    const index blocks = detail::smaller<index>(tiles, call.multiprocessors());
    call.launch(blocks, merge_settle_kernel<Keys, Values>{current, blocks});
  }
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
