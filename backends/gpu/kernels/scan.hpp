// scan computes inclusive and exclusive prefix scans in a single pass, by decoupled look-back (block/look_back.hpp).
// Merrill and Garland, "Single-pass parallel prefix scan with decoupled look-back" (2016).
//
// A tile is transposed through shared memory, so that global accesses coalesce and each thread has consecutive items.
// Values that are too wide for that are read from global memory twice, once to reduce them and once to scan them.
#pragma once

#include "../../base/tree_order.hpp"
#include "../block/arrays.hpp"
#include "../block/look_back.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The size that decides how many values of T a thread takes, and whether they are staged in shared memory.
template <class T>
inline constexpr int staged_bytes_v = sizeof(T);
template <class T>
inline constexpr int staged_bytes_v<flagged<T>> = detail::max<int>(sizeof(T), 8);

/// In each aligned range of this many elements, a scan does all of its reads before its first write.
template <class T>
inline constexpr int scan_granule_v = staged_bytes_v<T> <= int{max_staged_bytes} ? 256 : 1;

template <class Source, class T, class Op, class Finish, class Sink>
struct scan_kernel {
  static constexpr bool is_staged = staged_bytes_v<T> <= int{max_staged_bytes};
  static constexpr int threads = tuning::scan::threads;
  static constexpr int resident_blocks = tuning::scan::resident_blocks(staged_bytes_v<T>);
  static constexpr int items = tuning::scan::items(staged_bytes_v<T>);
  static constexpr int tile = threads * items;
  static_assert(tile % scan_granule_v<T> == 0);
  using stage = std::conditional_t<is_staged, padded_tile<T, threads, items>, no_storage>;

  template <int Width>
  struct storage {
    stage staged;
    block_prefix<T, threads, Width> prefix;
    std::uint32_t tile_number;
  };

  index n;
  Source source;
  maybe<T> init;
  Op op;
  Finish finish;
  Sink sink;
  look_back<T> tiles;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const index number = tiles.take_tile(group, shared.tile_number);
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    gpu::prefetch_ahead(group, source, first, tile, n);
    const int own_count = detail::clamp(count - group.rank() * items, 0, items);
    // Scans the threads' aggregates over the block, and looks back for the prefix of the tile.
    const auto thread_prefix = [&](slot<T>& node) {
      return shared.prefix(group, node, count / items, op, [&](slot<T>& aggregate) {
        return tiles.exclusive_prefix(group, number, aggregate, init, op);
      });
    };
    slot<T> node;
    gpu::zero_fill(node);

    if constexpr (is_staged) {
      // Load the tile.
      const striped_view<items, stage> striped{shared.staged};
      const blocked_view<stage> own{shared.staged, group.rank()};
      gpu::copy_tile<T, threads, items>(group, count, shifted<Source>{source, first}, striped);
      group.sync();

      // Reduce this thread's items, and find their prefix.
      if (own_count == items) node.put(detail::tree_node<items, T>(own, 0, op));
      const maybe<T> prefix = thread_prefix(node);
      if (tiles.current_launch() == launch_kind::publish) return;

      // Scan the items in shared memory, and store the tile.
      detail::tree_scan_partial<items>(own, 0, own_count, prefix, op, finish, own);
      group.sync();
      gpu::copy_tile<T, threads, items>(group, count, striped, shifted<Sink>{sink, first});
    } else {
      // Reduce this thread's items, find their prefix, and then read them again to scan them.
      const index own = first + group.rank() * items;
      if (own_count == items) node.put(*scan_wide(own, items, {}, discard{}));
      const maybe<T> prefix = thread_prefix(node);
      if (tiles.current_launch() != launch_kind::publish) scan_wide(own, own_count, prefix, sink);
    }
  }

 private:
  /// Scans `count` values into `out`, and returns `prefix` combined with all of them. Unrolled, this loop would take
  /// minutes to compile.
  template <class Out>
  IMPEL_KERNEL_CODE maybe<T> scan_wide(index first, int count, const maybe<T>& prefix, const Out& out) const {
    tree_stack<T, detail::log2_of(items) + 1> nodes;
    IMPEL_NO_UNROLL
    for (index i = first; i < first + count; ++i) {
      T item = source(i);
      if constexpr (!is_discard_v<Out>) {
        maybe<T> item_prefix = nodes.after(prefix, op);
        out(i, item_prefix ? finish(op, *item_prefix, item) : T(item));
      }
      nodes.push(op, item);
    }
    return nodes.after(prefix, op);
  }
};

template <class Vendor, class Source, class T, class Op, class Finish, class Sink>
void scan(call<Vendor>& call, index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
          const Sink& sink) {
  using kernel = scan_kernel<Source, T, Op, Finish, Sink>;
  if (n == 0) return;
  const look_back<T> tiles(call, detail::divide_up<index>(n, kernel::tile));
  kernel scan{n, source, init, op, finish, sink, tiles};
  scan.tiles.launch(call, scan, op);
}

IMPEL_TUNED_NAMESPACE_END
