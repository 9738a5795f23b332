// The last step of the hybrid radix sort. The passes have sorted the top digits, and the items that agree in those form
// a bucket. The input is divided into partitions of whole buckets, one for each block. A block works through its
// partition, and sorts as many whole buckets at a time as fit in shared memory.
#pragma once

#include "../../block/merge_search.hpp"
#include "../block/interpolation_sort.hpp"
#include "copy.hpp"
#include "overflow.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

/// Finds the start of each partition. It starts with the bucket that holds its nominal first item, or at that very item
/// if the bucket is too large to be sorted here anyway. After a single pass the kernel has nothing to do, since the
/// buckets are the bins of that pass.
template <class Keys, class Encoder, class OverflowFlags>
struct partition_kernel {
  static constexpr int threads = 64;  // the smallest block; only its first warp works
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  const sort_plan* plan;
  radix_buffers<Keys, discard> buffers;
  Encoder encode;
  int partitions;
  index* starts;
  OverflowFlags overflow;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    const plan_summary summary = plan->summary;
    if (group.warp() != 0 || summary.unsorted_bits == 0 || summary.passes == 1) return;

    // Search backwards from the nominal start for the first key of its bucket.
    const Keys keys = buffers.after(summary.passes, summary.passes).keys;
    const Encoder& encoder = radix::loaded(encode, 0);
    const index position = group.block() * (plan->n / partitions);
    const auto bucket_at = [&, linear = plan->linear](index i) {
      return radix::digit_code(encoder, linear, keys(i)) >> summary.unsorted_bits;
    };
    const auto is_earlier = [&, bucket = bucket_at(position)](index i) { return bucket_at(i) < bucket; };
    const index earliest = position - OverflowFlags::capacity;
    const index start = gpu::warp_partition_point(group, detail::log2_of(Group::width), detail::max<index>(earliest, 0),
                                                  position, is_earlier);

    // Store the start. A bucket that reaches back further than a tile is divided, and flagged as overflowing.
    if (group.lane() != 0) return;
    if (start == earliest) overflow.divide_at(position);
    starts[group.block()] = start == earliest ? position : start;
  }
};

template <class Keys, class Values, class Encoder>
struct bucket_kernel {
  using sorter = block_interpolation_sort<Keys, Values, Encoder, tuning::bucket_sort>;
  using code = typename sorter::code;
  using view = key_value_view<Keys, Values>;
  static constexpr std::size_t shared_limit = tuning::bucket_sort::shared_limit;
  static constexpr int threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile = sorter::tile;
  using overflow_type = overflow_flags<copy_kernel<Keys, Values>::tile, tile>;

  template <int Width>
  struct storage {
    sorter sort;
    // GPUs have no registers left to hold these.
    view from;
    index last;
    overflow_type overflow;
    slot<linear_code> linear;
    int unsorted_bits;
    bool is_in_place;
  };

  radix_buffers<Keys, Values> buffers;
  Encoder encode;
  int blocks;
  // Without a plan, each block sorts one `run` of the n items from the source into the user's arrays.
  index n;
  int run;
  const sort_plan* plan = nullptr;
  const index* partition_starts = nullptr;
  const index* bin_starts = nullptr;
  overflow_type overflow{};

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const plan_summary summary = plan == nullptr ? plan_summary{} : plan->summary;
    if (plan != nullptr && summary.unsorted_bits == 0) return;
    const Encoder& encoder = radix::loaded(encode, 0);
    if (group.rank() == 0) {
      shared.from = buffers.after(summary.passes, summary.passes);
      shared.last = start_of(static_cast<int>(group.block()) + 1, summary);
      shared.overflow.flags = overflow.flags;
      shared.overflow.any = overflow.any;
      shared.linear.put(plan == nullptr ? linear_code{} : plan->linear);
      shared.unsorted_bits = summary.unsorted_bits;
      shared.is_in_place = buffers.ends_in_result(summary.passes);
    }
    index first = start_of(static_cast<int>(group.block()), summary);
    for (group.sync(); first < shared.last; group.sync()) {
      const index remaining = shared.last - first;
      const view source = shared.from.advanced(first).in_global_memory(group);
      if (group.rank() == 0) gpu::prefetch(group, source.values, 0, tile, remaining);
      if (group.rank() == Group::width) gpu::prefetch(group, source.keys, tile, tile, remaining);

      // Leave out the bucket that extends past the end of this tile. If that is the only bucket, it overflows and will
      // be sorted later, so this tile need only reach the user's arrays.
      const auto find_limit = [&] {
        if (remaining <= tile) return maybe<code>(~code{0});
        const auto bucket_at = [&](int p) {
          return radix::digit_code(encoder, shared.linear.value, source.keys(p)) >> shared.unsorted_bits;
        };
        if (bucket_at(0) < bucket_at(tile)) return maybe<code>(next_bucket(group, shared, encoder, source.keys) - 1);
        if (group.rank() == 0) shared.overflow.divide_at(first + tile);
        return shared.is_in_place ? maybe<code>() : maybe<code>(~code{0});
      };

      // Sort the tile.
      const int count = gpu::tile_count(remaining, 0, tile);
      first += shared.sort(gpu::with_opaque_rank<threads>(group), shared.from, buffers.user, first, count, find_limit,
                           encoder);
    }
  }

  /// The kernel's other use: it sorts each run of `run` items, as the first step of a multiway merge sort.
  template <class Call>
  static void sort_runs(Call& call, index n, int run, const view& from, const view& to, const Encoder& encode) {
    const auto blocks = static_cast<int>(detail::divide_up<index>(n, run));
    call.launch(blocks, bucket_kernel{{from, to, to}, encode, blocks, n, run});
  }

 private:
  /// The least code in the bucket of the first key after a full tile.
  template <class Group, class Storage>
  static IMPEL_KERNEL_CODE code next_bucket([[maybe_unused]] const Group& group, const Storage& shared,
                                            const Encoder& encoder, const Keys& keys) {
    if constexpr (may_use_linear_code_v<Encoder>) {
      const linear_code& linear = shared.linear.value;
      if (linear.is_used())
        return radix::first_code_of_bucket(group, encoder, linear, shared.unsorted_bits, keys(0), keys(tile));
    }
    return encoder(keys(tile)) & ~code{0} << shared.unsorted_bits;
  }

  IMPEL_KERNEL_CODE index start_of(int block, const plan_summary& summary) const {
    if (plan == nullptr) return detail::min(index{block} * run, n);
    if (block == blocks) return plan->n;
    if (summary.passes > 1) return partition_starts[block];
    const digit only = plan->digits[0];
    return bin_starts[only.histogram * bins + block * (only.mask + 1) / blocks];
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
