// radix_sort: a plan, a pass for each digit that matters, and then the buckets. Small inputs are merged instead.
#pragma once

#include "../merge/multiway_sort.hpp"
#include "buckets.hpp"
#include "copy_back.hpp"
#include "onesweep.hpp"
#include "plan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor, class Keys, class Values, class Encoder>
class radix_sorter {
  using plan_kernel = radix::plan_kernel<Keys, Encoder>;
  using pass_kernel = radix::pass_kernel<Keys, Values, Encoder>;
  using bucket_kernel = radix::bucket_kernel<Keys, Values, Encoder>;
  using return_kernel = radix::return_kernel<Keys, Values>;
  static constexpr int digits = radix::digits_v<Encoder>;

 public:
  /// Tests shorten `longest_portion` to reach several portions with few rows.
  radix_sorter(call<Vendor>& call, index n, const Encoder& encode, index longest_portion = radix::status::count_bits)
      : n_(n), encode_(encode) {
    // As many tiles as multiprocessors, until tiles are full.
    const index rows = detail::divide_up<index>(n, index{call.multiprocessors()} * pass_kernel::threads);
    rows_in_use_ = static_cast<int>(detail::min<index>(detail::max<index>(rows, 4), pass_kernel::items));
    tile_ = pass_kernel::threads * rows_in_use_;
    tiles_ = detail::divide_up<index>(n, tile_);
    portion_tiles_ = longest_portion / tile_;
    portions_ = detail::divide_up(tiles_, portion_tiles_);
    const index resident = index{call.multiprocessors()} * bucket_kernel::resident_blocks;
    stretch_ = detail::max<index>(detail::divide_up(n, resident), 1024);
  }

  void lay_out(arena& memory, const rows<Keys, Values>& user) {
    sides_ = {user, user.twin(memory, n_)};
    plan_ = memory.take<radix::plan>(1);
    bin_starts_ = memory.take<index>((portions_ + 1) * digits * radix::bins);
    statuses_ = memory.take<std::uint32_t>(cleared_words());
    cuts_ = memory.take<index>(detail::divide_up(n_, stretch_));
  }

  void sort(call<Vendor>& call) {
    // That buckets fit is a guess, and it takes a host that waits to recover from a wrong one.
    if constexpr (radix::may_use_buckets_v<Encoder>) {
      if (call.blocks()) return sort_by_outline(call);
    }
    sort_low_digits(call, radix::code_bytes_v<Encoder>);
  }

  /// For keys that are known to differ in no others.
  void sort_low_digits(call<Vendor>& call, int passes) {
    if (board_ == nullptr) board_ = call.take_grid_state(plan_kernel::counters).counters;
    make_plan(call, 0, false, {});
    for (int pass = 0; pass < passes; ++pass) run_pass(call, pass);
    bring_home(call);
  }

 private:
  /// The status words of all tiles, then a ticket counter for each launch.
  index cleared_words() const { return tiles_ * radix::bins + digits * portions_; }

  void sort_by_outline(call<Vendor>& call) {
    board_ = call.take_grid_state(plan_kernel::counters).counters;
    radix::outline planned = plan_and_start(call, true);
    if (planned.guessed_wrong) planned = plan_and_start(call, false);
    for (int pass = 1; pass < planned.passes; ++pass) run_pass(call, pass);
    if (planned.low_bits == 0) {
      if (planned.passes % 2 != 0) bring_home(call);
    } else if (!sort_buckets(call, planned)) {
      sort_low_digits(call, radix::code_bytes_v<Encoder>);
    }
  }

  radix::outline plan_and_start(call<Vendor>& call, bool may_guess) const {
    const auto posted = call.template make_pinned_result<radix::outline>();
    make_plan(call, bucket_kernel::tile, may_guess, posted);
    run_pass(call, 0);  // keeps the device busy while the host learns what follows
    return call.wait_for(posted);
  }

