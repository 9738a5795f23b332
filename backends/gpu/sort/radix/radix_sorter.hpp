// The host side of the two radix sorts. Both start with the plan kernel, which counts the digits.
//
// The LSD (least significant digit first) sort runs an Onesweep pass for each digit that varies.
//
// The hybrid sort runs passes for only the top few digits, which leaves buckets that are small enough to finish in
// shared memory. Stehle and Jacobsen's hybrid radix sort (2017) also ends that way. Here the passes over the top digits
// go from the least significant up, so the sort is stable. Buckets that overflow are gathered, and get the LSD sort.
#pragma once

#include "../../runtime/results.hpp"
#include "../choose.hpp"
#include "buckets.hpp"
#include "copy.hpp"
#include "onesweep.hpp"
#include "plan.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Call `lay_out`, and then one of the sorts. Their `counters` are those of a grid state, which they leave at zero.
template <class Vendor, class Keys, class Values, class Encoder>
class radix_sorter {
  using plan_kernel = radix::plan_kernel<Keys, Encoder>;
  using pass_kernel = radix::onesweep_kernel<Keys, Values, Encoder>;
  using bucket_kernel = radix::bucket_kernel<Keys, Values, Encoder>;
  using copy_kernel = radix::copy_kernel<Keys, Values>;
  using overflow_flags = typename bucket_kernel::overflow_type;
  static constexpr int digits = radix::digits_v<Encoder>;

 public:
  static constexpr int counter_count = plan_kernel::counter_count;

  radix_sorter(call<Vendor>& call, index n, const Encoder& encode) : n_(n), encode_(encode) {
    // A small input gets short tiles, so that there is one for each multiprocessor.
    const index items = detail::divide_up<index>(n, index{call.multiprocessors()} * pass_kernel::threads);
    active_items_ = static_cast<int>(
        detail::min<index>(detail::max<index>(items, tuning::radix_pass::min_items), pass_kernel::items));
    const index longest_portion = detail::min<index>(sort_trace.longest_portion, radix::status::count_mask);
    portion_tiles_ = detail::max<index>(longest_portion / tile(), 1);
    static_assert(bucket_kernel::resident_blocks > 0);
    const index resident = index{call.multiprocessors()} * bucket_kernel::resident_blocks;
    partition_length_ = detail::max<index>(detail::divide_up(n, resident), tuning::radix_buckets::min_partition);
  }

  void set_encoder(const Encoder& encode) { encode_ = encode; }

  void lay_out(arena& memory, const key_value_view<Keys, Values>& user) {
    buffers_ = {user, key_value_view<Keys, Values>::allocate(memory, n_)};
    plan_ = memory.take<radix::pass_plan>(1);
    bin_starts_ = memory.take<index>((portions() + 1) * digits * radix::bins);
    statuses_ = memory.take<std::uint32_t>(status_words() + copy_tiles() + overflow_flags::padding);
    overflow_list_ = memory.take<std::uint32_t>(copy_tiles());
    partition_starts_ = memory.take<index>(detail::divide_up(n_, partition_length_));
  }

  /// Never waits for the device. A caller that knows that the codes vary only in their low bytes may launch fewer
  /// passes.
  void sort_lsd(call<Vendor>& call, std::uint64_t* counters, int most_passes = radix::code_bytes_v<Encoder>) {
    counters_ = counters;
    launch_plan(call, radix::plan_mode::lsd, {});
    for (int pass = 0; pass < most_passes; ++pass) launch_pass(call, pass);
    launch_copy_back(call);
  }

  /// The call must block. The items are sorted in any case: if the hybrid sort gives up, the LSD sort has run.
  sort_outcome sort_hybrid(call<Vendor>& call, std::uint64_t* counters) {
    counters_ = counters;
    radix::plan_summary plan = plan_and_start(call, radix::plan_mode::hybrid_guess);
    sort_trace.planned_twice = plan.is_invalid;
    if (plan.is_invalid) plan = plan_and_start(call, radix::plan_mode::hybrid);
    for (int pass = 1; pass < plan.passes; ++pass) launch_pass(call, pass);
    if (plan.unsorted_bits == 0) {  // the plan holds every digit that varies
      if (plan.passes % 2 != 0) launch_copy_back(call);
      return sort_outcome::gave_up;
    }
    const overflow_flags overflow{statuses_ + status_words(), &gpu::pinned_flag(call)};
    sort_buckets(call, plan, overflow);
    call.finish();
    if (*overflow.any == 0) return sort_outcome::finished;
    if (sort_overflow(call, overflow)) return sort_outcome::repaired;
    sort_lsd(call, counters);
    return sort_outcome::gave_up;
  }

 private:
  index tile() const { return index{pass_kernel::threads} * active_items_; }
  index tiles() const { return detail::divide_up(n_, tile()); }
  index portions() const { return detail::divide_up(tiles(), portion_tiles_); }
  index copy_tiles() const { return detail::divide_up<index>(n_, copy_kernel::tile); }
  /// The status words of all tiles, followed by a tile counter for each launch. The overflow flags come after these.
  index status_words() const { return tiles() * radix::bins + digits * portions(); }

  /// Also launches the first pass, which keeps the device busy while the host waits for the plan.
  radix::plan_summary plan_and_start(call<Vendor>& call, radix::plan_mode mode) const {
    const auto summary = gpu::make_pinned_result<radix::plan_summary>(call);
    launch_plan(call, mode, summary);
    launch_pass(call, 0);
    return gpu::wait_for(call, summary);
  }

