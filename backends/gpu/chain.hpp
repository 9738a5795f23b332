// How a tile learns the prefix of all tiles before it.
//
// This is decoupled look-back (Merrill and Garland, 2016) with a fixed tree in place of the race: tiles publish totals,
// never prefixes. There is one for each tile, one for each run of W tiles, of W^2 tiles and so on, each published by
// the last tile of its run, where W is the warp width. A prefix then takes one warp-wide read for each level, no wait
// is longer than the tree is deep, and the bits are those of base/tree_order.hpp. Each status word carries its own
// stamp beside 32 bits of the value, so values of any size need no fence.
#pragma once

#include "call.hpp"
#include "prefix.hpp"
#include "streams.hpp"
#include "tile.hpp"

#ifndef GLIMPSE
#define GLIMPSE 5
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// A single pass does everything in one launch. Multi-launch mode runs the same kernel twice, with link_kernel between.
enum class phase { single_pass, publish, resolve };

template <class T>
class chain {
  static constexpr int words = words_of<T>::count;
  static constexpr int widest_glimpse = GLIMPSE;  // in words: each takes two registers

 public:
  template <class Vendor>
  chain(call<Vendor>& call, index tiles, int tile_bytes) : tiles_(static_cast<std::uint32_t>(tiles)) {
    if (tiles == 1) return;
    board_ = call.take_board(1, (tiles + tiles / 15) * words);  // enough for the narrowest warp
    phase_ = call.is_single_pass() ? phase::single_pass : phase::publish;
    lead_ = call.multiprocessors() * KNOB("lead", 0) * 1024 / detail::larger(tile_bytes, 1024);
  }

  /// Runs `kernel`, which holds this chain, on every tile.
  template <class Vendor, class Kernel, class Op>
  void launch(call<Vendor>& call, const Kernel& kernel, const Op& op);

  IMPEL_INLINE phase current_phase() const { return phase_; }
  IMPEL_INLINE bool is_last(index tile) const { return tile == tiles_ - 1; }

  /// This block's tile. A ticket, not the block's number, so that every earlier tile belongs to a block that has
  /// started. Also has tiles further ahead fetched from `sources`: the cache then keeps memory busy while blocks wait.
  template <class Group, class... Sources>
  IMPEL_KERNEL_CODE index take_tile(const Group& group, std::uint32_t& ticket, [[maybe_unused]] index n,
                                    [[maybe_unused]] int tile, const Sources&... sources) const {
    if (tiles_ == 1 || phase_ != phase::single_pass) return group.block();
    if (group.rank() == 0) {
      const std::uint64_t drawn = group.add(board_.counters, 1);
      if (is_last(static_cast<index>(drawn))) group.store(board_.counters, std::uint64_t{0});
      ticket = static_cast<std::uint32_t>(drawn);
    } else if (group.rank() == Group::width && lead_ > 0) {
      if (group.block() < lead_) (gpu::prefetch(group, sources, group.block() * tile, tile, n), ...);
      (gpu::prefetch(group, sources, (group.block() + lead_) * tile, tile, n), ...);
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
    if (!is_last(tile) && phase_ != phase::resolve) {
      if (group.lane() == width - 1) publish(group, own, total);
      if (phase_ == phase::single_pass) close_runs(group, own, total, op);
    }
    if (phase_ == phase::publish) return {};

    // From the top level down: the order of the fold, and also the order in which the totals tend to arrive.
    int shift = 0;
    level here{0, tiles_};
    for (; own >> shift >= width; shift += log_width<Group>) here = here.template above<width>();
    const auto siblings_at = [&](int level_shift) {
      const std::uint32_t position = own >> level_shift;
      return request(group, here.first + position / width * width, static_cast<int>(position % width));
    };
    IMPEL_NO_UNROLL
    for (pending next = siblings_at(shift); shift >= 0; shift -= log_width<Group>) {
      const pending siblings = next;
      if (shift > 0) {
        here.first -= tiles_ >> (shift - log_width<Group>);
        next = siblings_at(shift - log_width<Group>);
      }
      if (siblings.count == 0) continue;
      slot<T> node;
      await(group, siblings, node);
      gpu::build_nodes<width / 2>(group, node, siblings.count, op);
      gpu::fold_nodes<width>(group, node, siblings.count, op, prefix);
    }
    return prefix;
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
        await(group, request(group, here.first + run * width, width), node);
        gpu::build_nodes<width>(group, node, width, op);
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

  /// Publishes the total of each run that ends with this tile. It waits only for that run's own tiles.
  template <class Group, class Op>
  IMPEL_KERNEL_CODE void close_runs(const Group& group, std::uint32_t position, slot<T>& node, const Op& op) const {
    constexpr int width = Group::width;
    IMPEL_NO_UNROLL
    for (level here{0, tiles_}; position % width == width - 1; position /= width) {
      await(group, request(group, here.first + position - (width - 1), width - 1), node);
      gpu::build_nodes<width>(group, node, width, op);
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

  /// Entries on their way: lane i < count is to get entry first + i. Narrow ones have been asked for already.
  struct pending {
    std::uint32_t first;
    int count;
    std::uint64_t glimpsed[words <= widest_glimpse ? words : 1];
  };

  template <class Group>
  IMPEL_KERNEL_CODE pending request(const Group& group, std::uint32_t first, int count) const {
    pending asked{first, count, {}};
    IMPEL_UNROLL
    for (int w = 0; w < words && words <= widest_glimpse; ++w) {
      if (group.lane() < count) asked.glimpsed[w] = group.load(entry(group, asked) + w);
    }
    return asked;
  }

  template <class Group>
  IMPEL_KERNEL_CODE void await(const Group& group, const pending& asked, slot<T>& node) const {
    const auto lacks = [&](const auto& word_at) {
      words_of<T> value;
      bool is_stale = false;
      IMPEL_UNROLL
      for (int w = 0; w < words; ++w) {
        const std::uint64_t word = word_at(w);
        is_stale |= word >> 32 != board_.epoch;
        value.words[w] = static_cast<std::uint32_t>(word);
      }
      value.unpack(node);
      return is_stale;
    };
    bool missing = group.lane() < asked.count;
    if constexpr (words <= widest_glimpse) missing = missing && lacks([&](int w) { return asked.glimpsed[w]; });
    while (group.ballot(missing) != 0) {
      missing = missing && lacks([&](int w) { return group.load(entry(group, asked) + w); });
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE const std::uint64_t* entry(const Group& group, const pending& asked) const {
    return board_.status + (index{asked.first} + group.lane()) * words;
  }

  board board_{};
  std::uint32_t tiles_;
  int lead_ = 0;
  phase phase_ = phase::single_pass;
};

template <class T, class Op>
struct link_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  chain<T> tiles;
  Op op;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    tiles.template link<threads>(group, op);
  }
};

template <class T>
template <class Vendor, class Kernel, class Op>
void chain<T>::launch(call<Vendor>& call, const Kernel& kernel, const Op& op) {
  call.launch(tiles_, kernel);
  if (phase_ == phase::single_pass) return;
  call.launch(1, link_kernel<T, Op>{*this, op});
  phase_ = phase::resolve;
  call.launch(tiles_, kernel);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
