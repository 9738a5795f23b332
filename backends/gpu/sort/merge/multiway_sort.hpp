// Multiway merge sort, for inputs too small to fill the device, where the time goes to launches and memory latency.
//
// Blocks first sort short runs in shared memory. Each pass then merges eight runs at once: a thread takes one item,
// ranks it in the seven other runs by binary search, and stores it at the sum of its ranks. That is many times the work
// of a two-way merge, but it needs a third of the launches and no barrier.
#pragma once

#include "../../../base/trusted_order.hpp"
#include "serial_merges.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Keys, class Values, class Compare>
struct multiway_merge_kernel {
  using key = value_t<Keys>;
  using passes_type = merge_passes<Keys, Values, !is_trusted_order_v<Compare, key>>;
  static constexpr int threads = tuning::multiway_merge::threads;
  static constexpr int resident_blocks = 1;
  static constexpr int levels = tuning::multiway_merge::levels;
  static constexpr int ways = 1 << levels;
  template <int Width>
  using storage = no_storage;

  passes_type passes;
  int run;  // the length of the input runs
  Compare before;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    const int i = static_cast<int>(group.block()) * threads + group.rank();
    if (i >= passes.n || passes.is_cancelled(group)) return;

    // Find the item's position in the merged run.
    const int selector = passes.input_selector();
    const key_value_view<Keys, Values> from = passes.buffers[selector];
    auto own = from.load(i);
    const int position = merged_position(from.keys, i, own.key);

    // Store it there. Each earlier pass has written that position once, so a higher count reveals a collision.
    if constexpr (passes_type::is_checked) {
      const std::uint32_t writes = group.add(passes.write_counts + position, 1);
      if (writes != static_cast<std::uint32_t>(passes.current)) return passes.reject(group);
    }
    passes.buffers[selector + 1].store(position, own);
  }

 private:
  /// The seven searches advance in step, so that their loads are in flight together. For stability, equal keys count
  /// as smaller in earlier runs and as greater in later ones.
  IMPEL_KERNEL_CODE int merged_position(const Keys& keys, int i, key& own) const {
    constexpr int others = ways - 1;
    const auto n = static_cast<int>(passes.n);
    const int earlier_runs = i / run % ways;
    const int first = (i / run - earlier_runs) * run;
    int position = i - earlier_runs * run;
    int bounds[others];
    int ends[others];
    IMPEL_UNROLL
    for (int k = 0; k < others; ++k) {
      bounds[k] = detail::min(first + (k < earlier_runs ? k : k + 1) * run, n);
      ends[k] = detail::min(bounds[k] + run, n);
      position -= bounds[k];
    }
    IMPEL_NO_UNROLL
    for (int step = detail::floor_power_of_two(run); step > 0; step /= 2) {
      slot<key> probes[others];
      IMPEL_UNROLL
      for (int k = 0; k < others; ++k) probes[k].put(keys(detail::min(bounds[k] + step, ends[k]) - 1));
      IMPEL_UNROLL
      for (int k = 0; k < others; ++k) {
        const bool precedes = k < earlier_runs ? !before(own, probes[k].value) : before(probes[k].value, own);
        if (precedes) bounds[k] = detail::min(bounds[k] + step, ends[k]);
      }
    }
    IMPEL_UNROLL
    for (const int bound : bounds) position += bound;
    return position;
  }
};

/// Launches the passes. The caller first sorts runs of `first_run()` items into `passes().first_input()`.
template <class Keys, class Values, class Compare>
class multiway_sorter {
  using pass_kernel = multiway_merge_kernel<Keys, Values, Compare>;

 public:
  /// Plans the fewest passes for which the first runs have at most `longest_run` items.
  multiway_sorter(index n, const Compare& before, int longest_run) : first_pass_{{n, 0}, static_cast<int>(n), before} {
    for (; first_pass_.run > longest_run; ++first_pass_.passes.count) {
      first_pass_.run = detail::divide_up(first_pass_.run, pass_kernel::ways);
    }
  }

  void lay_out(arena& memory, const key_value_view<Keys, Values>& user) {
    const index n = passes().n;
    first_pass_.passes.lay_out(memory, user, detail::divide_up<index>(n, first_run()), n);
  }

  const auto& passes() const { return first_pass_.passes; }
  int first_run() const { return first_pass_.run; }

  /// A rejected pass sets `host_flag`, unless that is null.
  template <class Vendor>
  void merge_tiles(call<Vendor>& call, std::uint32_t* host_flag) const {
    pass_kernel next = first_pass_;
    next.passes.host_flag = host_flag;
    for (; next.passes.current < next.passes.count; ++next.passes.current, next.run *= pass_kernel::ways) {
      call.launch(detail::divide_up<index>(next.passes.n, pass_kernel::threads), next);
    }
  }

  /// Finishes the sort if a pass was rejected.
  template <class Vendor>
  void repair(call<Vendor>& call) const {
    serial_merges_kernel<Keys, Values, Compare>::launch(call, passes(), first_run(), pass_kernel::levels,
                                                        first_pass_.before);
  }

 private:
  pass_kernel first_pass_;
};

IMPEL_TUNED_NAMESPACE_END
