// find_first: blocks sweep the range together, and stop once a match lies behind them.
#pragma once

#include "../block/prefix.hpp"
#include "map.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Matches, class Result>
struct find_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  static constexpr int items = detail::clamp(64 / detail::max(arrays_of<Matches>::bytes, 8), 1, 8);
  static constexpr int tile = threads * items;
  static constexpr int blocks_per_multiprocessor = 8;

  template <int Width>
  struct storage {
    bool stop[2];  // by turns, so that one barrier a round is enough
    bool is_last;
  };

  index n;
  index blocks;
  Matches matches;
  Result result;
  std::uint64_t* arrivals;
  std::uint64_t* remainder;  // n minus the lowest match so far, so that zero means none

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    int turn = 0;
    for (index first = group.block() * tile; first < n; first += blocks * tile, turn ^= 1) {
      const std::uint64_t known = group.rank() == 0 ? group.load(remainder) : 0;
      const unsigned hits = test_tile(group, first);
      report(group, first, hits);
      if (group.rank() == 0) shared.stop[turn] = n - static_cast<index>(known) <= first + blocks * tile;
      group.sync();
      if (shared.stop[turn]) break;
    }
    if (!gpu::is_last_block(group, arrivals, blocks, shared.is_last) || group.rank() != 0) return;
    const index lowest = n - static_cast<index>(group.load(remainder));
    group.store(remainder, std::uint64_t{0});
    group.fence();
    gpu::deliver(group, result, lowest);
  }

 private:
  /// Bit k says whether this thread's element in stripe k matches.
  template <class Group>
  IMPEL_KERNEL_CODE unsigned test_tile(const Group& group, index first) const {
    const index own = first + group.rank();
    unsigned hits = 0;
    if (first + tile <= n) {
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) hits |= (matches(own + k * threads) ? 1U : 0U) << k;
    } else {
      IMPEL_NO_UNROLL
      for (int k = 0; own + k * threads < n; ++k) hits |= (matches(own + k * threads) ? 1U : 0U) << k;
    }
    return hits;
  }

  /// One atomic for a warp's lowest match.
  template <class Group>
  IMPEL_KERNEL_CODE void report(const Group& group, index first, unsigned hits) const {
    if (group.ballot(hits != 0) == 0) return;
    for (int k = 0;; ++k) {
      const bool hit = (hits >> k & 1) != 0;
      const auto lanes = group.ballot(hit);
      if (lanes == 0) continue;
      const index position = first + k * threads + group.rank();
      if (hit && (lanes & group.lanes_below()) == 0)
        group.atomic_max(remainder, static_cast<std::uint64_t>(n - position));
      return;
    }
  }
};

template <class Vendor, class Matches, class Destination>
auto find_first(call<Vendor>& call, index n, const Matches& matches, const Destination& destination) {
  if (n == 0) return gpu::deliver_from_host(call, destination, n);
  const auto result = call.template polled_sink<index>(destination);
  using kernel = find_kernel<Matches, std::decay_t<decltype(result)>>;
  const index blocks = detail::min(detail::divide_up<index>(n, kernel::tile),
                                   call.multiprocessors() * kernel::blocks_per_multiprocessor);
  std::uint64_t* counters = call.take_grid_state(2).counters;
  call.launch(blocks, kernel{n, blocks, matches, result, counters, counters + 1});
  return call.template finish<index>(result);
}

IMPEL_TUNED_NAMESPACE_END