  void launch_plan(call<Vendor>& call, radix::plan_mode mode, pinned_result<radix::plan_summary> to_host) const {
    // Every block adds a full set of counts to the global histograms, so a multiprocessor gets a second block only if
    // there are enough tiles to make that worthwhile.
    const index plan_tiles = detail::divide_up<index>(n_, plan_kernel::tile);
    const index blocks = call.template blocks_for<plan_kernel>(detail::max(
        detail::min<index>(plan_tiles, call.multiprocessors()), plan_tiles / tuning::radix_histogram::tiles_per_block));
    call.launch(blocks, plan_kernel{{n_, buffers_.user.keys, encode_},
                                    blocks,
                                    mode,
                                    bucket_kernel::tile,
                                    counters_,
                                    plan_,
                                    to_host,
                                    bin_starts_,
                                    statuses_,
                                    status_words() + copy_tiles()});
  }

  void launch_pass(call<Vendor>& call, int pass) const {
    for (index portion = 0; portion < portions(); ++portion) {
      const index first_tile = portion * portion_tiles_;
      const radix::portion work{plan_,
                                pass,
                                first_tile * tile(),
                                static_cast<std::uint32_t>(detail::min(portion_tiles_, tiles() - first_tile)),
                                statuses_ + tiles() * radix::bins + pass * portions() + portion,
                                statuses_ + first_tile * radix::bins,
                                bin_starts_ + portion * digits * radix::bins};
      const index blocks = call.template blocks_for<pass_kernel>(work.tiles);
      const auto kernel = [&](launch_kind step) {
        return pass_kernel{n_, buffers_, encode_, work, step, active_items_, static_cast<std::uint32_t>(blocks)};
      };
      if (call.is_single_pass(tuning::default_progress)) {
        call.launch(blocks, kernel(launch_kind::single_pass));
      } else {
        call.launch(blocks, kernel(launch_kind::publish));
        call.launch(radix::bins, radix::scan_statuses_kernel<64>{work});
        call.launch(blocks, kernel(launch_kind::resolve));
      }
    }
  }

  void launch_copy_back(call<Vendor>& call) const {
    call.launch(copy_tiles(), copy_kernel{n_, buffers_.alternate, buffers_.user, plan_});
  }

  /// The items end in the user's arrays. Equal keys keep their order even in a bucket that overflows.
  void sort_buckets(call<Vendor>& call, const radix::plan_summary& plan, const overflow_flags& overflow) const {
    const key_value_view<Keys, Values>& from = plan.passes % 2 == 0 ? buffers_.user : buffers_.alternate;
    index blocks = detail::divide_up(n_, partition_length_);
    const index* starts = partition_starts_;
    int stride = 1;
    if (plan.passes == 1) {
      // The buckets are the bins of that pass, whose starts are known. Each block takes the same number of them.
      blocks = detail::floor_power_of_two(call.template blocks_for<bucket_kernel>(radix::bins));
      starts = bin_starts_ + plan.first_digit * radix::bins;
      stride = radix::bins / static_cast<int>(blocks);
    } else {
      call.launch(blocks, radix::partition_kernel<Keys, Encoder, overflow_flags>{
                              partition_length_, from.keys, encode_, plan.unsorted_bits, partition_starts_, overflow});
    }
    call.launch(blocks,
                bucket_kernel{n_, from, buffers_.user, encode_, blocks, starts, stride, plan.unsorted_bits, overflow});
  }

  /// Gathers the flagged tiles into the alternate buffer, sorts them there, and scatters them back. Returns false,
  /// having moved nothing, if they fill more than half of it, since their sort needs an alternate buffer of its own.
  bool sort_overflow(call<Vendor>& call, const overflow_flags& overflow) const {
    const auto listed = gpu::make_pinned_result<index>(call);
    call.launch(1, radix::list_overflow_kernel<tuning::radix_buckets::list_threads>{
                       n_, copy_kernel::tile, overflow.flags, overflow_list_, listed});
    radix_sorter gathered = *this;
    gathered.n_ = gpu::wait_for(call, listed);
    if (gathered.n_ > n_ / 2) return false;
    gathered.buffers_ = {buffers_.alternate, buffers_.alternate.advanced(gathered.n_)};

    const index blocks = gathered.copy_tiles();
    call.launch(blocks, copy_kernel{n_, buffers_.user, buffers_.alternate, nullptr, overflow_list_, nullptr});
    gathered.sort_lsd(call, counters_);
    call.launch(blocks, copy_kernel{n_, buffers_.alternate, buffers_.user, nullptr, nullptr, overflow_list_});
    return true;
  }

  index n_;
  Encoder encode_;
  int active_items_ = 0;  // for each thread of a pass
  index portion_tiles_ = 0;
  index partition_length_ = 0;  // about how many items one block of the bucket kernel sorts
  double_buffer<Keys, Values> buffers_{};
  radix::pass_plan* plan_ = nullptr;
  index* bin_starts_ = nullptr;
  std::uint32_t* statuses_ = nullptr;
  std::uint32_t* overflow_list_ = nullptr;
  index* partition_starts_ = nullptr;
  std::uint64_t* counters_ = nullptr;
};

IMPEL_TUNED_NAMESPACE_END
