// The sort for nearly sorted input, as particles are from one step to the next: the few rows that are out of place are
// taken out, sorted and put back. Other input is recognised in microseconds, and left untouched.
#pragma once

#include "../merge/merge_sort.hpp"
#include "merge_back.hpp"
#include "probe.hpp"
#include "split.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor, class Keys, class Values, class Compare>
class stray_sorter {
  using words = span<std::uint32_t>;
  using sorter_of_strays = merge_sorter<Keys, words, Compare>;
  using split_kernel = strays::split_kernel<Keys, Values>;
  using place_kernel = strays::place_kernel<Keys, Compare>;
  using weave_kernel = strays::weave_kernel<Keys, Values>;

 public:
  /// The host has to wait for the verdict, which smaller sorts would not repay (H100).
  static bool suits(call<Vendor>& call, index n) {
    return call.blocks() && n >= index{1000} * call.multiprocessors() && n <= UINT32_MAX;
  }

  stray_sorter(call<Vendor>& call, index n, const Compare& before)
      : most_strays_(n / 4), before_(before), largest_(call, most_strays_, before) {
    const index batches = n / (index{call.multiprocessors()} * 1024 * split_kernel::batch);
    found_.n = n;
    found_.steps = split_kernel::batch * static_cast<int>(detail::clamp<index>(batches + 1, 1, 8));
    found_.tiles = detail::divide_up<index>(n, found_.steps * strays::marking_threads);
  }

  void lay_out(arena& memory, const rows<Keys, Values>& user) {
    sides_ = {user, user.twin(memory, found_.n)};
    found_.stray_bits = memory.take<std::uint64_t>(detail::divide_up<index>(found_.n, 64));
    found_.tile_starts = memory.take<std::uint32_t>(found_.tiles);
    found_.count = memory.take<index>(1);
    numbers_ = memory.take<std::uint32_t>(most_strays_);
    kept_before_ = memory.take<std::uint32_t>(most_strays_);
    places_ = memory.take<std::uint32_t>(most_strays_);
    // A shorter sort needs no more than the longest, and words to check each row and tile.
    for_sorting_ = memory;
    largest_.lay_out(memory, {user.keys, words{}});
    memory.take<std::uint32_t>(most_strays_ + most_strays_ / 64 + 2);
  }

  /// Finds out whether `sort` is worth trying, for the host and for later kernels.
  void probe(call<Vendor>& call, bool* looks_sorted, const pinned_result<bool>& to_host) const {
    call.launch(1, strays::probe_kernel<Keys, Compare>{found_.n, sides_.user.keys, before_, looks_sorted, to_host});
  }

  /// Returns whether it sorted the rows.
  bool sort(call<Vendor>& call) {
    std::uint64_t* const counters = call.take_grid_state(2).counters;
    const auto verdict = call.template make_pinned_result<index>();
    call.launch(found_.tiles, strays::mark_kernel<Keys, Compare>{found_, sides_.user.keys, before_, most_strays_,
                                                                 counters, counters + 1, verdict});
    call.launch(found_.tiles, split_kernel{found_, sides_, numbers_, kept_before_});
    const index count = call.wait_for(verdict);
    if (count <= 0) return count != strays::too_many;

    const index kept = found_.n - count;
    sorter_of_strays sorter(call, count, before_);
    sorter.lay_out(for_sorting_, {gpu::advanced(sides_.spare.keys, kept), words{numbers_}});
    sorter.sort(call);

    std::uint32_t& spoiled = call.pinned_flag();
    call.launch(detail::divide_up<index>(count, place_kernel::stride),
                place_kernel{static_cast<std::uint32_t>(kept), count, sides_.spare.keys, before_, numbers_,
                             kept_before_, places_, found_.count, &spoiled});
    call.launch(detail::divide_up<index>(found_.n, weave_kernel::tile),
                weave_kernel{found_.n, found_.count, sides_, numbers_, places_});
    call.finish();
    return spoiled == 0;
  }

 private:
  index most_strays_;
  Compare before_;
  sorter_of_strays largest_;
  strays::marks found_{};
  two_sides<Keys, Values> sides_{};
  std::uint32_t* numbers_ = nullptr;
  std::uint32_t* kept_before_ = nullptr;
  std::uint32_t* places_ = nullptr;
  arena for_sorting_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