  void make_plan(call<Vendor>& call, int largest_bucket, bool may_guess, pinned_result<radix::outline> to_host) const {
    // Each block adds a full set of counts to the same few words, so a second one must have enough to read.
    const index tiles = detail::divide_up<index>(n_, plan_kernel::tile);
    const index blocks = call.template blocks_for<plan_kernel>(
        detail::max(detail::min<index>(tiles, call.multiprocessors()), tiles / 8));
    call.launch(blocks, plan_kernel{n_, blocks, sides_.user.keys, encode_, largest_bucket, may_guess, board_, plan_,
                                    to_host, bin_starts_, statuses_, cleared_words()});
  }

  void run_pass(call<Vendor>& call, int pass) const {
    for (index portion = 0; portion < portions_; ++portion) run_portion(call, pass, portion);
  }

  void run_portion(call<Vendor>& call, int pass, index portion) const {
    const index first_tile = portion * portion_tiles_;
    const radix::portion work{plan_,
                              pass,
                              first_tile * tile_,
                              static_cast<std::uint32_t>(detail::min(portion_tiles_, tiles_ - first_tile)),
                              statuses_ + tiles_ * radix::bins + pass * portions_ + portion,
                              statuses_ + first_tile * radix::bins,
                              bin_starts_ + portion * digits * radix::bins};
    const index blocks = call.template blocks_for<pass_kernel>(work.tiles);
    const auto launch = [&](phase now) {
      call.launch(blocks,
                  pass_kernel{n_, sides_, encode_, work, now, rows_in_use_, static_cast<std::uint32_t>(blocks)});
    };
    if (call.is_single_pass()) return launch(phase::single_pass);
    launch(phase::publish);
    call.launch(radix::bins, radix::link_kernel<64>{work});
    launch(phase::resolve);
  }

  /// Either way the rows end at home, and equal keys in their first order. Returns whether all is sorted.
  bool sort_buckets(call<Vendor>& call, const radix::outline& planned) const {
    const rows<Keys, Values>& from = planned.passes % 2 == 0 ? sides_.user : sides_.spare;
    const bool bins_are_buckets = planned.passes == 1;
    const index blocks = bins_are_buckets
                             ? detail::floor_power_of_two(call.template blocks_for<bucket_kernel>(radix::bins))
                             : detail::divide_up(n_, stretch_);
    const int stride = bins_are_buckets ? radix::bins / static_cast<int>(blocks) : 1;
    const index* const cuts = bins_are_buckets ? bin_starts_ + planned.first_digit * radix::bins : cuts_;
    if (!bins_are_buckets) {
      call.launch(blocks, radix::cut_kernel<Keys, Encoder>{stretch_, from.keys, encode_, planned.low_bits, cuts_});
    }
    std::uint32_t& spoiled = call.pinned_flag();
    call.launch(blocks,
                bucket_kernel{n_, from, sides_.user, encode_, blocks, cuts, stride, planned.low_bits, &spoiled});
    call.finish();
    return spoiled == 0;
  }

  void bring_home(call<Vendor>& call) const {
    call.launch(detail::divide_up<index>(n_, return_kernel::tile), return_kernel{n_, sides_, plan_});
  }

  index n_;
  two_sides<Keys, Values> sides_{};
  Encoder encode_;
  int rows_in_use_ = 0;
  index tile_ = 0;
  index tiles_ = 0;
  index portion_tiles_ = 0;
  index portions_ = 0;
  index stretch_ = 0;  // the rows of one block of the bucket kernel
  radix::plan* plan_ = nullptr;
  index* bin_starts_ = nullptr;
  std::uint32_t* statuses_ = nullptr;
  index* cuts_ = nullptr;
  std::uint64_t* board_ = nullptr;
};

template <class Vendor, class Keys, class Values, class Encoder>
void radix_sort(call<Vendor>& call, index n, const rows<Keys, Values>& user, const Encoder& encode) {
  using tile_kernel = radix::bucket_kernel<Keys, Values, Encoder>;
  if (n < 2) return;
  const int longest_tile = n <= tile_kernel::tile ? tile_kernel::tile : 2048;
  if (n <= index{500} * call.multiprocessors()) {  // H100, as is the tile
    const rank_sorter<Keys, Values, encoded_less<Encoder>, tile_kernel> small(n, {encode}, longest_tile);
    return gpu::run_sorter(call, small, user);
  }
  gpu::run_sorter(call, radix_sorter<Vendor, Keys, Values, Encoder>(call, n, encode), user);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
