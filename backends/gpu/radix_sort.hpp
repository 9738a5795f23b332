// radix_sort: a plan, a pass for each digit that matters, and a finish. Small inputs are merged instead.
#pragma once

#include "radix/finish.hpp"
#include "radix/pass.hpp"
#include "radix/plan.hpp"
#include "rank_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor, class Keys, class Values, class Encoder>
class radix_sorter {
  using plan_kernel = radix::plan_kernel<Keys, Encoder>;
  using pass_kernel = radix::pass_kernel<Keys, Values, Encoder>;
  using finish_kernel = radix::finish_kernel<Keys, Values, Encoder>;
  static constexpr int digits = radix::digits_v<Encoder>;

 public:
  /// Tests shorten `longest_portion` to reach several portions with few rows.
  radix_sorter(call<Vendor>& call, index n, const Encoder& encode, index longest_portion = radix::status::count_bits)
      : n_(n), encode_(encode) {
    // As many tiles as multiprocessors, until tiles are full.
    const index rows =
        detail::divide_up<index>(n, index{call.multiprocessors()} * pass_kernel::threads * KNOB("spread", 100) / 100);
    rows_in_use_ =
        static_cast<int>(detail::smaller<index>(detail::larger<index>(rows, KNOB("minrows", 4)), pass_kernel::items));
    tile_ = pass_kernel::threads * rows_in_use_;
    tiles_ = detail::divide_up<index>(n, tile_);
    portion_tiles_ = longest_portion / tile_;
    portions_ = detail::divide_up(tiles_, portion_tiles_);
  }

  void lay_out(arena& memory, const rows<Keys, Values>& user) {
    sides_ = {user, user.twin(memory, n_)};
    plan_ = memory.take<radix::plan>(1);
    bin_starts_ = memory.take<index>((portions_ + 1) * digits * radix::bins);
    statuses_ = memory.take<std::uint32_t>(cleared_words());
  }

  void sort(call<Vendor>& call) {
    // Sorting only the top digits is a guess, and it takes a host that waits to recover from a wrong one.
    if (digits < 3 || !call.blocks() || KNOB("shortcut", 1) == 0) return sort_low_digits(call, digits);
    board_ = call.take_board(plan_kernel::counters).counters;
    std::uint32_t& spoiled = call.flag();
    run(call, digits, &spoiled);
    call.finish();
    if (spoiled == 0) return;
    finish(call, nullptr);
    run(call, digits, nullptr);
  }

  /// For keys that are known to differ in no others.
  void sort_low_digits(call<Vendor>& call, int passes) {
    board_ = call.take_board(plan_kernel::counters).counters;
    run(call, passes, nullptr);
  }

 private:
  /// The status words of all tiles, then a ticket counter for each launch.
  index cleared_words() const { return tiles_ * radix::bins + digits * portions_; }

  void run(call<Vendor>& call, int passes, std::uint32_t* spoiled) const {
    const index blocks = call.template blocks_for<plan_kernel>(detail::divide_up<index>(n_, plan_kernel::tile));
    call.launch(blocks, plan_kernel{n_, blocks, sides_.user.keys, encode_, spoiled != nullptr, board_, plan_,
                                    bin_starts_, statuses_, cleared_words()});
    for (int pass = 0; pass < passes; ++pass) {
      for (index portion = 0; portion < portions_; ++portion) run_pass(call, pass, portion);
    }
    finish(call, spoiled);
  }

  void run_pass(call<Vendor>& call, int pass, index portion) const {
    const index first_tile = portion * portion_tiles_;
    const radix::portion work{plan_,
                              pass,
                              first_tile * tile_,
                              static_cast<std::uint32_t>(detail::smaller(portion_tiles_, tiles_ - first_tile)),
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

  void finish(call<Vendor>& call, std::uint32_t* spoiled) const {
    const index blocks = call.template blocks_for<finish_kernel>(detail::divide_up<index>(n_, finish_kernel::tile));
    call.launch(blocks, finish_kernel{n_, blocks, sides_, encode_, plan_, spoiled});
  }

  index n_;
  two_sides<Keys, Values> sides_{};
  Encoder encode_;
  int rows_in_use_ = 0;
  index tile_ = 0;
  index tiles_ = 0;
  index portion_tiles_ = 0;
  index portions_ = 0;
  radix::plan* plan_ = nullptr;
  index* bin_starts_ = nullptr;
  std::uint32_t* statuses_ = nullptr;
  std::uint64_t* board_ = nullptr;
};

template <class Vendor, class Keys, class Values, class Encoder>
void radix_sort(call<Vendor>& call, index n, const rows<Keys, Values>& user, const Encoder& encode) {
  using small = rank_sorter<Keys, Values, encoded_less<Encoder>>;
  if (n < 2) return;
  if (small::suits(n, call.multiprocessors())) return gpu::run_sorter(call, small(n, {encode}), user);
  gpu::run_sorter(call, radix_sorter<Vendor, Keys, Values, Encoder>(call, n, encode), user);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
