// Sorts the segments of up to two tiles. A block takes those that start in its share of the path (base/offsets.hpp):
// first the tiny ones together, then the short ones a warp to each, and then the others one by one.
#pragma once

#include "../../sort/radix/interpolation_sort.hpp"
#include "../../sort/raw_columns.hpp"
#include "../map.hpp"
#include "search.hpp"
#include "tiny.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// The best sort of one tile for an order.
template <class Keys, class Values, class Compare>
struct tile_sort : block_sort<Keys, Values, Compare> {};

template <class Keys, class Values, class Encoder>
struct tile_sort<Keys, Values, encoded_less<Encoder>> : radix::interpolation_sort<Keys, Values, Encoder> {
  using base = radix::interpolation_sort<Keys, Values, Encoder>;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, const rows<Keys, Values>& from, const rows<Keys, Values>& to,
                                    index first, int count, const encoded_less<Encoder>& before) {
    base::operator()(group, from, to, first, count, ~typename base::code{0}, before.encode);
  }
};

/// A warp in the part of a block.
template <class Group>
struct lone_warp : Group {
  IMPEL_KERNEL_CODE int rank() const { return Group::lane(); }
  IMPEL_KERNEL_CODE void sync() const { Group::sync_warp(); }
};

template <class Keys, class Values, class Offsets, class Compare>
struct segment_sort_kernel {
  using by_block = tile_sort<Keys, Values, Compare>;
  static constexpr int threads = by_block::threads;
  static constexpr int resident_blocks = by_block::resident_blocks;
  static constexpr int longest = 2 * by_block::tile;
  using together = tiny_segments<Keys, Values, Compare, threads>;
  static constexpr int largest_share = together::tile - together::longest;
  template <int Width>
  using by_warp =
      block_sort<Keys, Values, Compare, Width, odd_items(threads, widest_row_v<Keys, Values>, 44 << 10, 11)>;

  template <int Width>
  struct storage {
    union {
      together tiny;
      by_warp<Width> warps[threads / Width];
      by_block block;
    };
    index ends[2];
    std::uint16_t listed[largest_share / together::longest + 2];  // the segments that are not tiny, from ends[0] on
    std::uint32_t list_length;
    std::uint32_t has_tiny;
  };

  rows<Keys, Values> user;
  Offsets offsets;
  Compare before;
  int share;
  grid_state screened;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (*screened.status >> 32 == screened.epoch) return;
    survey(group, shared);
    if (shared.has_tiny != 0) {
      const cut<index> last = offsets.bounds(shared.ends[1] - 1);
      const int overhanging = last.b - last.a > together::longest ? 1 : 0;
      shared.tiny(group, user, offsets, shared.ends[0], shared.ends[1] - overhanging, before);
      group.sync();
    }

    constexpr int warp_tile = by_warp<Group::width>::tile;
    const auto listed = [&](std::uint32_t k) { return offsets.bounds(shared.ends[0] + shared.listed[k]); };
    IMPEL_NO_UNROLL
    for (std::uint32_t k = group.warp(); k < shared.list_length; k += threads / Group::width) {
      const cut<index> own = listed(k);
      if (own.b - own.a > warp_tile) continue;
      shared.warps[group.warp()](lone_warp<Group>{group}, user, user, own.a, static_cast<int>(own.b - own.a), before);
      group.sync_warp();
    }
    IMPEL_NO_UNROLL
    for (std::uint32_t k = 0; k < shared.list_length; ++k) {
      const cut<index> own = listed(k);
      if (own.b - own.a > warp_tile) sort_in_windows(group, shared.block, own.a, static_cast<int>(own.b - own.a));
    }
  }

 private:
  template <class Group>
  IMPEL_KERNEL_CODE void survey(const Group& group, storage<Group::width>& shared) const {
    if (group.warp() < 2) {
      const index end = gpu::first_segment_from(group, offsets, (group.block() + group.warp()) * share);
      if (group.lane() == 0) shared.ends[group.warp()] = end;
    }
    if (group.rank() == 0) shared.list_length = shared.has_tiny = 0;
    group.sync();
    bool has_tiny = false;
    for (index s = shared.ends[0] + group.rank(); s < shared.ends[1]; s += threads) {
      const index length = offsets(s + 1) - offsets(s);
      has_tiny |= length > 1 && length <= together::longest;
      if (length <= together::longest || length > longest) continue;
      shared.listed[group.add_shared(&shared.list_length, 1)] = static_cast<std::uint16_t>(s - shared.ends[0]);
    }
    if (group.ballot(has_tiny) != 0 && group.lane() == 0) group.add_shared(&shared.has_tiny, 1);
    group.sync();
  }

  /// Rows beyond the first tile join half a tile at a time, and sink to their places through overlapping windows.
  template <class Group>
  IMPEL_KERNEL_CODE void sort_in_windows(const Group& group, by_block& sort, index first, int count) const {
    constexpr int tile = by_block::tile;
    int added = 0;
    IMPEL_NO_UNROLL
    for (int joined = 0, start = 0; start > 0 || joined < count;) {
      if (start == 0) joined += added = detail::min(joined == 0 ? tile : tile / 2, count - joined);
      const int end = start == 0 ? joined : start + added;
      start = detail::max(end - tile, 0);
      group.sync();
      sort(gpu::with_opaque_rank<threads>(group), user, user, first + start, end - start, before);
    }
  }
};

/// Runs first. It stops the sort if an offset is wrong, and tells the host of that or of a segment that is left to it.
template <class Offsets>
struct offset_screen {
  Offsets offsets;
  index longest;
  grid_state verdict;
  std::uint32_t* is_unfinished;

  IMPEL_KERNEL_CODE void operator()(index s) const {
    const bool is_wrong = offsets.is_wrong(s);
    if (is_wrong) *verdict.status = std::uint64_t{verdict.epoch} << 32;
    if (is_wrong || (s > 0 && offsets(s) - offsets(s - 1) > longest)) *is_unfinished = 1;
  }
};

template <class Keys, class Values, class Compare>
class short_segment_sorter {
 public:
  static constexpr int longest = segment_sort_kernel<Keys, Values, discard, Compare>::longest;

  short_segment_sorter(const rows<Keys, Values>& user, const Compare& before) : user_(user), before_(before) {}

  /// Waits. Returns whether all segments are sorted; none is if an offset is wrong.
  template <class Vendor, class Offsets>
  bool sort(const call_options<Vendor>& options, const Offsets& offsets) const {
    using kernel = segment_sort_kernel<Keys, Values, Offsets, Compare>;
    call<Vendor> call(options, to_caller{});
    const grid_state verdict = call.take_grid_state(0, 1);
    std::uint32_t& is_unfinished = call.pinned_flag();
    const index resident = index{kernel::resident_blocks} * call.multiprocessors();
    const auto share = static_cast<int>(
        detail::clamp<index>(detail::divide_up(offsets.path_length(), resident), 128, kernel::largest_share));
    gpu::for_each_index(call, offsets.count + 1, offset_screen<Offsets>{offsets, longest, verdict, &is_unfinished});
    call.launch(detail::divide_up<index>(offsets.path_length(), share),
                kernel{user_, offsets, before_, share, verdict});
    call.finish();
    return is_unfinished == 0;
  }

 private:
  rows<Keys, Values> user_;
  Compare before_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
