// The comparison sort for nearly sorted input, such as particles that were sorted one time step ago.
//
// It marks the few items that are out of order, splits them from the rest, sorts them, and merges them back. Only that
// last step writes to the user's arrays, so a sort that gives up leaves them as they were.
#pragma once

#include "../../runtime/results.hpp"
#include "../merge/merge_sort.hpp"
#include "merge_back.hpp"
#include "split.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Vendor, class Keys, class Values, class Compare>
class nearly_sorted_sorter {
  using config = tuning::nearly_sorted_sort;
  using words = span<std::uint32_t>;
  using inner_sorter = merge_sorter<Keys, words, Compare>;
  using mark_kernel = nearly_sorted::mark_kernel<Keys, Compare>;
  using split_kernel = nearly_sorted::split_kernel<Keys, Values>;
  using search_kernel = nearly_sorted::search_kernel<Keys, Compare>;
  using merge_back_kernel = nearly_sorted::merge_back_kernel<Keys, Values>;

 public:
  nearly_sorted_sorter(call<Vendor>& call, index n, const Compare& before)
      : most_marked_(n / config::min_items_per_marked), before_(before), largest_inner_(call, most_marked_, before) {
    // Warps take longer partitions once the input fills the device.
    const index batches = n / (index{call.multiprocessors()} * config::resident_threads * split_kernel::batch);
    marks_.n = n;
    marks_.items = split_kernel::batch * static_cast<int>(detail::clamp<index>(batches + 1, 1, config::max_batches));
    marks_.tiles = detail::divide_up<index>(n, marks_.items * mark_kernel::threads);
  }

  void lay_out(arena& memory, const key_value_view<Keys, Values>& user) {
    buffers_ = {user, key_value_view<Keys, Values>::allocate(memory, marks_.n)};
    marks_.bitmap = memory.take<std::uint64_t>(detail::divide_up<index>(marks_.n, 64));
    marks_.tile_starts = memory.take<std::uint32_t>(marks_.tiles);
    marks_.count = memory.take<index>(1);
    indices_ = memory.take<std::uint32_t>(most_marked_);
    kept_before_ = memory.take<std::uint32_t>(most_marked_);
    positions_ = memory.take<std::uint32_t>(most_marked_);
    // The size of the inner sort is not known yet. Reserve room for the largest, and for the counters that a smaller
    // one needs if it is a multiway merge sort: one for each item and each run.
    inner_memory_ = memory;
    largest_inner_.lay_out(memory, {user.keys, words{}});
    memory.take<std::uint32_t>(most_marked_ + most_marked_ / 64 + 2);
  }

  /// The call must block. It uses two of the `counters`, and leaves them at zero.
  sort_outcome sort(call<Vendor>& call, std::uint64_t* counters) {
    // Mark and split. The split runs while the host waits for the count.
    const auto marked = gpu::make_pinned_result<index>(call);
    call.launch(marks_.tiles,
                mark_kernel{marks_, buffers_.user.keys, before_, most_marked_, counters, counters + 1, marked});
    call.launch(marks_.tiles, split_kernel{marks_, buffers_, indices_, kept_before_});
    const index count = gpu::wait_for(call, marked);
    if (count == nearly_sorted::too_many) return sort_outcome::gave_up;
    if (count == 0) return sort_outcome::finished;

    // Sort the out-of-order keys, with their indices as values.
    const index kept = marks_.n - count;
    inner_sorter inner(call, count, before_);
    inner.lay_out(inner_memory_, {detail::advanced(buffers_.alternate.keys, kept), words{indices_}});
    inner.sort(call);

    // Merge them back.
    std::uint32_t& needs_fallback = gpu::pinned_flag(call);
    call.launch(detail::divide_up<index>(count, search_kernel::stride),
                search_kernel{static_cast<std::uint32_t>(kept), count, buffers_.alternate.keys, before_, indices_,
                              kept_before_, positions_, marks_.count, &needs_fallback});
    call.launch(detail::divide_up<index>(marks_.n, merge_back_kernel::tile),
                merge_back_kernel{marks_.n, marks_.count, buffers_, indices_, positions_});
    call.finish();
    return needs_fallback == 0 ? sort_outcome::finished : sort_outcome::gave_up;
  }

 private:
  index most_marked_;
  Compare before_;
  inner_sorter largest_inner_;
  nearly_sorted::marks marks_{};
  double_buffer<Keys, Values> buffers_{};
  std::uint32_t* indices_ = nullptr;
  std::uint32_t* kept_before_ = nullptr;
  std::uint32_t* positions_ = nullptr;
  arena inner_memory_;
};

IMPEL_TUNED_NAMESPACE_END
