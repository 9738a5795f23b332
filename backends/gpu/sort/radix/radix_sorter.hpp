// The host side of the two radix sorts. Both start with the plan kernel, which counts the digits.
//
// The LSD (least significant digit first) sort runs an Onesweep pass for each digit that varies.
//
// The hybrid sort runs passes for only the top few digits, which leaves buckets that are small enough to finish in
// shared memory. Stehle and Jacobsen's hybrid radix sort (2017) also ends that way. Here the passes over the top digits
// go from the least significant up, so the sort is stable. Buckets that overflow are gathered, and get the LSD sort.
//
// Every decision is made on the device. A host that may wait reads the decisions only to skip kernels with no work.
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
  using view = key_value_view<Keys, Values>;
  using plan_kernel = radix::plan_kernel<Keys, Encoder>;
  using pass_kernel = radix::onesweep_kernel<Keys, Values, Encoder>;
  using bucket_kernel = radix::bucket_kernel<Keys, Values, Encoder>;
  using copy_kernel = radix::copy_kernel<Keys, Values>;
  using overflow_flags = typename bucket_kernel::overflow_type;
  static constexpr int digits = radix::digits_v<Encoder>;

 public:
  static constexpr int counter_count = plan_kernel::counter_count;

  radix_sorter(call<Vendor>& call, index bound, const Encoder& encode) : length_{bound}, encode_(encode) {
    // Tiles run in waves that fill the device. They are shortened until the last wave is as full as the others.
    const index resident = index{call.multiprocessors()} * pass_kernel::resident_blocks;
    const index in_one_wave = detail::divide_up<index>(bound, resident * pass_kernel::threads);
    const index even = detail::divide_up(in_one_wave, detail::divide_up<index>(in_one_wave, pass_kernel::items));
    stripes_ = detail::min(detail::round_up(static_cast<int>(even), radix::items_per_batch), pass_kernel::items);
    const index longest_portion = detail::min<index>(sort_trace.longest_portion, radix::status::count_mask);
    portion_tiles_ = detail::max<index>(longest_portion / tile(), 1);
    partitions_ = static_cast<int>(
        call.template blocks_for<bucket_kernel>(detail::divide_up<index>(bound, tuning::radix_buckets::min_partition)));
  }

  void set_encoder(const Encoder& encode) { encode_ = encode; }
  /// Has the sort read its length from device memory, unless `stored` is null.
  void set_length(const index* stored) { length_.stored = stored; }
  /// After `lay_out`, this has the sort take its input from other arrays, which it leaves as they are.
  void set_source(const view& source) {
    buffers_.source = source;
    buffers_.is_in_place = false;
  }

  void lay_out(arena& memory, const view& user) {
    buffers_ = {user, user, view::allocate(memory, length_.bound)};
    plan_ = memory.take<radix::sort_plan>(1);
    overflow_summary_ = memory.take<radix::overflow_summary>(1);
    bin_starts_ = memory.take<index>((portions() + 1) * radix::most_digits * radix::bins);
    zeroed_ = memory.take<std::uint32_t>(statuses_offset() + tiles() * radix::bins);
    overflow_list_ = memory.take<std::uint32_t>(copy_tiles());
    partition_starts_ = memory.take<index>(partitions_);
  }

  /// Never waits for the device. A caller that knows that the codes vary only in their low bytes may launch fewer
  /// passes.
  void sort_lsd(call<Vendor>& call, std::uint64_t* counters, int most_passes = digits) {
    counters_ = counters;
    launch_plan(call, radix::digit_source::all_bytes, {});
    for (int pass = 0; pass < most_passes; ++pass) launch_pass(call, pass);
    launch_copy_back(call);
  }

  /// The items are sorted in any case: if the hybrid sort gives up, the LSD sort has run.
  sort_outcome sort_hybrid(call<Vendor>& call, std::uint64_t* counters) {
    counters_ = counters;
    if (!call.is_blocking()) {
      launch_plan(call, radix::digit_source::guess, {});
      launch_plan(call, radix::digit_source::recount, {});
      for (int pass = 0; pass < digits; ++pass) launch_pass(call, pass);
      launch_copy_back(call);
      const overflow_flags overflow{zeroed_ + flags_offset(), zeroed_};
      launch_partition(call, overflow);
      launch_buckets(call, overflow);
      sort_overflow(call, overflow);
      return sort_outcome::queued;
    }
    radix::plan_summary plan = plan_and_start(call, radix::digit_source::guess);
    sort_trace.planned_twice = plan.is_invalid;
    if (plan.is_invalid) plan = plan_and_start(call, radix::digit_source::recount);
    sort_trace.passes = plan.passes;
    for (int pass = 1; pass < plan.passes; ++pass) launch_pass(call, pass);
    if (plan.unsorted_bits == 0) {  // the plan holds every digit that varies
      if (!buffers_.ends_in_result(plan.passes)) launch_copy_back(call);
      return sort_outcome::gave_up;
    }
    const overflow_flags overflow{zeroed_ + flags_offset(), &gpu::pinned_flag(call)};
    if (plan.passes > 1) launch_partition(call, overflow);
    launch_buckets(call, overflow);
    call.finish();
    if (*overflow.any == 0) return sort_outcome::finished;
    sort_overflow(call, {overflow.flags, nullptr});
    return sort_outcome::repaired;
  }

 private:
  int tile() const { return pass_kernel::threads * stripes_; }
  index tiles() const { return detail::divide_up<index>(length_.bound, tile()); }
  index portions() const { return detail::divide_up(tiles(), portion_tiles_); }
  index copy_tiles() const { return detail::divide_up<index>(length_.bound, copy_kernel::tile); }

  // The zeroed words are a flag for any overflow, a tile counter for each launch of a pass, the overflow flags, and the
  // status words of the tiles, which start on a cache line.
  index flags_offset() const { return 1 + digits * portions(); }
  index statuses_offset() const {
    return detail::round_up<index>(flags_offset() + copy_tiles() + overflow_flags::padding, 32);
  }

  radix::radix_buffers<Keys, discard> key_buffers() const {
    return {{buffers_.source.keys, {}}, {buffers_.user.keys, {}}, {buffers_.alternate.keys, {}},
            buffers_.is_in_place,       buffers_.is_gathered,     buffers_.half};
  }

  /// Also launches the first pass, which keeps the device busy while the host waits for the plan.
  radix::plan_summary plan_and_start(call<Vendor>& call, radix::digit_source source) const {
    const auto summary = gpu::make_pinned_result<radix::plan_summary>(call);
    launch_plan(call, source, summary);
    launch_pass(call, 0);
    return gpu::wait_for(call, summary);
  }

  void launch_plan(call<Vendor>& call, radix::digit_source source, pinned_result<radix::plan_summary> to_host) const {
    // Every block adds a full set of counts to the global histograms, so a multiprocessor gets a second block only if
    // there are enough tiles to make that worthwhile.
    const index plan_tiles = detail::divide_up<index>(length_.bound, plan_kernel::tile);
    const index blocks = call.template blocks_for<plan_kernel>(detail::max(
        detail::min<index>(plan_tiles, call.multiprocessors()), plan_tiles / tuning::radix_histogram::tiles_per_block));
    radix::bucket_limits limits;
    if (source != radix::digit_source::all_bytes) {
      limits = {bucket_kernel::tile, tuning::radix_buckets::cheap_digit_bits(element_bytes_v<Values>)};
    }
    call.launch(blocks, plan_kernel{length_, key_buffers(), encode_, blocks, source, limits, counters_, plan_, to_host,
                                    bin_starts_, radix::zeroed_words{zeroed_, statuses_offset(), tile()}});
  }

  void launch_pass(call<Vendor>& call, int pass) const {
    for (index portion = 0; portion < portions(); ++portion) {
      const index first_tile = portion * portion_tiles_;
      const radix::portion work{plan_,
                                pass,
                                tile(),
                                first_tile * tile(),
                                static_cast<std::uint32_t>(detail::min(portion_tiles_, tiles() - first_tile)),
                                zeroed_ + 1 + pass * portions() + portion,
                                zeroed_ + statuses_offset() + first_tile * radix::bins,
                                bin_starts_ + portion * radix::most_digits * radix::bins};
      const bool is_single_pass = call.is_single_pass(tuning::default_progress);
      const index blocks = is_single_pass ? call.template blocks_for<pass_kernel>(work.tiles) : work.tiles;
      const auto kernel = [&](launch_kind step) {
        return pass_kernel{buffers_, encode_, work, step, stripes_, blocks < work.tiles};
      };
      if (is_single_pass) {
        call.launch(blocks, kernel(launch_kind::single_pass));
      } else {
        call.launch(blocks, kernel(launch_kind::publish));
        call.launch(radix::bins, radix::scan_statuses_kernel<64>{work});
        call.launch(blocks, kernel(launch_kind::resolve));
      }
    }
  }

  void launch_copy_back(call<Vendor>& call) const {
    copy_kernel{{length_.bound, &plan_->n}, buffers_, plan_}.launch(call);
  }

  void launch_partition(call<Vendor>& call, const overflow_flags& overflow) const {
    call.launch(partitions_, radix::partition_kernel<Keys, Encoder, overflow_flags>{
                                 plan_, key_buffers(), encode_, partitions_, partition_starts_, overflow});
  }

  /// The items end in the user's arrays. Equal keys keep their order even in a bucket that overflows.
  void launch_buckets(call<Vendor>& call, const overflow_flags& overflow) const {
    call.launch(partitions_,
                bucket_kernel{buffers_, encode_, partitions_, 0, 0, plan_, partition_starts_, bin_starts_, overflow});
  }

  /// Gathers the flagged tiles into the alternate buffer, sorts them there, and scatters them back.
  void sort_overflow(call<Vendor>& call, const overflow_flags& overflow) const {
    call.launch(1, radix::list_overflow_kernel<tuning::radix_buckets::list_threads>{
                       plan_, copy_kernel::tile, overflow.flags, overflow.any, overflow_list_, overflow_summary_});
    const view& user = buffers_.user;
    const view& alternate = buffers_.alternate;
    radix_sorter rest = *this;
    rest.length_.stored = &overflow_summary_->unsorted;
    rest.buffers_ = {user, user, alternate, true, &overflow_summary_->is_gathered, length_.bound / 2};

    const bounded_length gathered{length_.bound, &overflow_summary_->gathered};
    copy_kernel{gathered, {user, alternate, alternate}, nullptr, overflow_list_, nullptr}.launch(call);
    rest.sort_lsd(call, counters_);
    copy_kernel{gathered, {alternate, user, user}, nullptr, nullptr, overflow_list_}.launch(call);
  }

  bounded_length length_;
  Encoder encode_;
  int stripes_ = 0;  // the items of each thread of a pass
  index portion_tiles_ = 0;
  int partitions_ = 0;  // one for each block of the bucket kernel
  radix::radix_buffers<Keys, Values> buffers_{};
  radix::sort_plan* plan_ = nullptr;
  radix::overflow_summary* overflow_summary_ = nullptr;
  index* bin_starts_ = nullptr;
  std::uint32_t* zeroed_ = nullptr;
  std::uint32_t* overflow_list_ = nullptr;
  index* partition_starts_ = nullptr;
  std::uint64_t* counters_ = nullptr;
};

IMPEL_TUNED_NAMESPACE_END
