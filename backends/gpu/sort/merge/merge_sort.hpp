// The comparison sort that needs no guess: tiles are sorted on chip, then each pass merges pairs of runs.
#pragma once

#include "../../kernels/merge.hpp"
#include "multiway_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// One pass, once a kernel knows which side it reads.
template <class Keys, class Values>
struct run_pairs {
  using inputs = tile_inputs<shifted<Keys>, shifted<Keys>>;

  index n;
  int tile;
  int number;
  rows<Keys, Values> from;
  rows<Keys, Values> to;

  IMPEL_KERNEL_CODE sorted_pair<shifted<Keys>, shifted<Keys>> pair_at(index position) const {
    return gpu::adjacent_pair(from.keys, n, first_of_pair(position / tile), index{tile} << number);
  }

  template <class Group>
  IMPEL_KERNEL_CODE auto sinks(const Group& group) const {
    return gpu::pair_sinks(from, to, first_of_pair(group.block()));
  }

  template <class Group>
  IMPEL_KERNEL_CODE void prefetch(const Group& group, const inputs& piece) const {
    if (is_discard_v<Values> || group.rank() >= 2) return;
    const int first = group.rank() == 0 ? 0 : piece.a_count;
    const int count = group.rank() == 0 ? piece.a_count : piece.count - piece.a_count;
    gpu::prefetch(group, values_of_pair(group), piece.origin(first), count, piece.origin(first) + count);
  }

 private:
  IMPEL_KERNEL_CODE index first_of_pair(index tile_number) const {
    return (tile_number & -(index{2} << number)) * tile;
  }

  template <class Group>
  IMPEL_KERNEL_CODE shifted<Values> values_of_pair(const Group& group) const {
    return {from.values, first_of_pair(group.block())};
  }
};

/// A job for the kernels of merge.hpp.
template <class Keys, class Values, bool Checked, int Tile>
struct merge_pass : ping_pong<Keys, Values, Checked> {
  using inputs = typename run_pairs<Keys, Values>::inputs;
  static constexpr crossed_splits on_crossed_splits = Checked ? crossed_splits::rejected : crossed_splits::impossible;

  IMPEL_KERNEL_CODE run_pairs<Keys, Values> begin() const {
    const int side = this->source_side();
    return {this->n, Tile, this->number, this->sides.side(side), this->sides.side(side + 1)};
  }
};

template <class Keys, class Values, class Compare>
class merge_sorter {
  using tile_kernel = block_sort_kernel<Keys, Values, Compare>;
  using small_sorter = rank_sorter<Keys, Values, Compare, tile_kernel>;
  using pass = merge_pass<Keys, Values, !is_trusted_order_v<Compare, value_t<Keys>>, tile_kernel::tile>;
  using pass_kernel = merge_kernel<pass, Compare, tile_kernel::threads, tile_kernel::sorter::items>;

 public:
  template <class Vendor>
  merge_sorter(call<Vendor>& call, index n, const Compare& before)
      : is_small_(n <= detail::min(index{1500} * call.multiprocessors(), small_sorter::most_rows)),
        small_(is_small_ ? n : 0, before, 2048),
        tiles_(detail::divide_up<index>(n, tile_kernel::tile)),
        first_{{n, detail::log2_of(detail::ceil_power_of_two(tiles_))}},
        before_(before) {}

  void lay_out(arena& memory, const rows<Keys, Values>& user) {
    if (is_small_) return small_.lay_out(memory, user);
    first_.lay_out(memory, user, tiles_, 0);
    cuts_ = memory.take<cut<index>>(tiles_);
  }

  template <class Vendor>
  void sort(call<Vendor>& call) const {
    sort_tiles(call);
    merge_tiles(call);
  }

  template <class Vendor>
  void sort_tiles(call<Vendor>& call, const skip_flag& unless = {}) const {
    if (is_small_) return tile_kernel::launch(call, small_.first_pass(), small_.tile(), before_, unless);
    tile_kernel::launch(call, first_, tile_kernel::tile, before_, unless);
  }

  template <class Vendor>
  void merge_tiles(call<Vendor>& call) const {
    if (is_small_) return small_.merge_tiles(call);
    pass next = first_;
    for (; next.number < next.passes; ++next.number) pass_kernel::launch(call, next, before_, tiles_, cuts_);
    serial_merges_kernel<Keys, Values, Compare>::launch(call, first_, tile_kernel::tile, 1, before_);
  }

 private:
  bool is_small_;
  small_sorter small_;
  index tiles_;
  pass first_;
  Compare before_;
  cut<index>* cuts_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
