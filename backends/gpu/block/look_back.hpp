// How a tile learns the prefix of all tiles before it.
//
// This is decoupled look-back (Merrill and Garland, 2016) with a fixed tree in place of the race: tiles publish totals,
// never prefixes. There is one for each tile, one for each run of W tiles, of W^2 tiles and so on, each published by
// the last tile of its run, where W is the warp width. A prefix then takes one warp-wide read for each level, no wait
// is longer than the tree is deep, and the bits are those of base/tree_order.hpp. Each status word carries its own
// stamp beside 32 bits of the value, so values of any size need no fence.
#pragma once

#include "../../base/known_operators.hpp"
#include "../runtime/call.hpp"
#include "prefix.hpp"
#include "tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// A single pass does everything in one launch. Multi-launch mode runs the same kernel twice, with link_kernel between.
enum class phase { single_pass, publish, resolve };

template <class T>
class look_back {
  static constexpr int words = words_of<T>::count;
  /// The latest runs of a level, whose totals have not usually arrived yet (H100 and H200).
  static constexpr std::uint32_t recent_runs = 3;

 public:
  template <class Vendor>
  look_back(call<Vendor>& call, index tiles) : tiles_(static_cast<std::uint32_t>(tiles)) {
    if (tiles == 1) return;
    board_ = call.take_grid_state(1, (tiles + tiles / 15) * words);  // enough for the narrowest warp
    phase_ = call.is_single_pass() ? phase::single_pass : phase::publish;
  }

  /// Runs `kernel`, which holds this chain, on every tile.
  template <class Vendor, class Kernel, class Op>
  void launch(call<Vendor>& call, const Kernel& kernel, const Op& op);

  IMPEL_INLINE phase current_phase() const { return phase_; }
  IMPEL_INLINE bool is_last(index tile) const { return tile == tiles_ - 1; }

  /// This block's tile. A ticket, not the block's number, so that every earlier tile belongs to a block that has
  /// started.
  template <class Group>
  IMPEL_KERNEL_CODE index take_tile(const Group& group, std::uint32_t& ticket) const {
    if (tiles_ == 1 || phase_ != phase::single_pass) return group.block();
    if (group.rank() == 0) {
      const std::uint64_t drawn = group.add(board_.counters, 1);
      if (is_last(static_cast<index>(drawn))) group.store(board_.counters, std::uint64_t{0});
      ticket = static_cast<std::uint32_t>(drawn);
    }
    group.sync();
    return ticket;
  }

  /// For one whole warp: publishes the tile's `total`, and returns `prefix` extended by all tiles before.
  /// The last tile, the only one that may be ragged, needs no total. In the publish phase the result is empty.
  template <class Group, class Op>
  IMPEL_KERNEL_CODE maybe<T> exchange(const Group& group, index tile, slot<T>& total, maybe<T> prefix,
                                      const Op& op) const {
    constexpr int width = Group::width;
    const auto own = static_cast<std::uint32_t>(tile);
    announce(group, own, total, op);
    if (phase_ == phase::publish) return {};

    // A segment's head among the nearest tiles hides all that comes before it, so they are asked first, unless a run
    // long finished shows that heads are rare.
    const int neighbours = static_cast<int>(own % width);
    slot<T> nearest;
    gpu::zero_fill(nearest);
    bool asks_nearest = is_flagged_v<T>;
    if (is_flagged_v<T> && own / width >= recent_runs)
      asks_nearest = await(group, tiles_ + own / width - recent_runs, 1, nearest);
    const bool is_hidden = asks_nearest && await(group, own - neighbours, neighbours, nearest);

    // From the top level down: the order of the fold, and also the order in which the totals tend to arrive.
    int shift = 0;
    level here{0, tiles_};
    for (; !is_hidden && own >> shift >= width; shift += log_width<Group>) here = here.template above<width>();
    IMPEL_NO_UNROLL
    for (; shift >= 0; shift -= log_width<Group>) {
      const std::uint32_t position = own >> shift;
      const int siblings = static_cast<int>(position % width);
      slot<T> node;
      gpu::copy_slot(nearest, node);
      if (siblings > 0) {
        if (!asks_nearest || shift > 0) await(group, here.first + position - siblings, siblings, node);
        gpu::warp_upsweep<width / 2>(group, node, siblings, op);
        gpu::warp_downsweep<width>(group, node, siblings, op, prefix);
      }
      if (shift > 0) here.first -= tiles_ >> (shift - log_width<Group>);
    }
    return prefix;
  }

