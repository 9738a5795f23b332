// radix_sort: a plan, a pass for each digit that matters, and a finish. What fits one tile is sorted on chip instead.
#pragma once

#include "block_sort.hpp"
#include "radix/finish.hpp"
#include "radix/pass.hpp"
#include "radix/plan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor, class Keys, class Values, class Encoder>
class radix_sorter {
  using plan_kernel = radix::plan_kernel<Keys, Encoder>;
  using pass_kernel = radix::pass_kernel<Keys, Values, Encoder>;
  using finish_kernel = radix::finish_kernel<Keys, Values, Encoder>;
  static constexpr int digits = radix::digits_v<Encoder>;

 public:
  radix_sorter(call<Vendor>& call, index n, const rows<Keys, Values>& user, const Encoder& encode,
               index longest_portion)
      : call_(call), n_(n), sides_{user, user}, encode_(encode) {
    // As many tiles as multiprocessors, until tiles are full.
    const index rows =
        detail::divide_up<index>(n, index{call.multiprocessors()} * pass_kernel::threads * KNOB("spread", 100) / 100);
    rows_in_use_ =
        static_cast<int>(detail::smaller<index>(detail::larger<index>(rows, KNOB("minrows", 4)), pass_kernel::items));
    tile_ = pass_kernel::threads * rows_in_use_;
    tiles_ = detail::divide_up<index>(n, tile_);
    portion_tiles_ = longest_portion / tile_;
    portions_ = detail::divide_up(tiles_, portion_tiles_);
    call.take_scratch([&](arena& memory) {
      sides_.take_spare(memory, n);
      plan_ = memory.take<radix::plan>(1);
      bin_starts_ = memory.take<index>((portions_ + 1) * digits * radix::bins);
      statuses_ = memory.take<std::uint32_t>(cleared_words());
    });
    board_ = call.take_board(plan_kernel::counters).counters;
  }

  void sort() {
    // Sorting only the top digits is a guess, and it takes a host that waits to recover from a wrong one.
    if (digits < 3 || !call_.blocks() || KNOB("shortcut", 1) == 0) return run(nullptr);
    std::uint32_t& spoiled = call_.template result_sink<std::uint32_t>(to_caller{}).room->put(0);
    run(&spoiled);
    call_.finish();
    if (spoiled == 0) return;
    finish(nullptr);
    run(nullptr);
  }

 private:
  /// The status words of all tiles, then a ticket counter for each launch.
  index cleared_words() const { return tiles_ * radix::bins + digits * portions_; }

  index blocks_for(index tiles, int resident) {
    return detail::smaller<index>(tiles, call_.multiprocessors() * resident);
  }

  void run(std::uint32_t* spoiled) {
    const index blocks = blocks_for(detail::divide_up<index>(n_, plan_kernel::tile), plan_kernel::resident_blocks);
    call_.launch(blocks, plan_kernel{n_, blocks, sides_.user.keys, encode_, spoiled != nullptr, board_, plan_,
                                     bin_starts_, statuses_, cleared_words()});
    for (int pass = 0; pass < digits; ++pass) {
      for (index portion = 0; portion < portions_; ++portion) run_pass(pass, portion);
    }
    finish(spoiled);
  }

  void run_pass(int pass, index portion) {
    const index first_tile = portion * portion_tiles_;
    const radix::portion work{plan_,
                              pass,
                              first_tile * tile_,
                              static_cast<std::uint32_t>(detail::smaller(portion_tiles_, tiles_ - first_tile)),
                              statuses_ + tiles_ * radix::bins + pass * portions_ + portion,
                              statuses_ + first_tile * radix::bins,
                              bin_starts_ + portion * digits * radix::bins};
    const index blocks = blocks_for(work.tiles, pass_kernel::resident_blocks);
    const auto launch = [&](phase now) {
      call_.launch(blocks,
                   pass_kernel{n_, sides_, encode_, work, now, rows_in_use_, static_cast<std::uint32_t>(blocks)});
    };
    if (call_.is_single_pass()) return launch(phase::single_pass);
    launch(phase::publish);
    call_.launch(radix::bins, radix::link_kernel<64>{work});
    launch(phase::resolve);
  }

  void finish(std::uint32_t* spoiled) {
    const index blocks = blocks_for(detail::divide_up<index>(n_, finish_kernel::tile), finish_kernel::resident_blocks);
    call_.launch(blocks, finish_kernel{n_, blocks, sides_, encode_, plan_, spoiled});
  }

  call<Vendor>& call_;
  index n_;
  two_sides<Keys, Values> sides_;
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

/// Tests shorten `longest_portion` to reach several portions with few rows.
template <class Vendor, class Keys, class Values, class Encoder>
void radix_sort(call<Vendor>& call, index n, const Keys& keys, const Values& values, const Encoder& encode,
                index longest_portion = radix::status::count_bits) {
  using on_chip = block_sort_kernel<Keys, Values, encoded_less<Encoder>>;
  const rows<Keys, Values> user{keys, values};
  if (n < 2) return;
  if (n <= on_chip::tile) return call.launch(1, on_chip{n, user, user, {encode}, nullptr});
  radix_sorter<Vendor, Keys, Values, Encoder>(call, n, user, encode, longest_portion).sort();
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
