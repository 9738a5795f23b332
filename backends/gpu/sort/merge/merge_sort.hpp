// Merge sort, the comparison sort that assumes nothing about its input. Blocks sort one tile each in shared memory.
// Each pass then merges pairs of runs with the kernels of kernels/merge.hpp, or, if the input is small, eight runs at a
// time with multiway_sort.hpp.
#pragma once

#include "../../kernels/merge.hpp"
#include "../../runtime/skip_flag.hpp"
#include "../block/merge_sort.hpp"
#include "../choose.hpp"
#include "multiway_sort.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The first kernel of a merge sort: each block sorts one run.
template <class Keys, class Values, class Compare>
struct tile_sort_kernel {
  using sorter = block_merge_sort<Keys, Values, Compare>;
  static constexpr int threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile = sorter::tile;
  template <int Width>
  using storage = sorter;

  index n;
  int run;  // at most `tile`
  key_value_view<Keys, Values> from;
  key_value_view<Keys, Values> to;
  Compare before;
  std::uint32_t* words_to_clear;
  index word_count;
  skip_flag skip;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, sorter& sort) const {
    if (skip.is_set(group)) return;
    const index first = group.block() * run;

    // Zero this block's part of the passes' counters, which saves a memset.
    const index last_word = first + run < n ? detail::min(first + run, word_count) : word_count;
    IMPEL_NO_UNROLL
    for (index w = first + group.rank(); w < last_word; w += threads) words_to_clear[w] = 0;

    sort(group, from, to, first, gpu::tile_count(n, first, run), before);
  }
};

/// The pairs of runs that one pass merges, in the form that kernels/merge.hpp asks for.
template <class Keys, class Values>
struct run_pairs {
  using inputs = tile_inputs<shifted<Keys>, shifted<Keys>>;

  index n;
  int tile;
  int pass;
  key_value_view<Keys, Values> from;
  key_value_view<Keys, Values> to;

  IMPEL_KERNEL_CODE sorted_pair<shifted<Keys>, shifted<Keys>> pair_at(index position) const {
    return gpu::adjacent_runs(from.keys, n, first_of_pair(position / tile), index{tile} << pass);
  }

  template <class Group>
  IMPEL_KERNEL_CODE auto sinks(const Group& group) const {
    return gpu::merged_run_sinks(from, to, first_of_pair(group.block()));
  }

  /// Prefetches the tile's values. Threads 0 and 1 take one run each.
  template <class Group>
  IMPEL_KERNEL_CODE void prefetch(const Group& group, const inputs& keys) const {
    if (is_discard_v<Values> || group.rank() >= 2) return;
    const int first = group.rank() == 0 ? 0 : keys.a_count;
    const int count = group.rank() == 0 ? keys.a_count : keys.count - keys.a_count;
    const shifted<Values> values{from.values, first_of_pair(group.block())};
    gpu::prefetch(group, values, keys.origin(first), count, keys.origin(first) + count);
  }

 private:
  IMPEL_KERNEL_CODE index first_of_pair(index tile_number) const { return (tile_number & -(index{2} << pass)) * tile; }
};

/// One two-way pass, as a job for kernels/merge.hpp.
template <class Keys, class Values, bool Checked, int Tile>
struct merge_pass : merge_passes<Keys, Values, Checked> {
  using inputs = typename run_pairs<Keys, Values>::inputs;
  static constexpr crossed_splits on_crossed_splits = Checked ? crossed_splits::rejected : crossed_splits::impossible;

  IMPEL_KERNEL_CODE run_pairs<Keys, Values> begin() const {
    const int selector = this->input_selector();
    return {this->n, Tile, this->current, this->buffers[selector], this->buffers[selector + 1]};
  }
};

/// Runs sort_path::multiway_merge or sort_path::merge. Call `lay_out`, and then either `sort` or its three steps.
template <class Keys, class Values, class Compare>
class merge_sorter {
  using tile_kernel = tile_sort_kernel<Keys, Values, Compare>;
  using pass = merge_pass<Keys, Values, !is_trusted_order_v<Compare, value_t<Keys>>, tile_kernel::tile>;
  using pass_kernel = merge_kernel<pass, Compare, tile_kernel::threads, tile_kernel::sorter::items>;
  static constexpr int tile = tile_kernel::tile;

 public:
  merge_sorter(sort_path_set paths, index n, const Compare& before)
      : is_multiway_(paths.contains(sort_path::multiway_merge)),
        multiway_(is_multiway_ ? n : 0, before, detail::min(tile, tuning::multiway_merge::max_first_run)),
        tiles_(detail::divide_up<index>(n, tile)),
        first_pass_{{n, detail::log2_of(detail::ceil_power_of_two(tiles_))}},
        before_(before) {}

  /// For a sort that is one step of another.
  template <class Vendor>
  merge_sorter(call<Vendor>& call, index n, const Compare& before)
      : merge_sorter(gpu::choose_sort_paths({n, call.multiprocessors(), sort_context::nested, sort_order::comparator,
                                             item_bytes_v<Keys, Values>, tile}),
                     n, before) {}

  sort_path path() const { return is_multiway_ ? sort_path::multiway_merge : sort_path::merge; }

  void lay_out(arena& memory, const key_value_view<Keys, Values>& user) {
    if (is_multiway_) return multiway_.lay_out(memory, user);
    first_pass_.lay_out(memory, user, tiles_, 0);
    splits_ = split_table(memory, tiles_, tiles_ * tile);
  }

  template <class Vendor>
  void sort(call<Vendor>& call) const {
    sort_tiles(call);
    merge_tiles(call, nullptr);
    repair(call);
  }

  template <class Vendor>
  void sort_tiles(call<Vendor>& call, const skip_flag& skip = {}) const {
    const auto& passes = is_multiway_ ? multiway_.passes() : first_pass_;
    const int run = is_multiway_ ? multiway_.first_run() : tile;
    call.launch(detail::divide_up<index>(passes.n, run),
                tile_kernel{passes.n, run, passes.buffers.user, passes.first_input(), before_, passes.rejection,
                            passes.check_words, skip});
  }

  /// A rejected pass sets `host_flag`, unless that is null.
  template <class Vendor>
  void merge_tiles(call<Vendor>& call, std::uint32_t* host_flag) const {
    if (is_multiway_) return multiway_.merge_tiles(call, host_flag);
    pass next = first_pass_;
    next.host_flag = host_flag;
    for (; next.current < next.count; ++next.current) pass_kernel::launch(call, next, before_, tiles_, splits_);
  }

  /// Finishes the sort if a pass was rejected.
  template <class Vendor>
  void repair(call<Vendor>& call) const {
    if (is_multiway_) return multiway_.repair(call);
    serial_merges_kernel<Keys, Values, Compare>::launch(call, first_pass_, tile, 1, before_);
  }

 private:
  bool is_multiway_;
  multiway_sorter<Keys, Values, Compare> multiway_;
  index tiles_;
  pass first_pass_;
  Compare before_;
  split_table splits_;
};

IMPEL_TUNED_NAMESPACE_END