  /// `exchange` for counts. They may be added in any order, so all levels are read at once, and the latest runs of each
  /// are read one level down: their totals would take longer to arrive than everything else.
  template <class Group>
  IMPEL_KERNEL_CODE index exchange_count(const Group& group, index tile, std::uint32_t count) const {
    constexpr std::uint32_t width = Group::width;
    const auto own = static_cast<std::uint32_t>(tile);
    slot<index> total;
    total.put(count);
    announce(group, own, total, known::plus{});
    if (phase_ == phase::publish) return 0;

    const std::uint32_t runs = detail::max(own / width, recent_runs) - recent_runs;
    const std::uint32_t top_runs = detail::max(runs / width, 1) - 1;
    const level middle = level{0, tiles_}.template above<width>();
    const level top = middle.template above<width>();
    // No entry of these three levels exceeds 32 bits.
    std::uint32_t entries[recent_runs + 4];
    std::uint32_t missing = 0;
    IMPEL_UNROLL
    for (std::uint32_t k = 0; k < recent_runs + 4; ++k) {
      const std::uint32_t position = group.lane() + width * (k == 0 ? 0 : k < 3 ? top_runs + k - 1 : runs + k - 3);
      entries[k] = position + (k == 0 ? top.first : k < 3 ? middle.first : 0);
      missing |= (position < (k == 0 ? top_runs : k < 3 ? runs : own) ? 1U : 0U) << k;
    }
    std::uint64_t sum = 0;
    while (group.ballot(missing != 0) != 0) {
      std::uint64_t stamped[recent_runs + 4] = {};
      IMPEL_UNROLL
      for (std::uint32_t k = 0; k < recent_runs + 4; ++k) {
        if ((missing >> k & 1) != 0) stamped[k] = group.load(board_.status + index{entries[k]} * words);
      }
      IMPEL_UNROLL
      for (std::uint32_t k = 0; k < recent_runs + 4; ++k) {
        if (stamped[k] >> 32 != board_.epoch) continue;
        sum += static_cast<std::uint32_t>(stamped[k]);
        missing ^= 1U << k;
      }
    }
    IMPEL_NO_UNROLL
    for (std::uint32_t first = width; first < top_runs; first += width) {
      total.put(0);
      await(group, top.first + first, static_cast<int>(detail::min(top_runs - first, width)), total);
      sum += total.value;
    }
    return (index{group.warp_sum(static_cast<std::uint32_t>(sum >> 24))} << 24) + group.warp_sum(sum & 0xffffff);
  }

  /// For one block: builds the upper levels from the totals of the publish phase.
  template <int Threads, class Group, class Op>
  IMPEL_KERNEL_CODE void link(const Group& group, const Op& op) const {
    constexpr int width = Group::width;
    level here{0, tiles_};
    for (std::uint32_t runs = (tiles_ - 1) / width; runs > 0; runs /= width) {
      const level next = here.template above<width>();
      for (std::uint32_t run = group.warp(); run < runs; run += Threads / width) {
        slot<T> node;
        gpu::zero_fill(node);
        await(group, here.first + run * width, width, node);
        gpu::warp_upsweep<width>(group, node, width, op);
        if (group.lane() == width - 1) publish(group, next.first + run, node);
      }
      group.sync();
      here = next;
    }
  }

 private:
  template <class Group>
  static constexpr int log_width = detail::log2_of(Group::width);

  struct level {
    std::uint32_t first;
    std::uint32_t size;

    template <int Width>
    IMPEL_KERNEL_CODE level above() const {
      return {first + size, size / Width};
    }
  };

  template <class Group, class Op>
  IMPEL_KERNEL_CODE void announce(const Group& group, std::uint32_t tile, slot<T>& total, const Op& op) const {
    if (is_last(tile) || phase_ == phase::resolve) return;
    if (group.lane() == Group::width - 1) publish(group, tile, total);
    if (phase_ == phase::single_pass) close_runs(group, tile, total, op);
  }

  /// Publishes the total of each run that ends with this tile. It waits only for that run's own tiles.
  template <class Group, class Op>
  IMPEL_KERNEL_CODE void close_runs(const Group& group, std::uint32_t position, slot<T>& node, const Op& op) const {
    constexpr int width = Group::width;
    IMPEL_NO_UNROLL
    for (level here{0, tiles_}; position % width == width - 1; position /= width) {
      await(group, here.first + position - (width - 1), width - 1, node);
      gpu::warp_upsweep<width>(group, node, width, op);
      here = here.template above<width>();
      if (group.lane() == width - 1) publish(group, here.first + position / width, node);
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void publish(const Group& group, std::uint32_t entry, const slot<T>& node) const {
    words_of<T> value;
    value.pack(node);
    IMPEL_UNROLL
    for (int w = 0; w < words; ++w) {
      group.store(board_.status + index{entry} * words + w, std::uint64_t{board_.epoch} << 32 | value.words[w]);
    }
  }

  /// Gives lane i < count the entry first + i. Those before a segment's head cannot matter, so they get any head, and
  /// the result says whether there is one.
  template <class Group>
  IMPEL_KERNEL_CODE bool await(const Group& group, std::uint32_t first, int count, slot<T>& node) const {
    const std::uint64_t* entry = board_.status + (index{first} + group.lane()) * words;
    bool missing = group.lane() < count;
    do {
      if (missing) {
        words_of<T> value;
        missing = false;
        IMPEL_UNROLL
        for (int w = 0; w < words; ++w) {
          const std::uint64_t word = group.load(entry + w);
          missing |= word >> 32 != board_.epoch;
          value.words[w] = static_cast<std::uint32_t>(word);
        }
        value.unpack(node);
      }
      if constexpr (is_flagged_v<T>) {
        const auto heads = group.ballot(group.lane() < count && !missing && node.value.head);
        if (heads != 0 && group.ballot(missing) >> Group::highest_bit(heads) == 0) {
          slot<T> head;
          gpu::shuffle(group, node, Group::highest_bit(heads), head);
          if (group.lane() < Group::highest_bit(heads)) node.put(head.value);
          return true;
        }
      }
    } while (group.ballot(missing) != 0);
    return false;
  }

  grid_state board_{};
  std::uint32_t tiles_;
  phase phase_ = phase::single_pass;
};

template <class T, class Op>
struct link_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  look_back<T> tiles;
  Op op;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    tiles.template link<threads>(group, op);
  }
};

template <class T>
template <class Vendor, class Kernel, class Op>
void look_back<T>::launch(call<Vendor>& call, const Kernel& kernel, const Op& op) {
  call.launch(tiles_, kernel);
  if (phase_ == phase::single_pass) return;
  call.launch(1, link_kernel<T, Op>{*this, op});
  phase_ = phase::resolve;
  call.launch(tiles_, kernel);
}

IMPEL_TUNED_NAMESPACE_END
