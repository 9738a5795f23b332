// The sort of numbers under a user's comparator that seems to be plain `less` or `greater`, as most such comparators
// are.
//
// It copies the items, radix sorts them, and then checks that the comparator agrees with the numeric order on every
// pair of neighbours. For a strict weak order, that proves the result to be the stable sort under the comparator. If
// the check fails, the copy is restored and the sort gives up.
#pragma once

#include <atomic>

#include "../runtime/results.hpp"
#include "probe.hpp"
#include "radix/radix_sorter.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Takes its direction at run time, so that both directions share their kernels.
template <class T>
struct directed_encoder {
  using ascending = arithmetic_encoder<T, direction::ascending>;
  using bits = typename ascending::bits;
  static constexpr int bit_count = ascending::bit_count;

  bits inversion = 0;  // all ones for descending order

  IMPEL_INLINE bits operator()(T key) const { return static_cast<bits>(ascending{}(key) ^ inversion); }
};

/// Sets a flag for the host unless the comparator orders every two neighbouring keys as their codes do.
template <class Keys, class Compare>
struct check_order_kernel {
  using key = value_t<Keys>;
  static constexpr int threads = tuning::speculative_radix_sort::check_threads;
  static constexpr int resident_blocks = 1;
  static constexpr int items = tuning::speculative_radix_sort::check_items;
  static constexpr int tile = threads * items;

  template <int Width>
  struct storage {
    std::uint32_t disagreements;
  };

  index pairs;
  Keys keys;
  Compare before;
  directed_encoder<key> encode;
  std::uint32_t* needs_fallback;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (group.rank() == 0) shared.disagreements = 0;
    group.sync();

    // Compare the neighbours.
    struct neighbours {
      key left;
      key right;
    };
    const index first = group.block() * tile;
    bool agrees = true;
    gpu::copy_tile<neighbours, threads, items>(
        group, gpu::tile_count(pairs, first, tile),
        [&](int p) { return neighbours{keys(first + p), keys(first + p + 1)}; },
        [&](int /*p*/, const neighbours& pair) {
          agrees &= gpu::orders_alike(before, pair.left, pair.right, encode(pair.left), encode(pair.right));
        });

    // Stores to the host are slow, so a block makes at most one.
    if (!agrees) group.add_shared(&shared.disagreements, 1);
    group.sync();
    if (group.rank() == 0 && shared.disagreements != 0) *needs_fallback = 1;
  }
};

template <class Vendor, class Keys, class Values, class Compare>
class speculative_radix_sorter {
  using encoder = directed_encoder<value_t<Keys>>;
  using copy_kernel = radix::copy_kernel<Keys, Values>;
  using check_kernel = check_order_kernel<Keys, Compare>;

 public:
  speculative_radix_sorter(call<Vendor>& call, index n, const Compare& before)
      : n_(n), before_(before), radix_(call, n, {}) {}

  void lay_out(arena& memory, const key_value_view<Keys, Values>& user) {
    user_ = user;
    backup_ = key_value_view<Keys, Values>::allocate(memory, n_);
    radix_.lay_out(memory, user);
  }

  static bool is_worth_trying(const probe_result& probed) {
    if (!probed.may_be_less && !probed.may_be_greater) return false;
    if (sorts_to_skip <= 0 || sort_trace.forced == sort_path::speculative_radix) return true;
    --sorts_to_skip;
    return false;
  }

  /// The call must block.
  sort_outcome sort(call<Vendor>& call, std::uint64_t* counters, const probe_result& probed) {
    // Copy and sort.
    using bits = typename encoder::bits;
    const encoder encode{probed.may_be_less ? bits{0} : static_cast<bits>(~bits{0})};
    const index copy_blocks = detail::divide_up<index>(n_, copy_kernel::tile);
    call.launch(copy_blocks, copy_kernel{n_, user_, backup_});
    radix_.set_encoder(encode);
    if constexpr (radix::may_use_buckets_v<encoder>) {
      radix_.sort_hybrid(call, counters);
    } else {
      radix_.sort_lsd(call, counters);
    }

    // Check the result.
    std::uint32_t& needs_fallback = gpu::pinned_flag(call);
    call.launch(detail::divide_up<index>(n_ - 1, check_kernel::tile),
                check_kernel{n_ - 1, user_.keys, before_, encode, &needs_fallback});
    call.finish();
    sorts_to_skip = needs_fallback == 0 ? 0 : tuning::speculative_radix_sort::skipped_after_failure;
    if (needs_fallback == 0) return sort_outcome::finished;
    call.launch(copy_blocks, copy_kernel{n_, backup_, user_});
    return sort_outcome::gave_up;
  }

 private:
  /// A comparator that ignores some low bits, or has a tolerance, passes the probe and wastes a whole radix sort. After
  /// that, the next few sorts with a comparator of the same type do not try. This affects only their speed.
  static inline std::atomic<int> sorts_to_skip{0};

  index n_;
  Compare before_;
  radix_sorter<Vendor, Keys, Values, encoder> radix_;
  key_value_view<Keys, Values> user_{};
  key_value_view<Keys, Values> backup_{};
};

IMPEL_TUNED_NAMESPACE_END
