// Enumeration sort, the comparison sort for up to about two thousand items: every key is compared with every other, and
// the number of keys that precede it is its final position.
//
// That is n^2 comparisons, but they are independent and spread over the whole device. A merge sort of so few items runs
// in one block, where each thread makes about a hundred comparisons one after the other.
#pragma once

#include "../runtime/call.hpp"
#include "key_value.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace enumeration {

/// Block i computes the rank of key i: the number of smaller keys, and of equal keys at earlier positions.
template <class Keys, class Compare>
struct rank_kernel {
  using key = value_t<Keys>;
  static constexpr int threads = tuning::enumeration_sort::rank_threads;
  static constexpr int resident_blocks = 1;

  template <int Width>
  struct storage {
    std::uint32_t warp_counts[threads / Width];
  };

  int n;
  Keys keys;
  Compare before;
  std::uint32_t* ranks;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Compare the block's key with all keys.
    const auto i = static_cast<int>(group.block());
    const key own = keys(i);
    std::uint32_t preceding = 0;
    gpu::copy_in_batches<key, threads, tuning::enumeration_sort::load_batch>(
        group, n, keys, [&](int j, const key& other) {
          key first = j < i ? other : own;
          key second = j < i ? own : other;
          const bool is_inversion = before(second, first);
          preceding += (j < i ? !is_inversion : is_inversion && j > i) ? 1 : 0;
        });

    // Sum the counts over the block.
    preceding = group.warp_sum(preceding);
    if (group.lane() == 0) shared.warp_counts[group.warp()] = preceding;
    group.sync();
    if (group.rank() != 0) return;
    for (int warp = 1; warp < threads / Group::width; ++warp) preceding += shared.warp_counts[warp];
    ranks[i] = preceding;
  }
};

/// Moves each item to its rank, in place. It runs as one block, so that all items are read before any is written.
template <class Keys, class Values>
struct scatter_kernel {
  static constexpr int threads = tuning::enumeration_sort::scatter_threads;
  static constexpr int resident_blocks = 1;
  static constexpr int tile = tuning::enumeration_sort::tile(item_bytes_v<Keys, Values>);
  static constexpr int items = tile / threads;

  template <int Width>
  struct storage {
    std::uint32_t rank_counts[tile];
    std::uint32_t collisions;
  };

  int n;
  key_value_view<Keys, Values> user;
  const std::uint32_t* ranks;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Load the items and their ranks.
    slot<typename key_value_view<Keys, Values>::item> own[items];
    std::uint32_t own_ranks[items];
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      const int i = detail::min(k * threads + group.rank(), n - 1);
      own[k].put(user.load(i));
      own_ranks[k] = ranks[i];
      shared.rank_counts[k * threads + group.rank()] = 0;
    }
    if (group.rank() == 0) shared.collisions = 0;
    group.sync();

    // Check that the ranks are distinct. They may not be if the comparator is not a strict weak order.
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k * threads + group.rank() < n && group.add_shared(shared.rank_counts + own_ranks[k], 1) != 0) {
        group.add_shared(&shared.collisions, 1);
      }
    }
    group.sync();

    // Store the items.
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      const int i = k * threads + group.rank();
      if (i < n) user.store(shared.collisions == 0 ? own_ranks[k] : distinct_rank(i), own[k].value);
    }
  }

 private:
  /// The position of item i in a stable sort of the ranks themselves.
  IMPEL_KERNEL_CODE std::uint32_t distinct_rank(int i) const {
    const std::uint32_t own = ranks[i];
    std::uint32_t preceding = 0;
    for (int j = 0; j < n; ++j) preceding += ranks[j] < own + (j < i ? 1 : 0) ? 1 : 0;
    return preceding;
  }
};

template <class Vendor, class Keys, class Values, class Compare>
void sort(call<Vendor>& call, int n, const key_value_view<Keys, Values>& user, const Compare& before) {
  std::uint32_t* ranks = nullptr;
  call.take_scratch([&](arena& memory) { ranks = memory.take<std::uint32_t>(n); });
  call.launch(n, rank_kernel<Keys, Compare>{n, user.keys, before, ranks});
  call.launch(1, scatter_kernel<Keys, Values>{n, user, ranks});
}

}  // namespace enumeration
IMPEL_TUNED_NAMESPACE_END
