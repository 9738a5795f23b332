// scan: a tile passes through shared memory, so that memory sees stripes and each thread a run of its own.
#pragma once

#include "../../base/tree_order.hpp"
#include "../block/look_back.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The size that decides how many of T a thread takes, and whether they are staged.
template <class T>
inline constexpr int staged_bytes_v = sizeof(T);
template <class T>
inline constexpr int staged_bytes_v<flagged<T>> = detail::max<int>(sizeof(T), 8);

#if defined(IMPEL_SYCL_CPU_DEVICE) && IMPEL_DETAIL_IS_ON(IMPEL_SYCL_CPU_DEVICE)
// Its compiler takes minutes over a long unrolled tree.
inline constexpr int most_scan_items = 4;
#else
inline constexpr int most_scan_items = 32;
#endif

/// How many consecutive values a thread takes. Wide ones are read twice, in runs long enough to keep the status words
/// within two bits an element.
template <class T>
inline constexpr int scan_items_v =
    staged_bytes_v<T> <= int{widest_staged_value}
        ? detail::floor_power_of_two(detail::min(most_scan_items, 128 / staged_bytes_v<T>))
        : detail::ceil_power_of_two(detail::min(staged_bytes_v<T> / 28 + 1, 32));

/// In each aligned run of this many elements, a scan has done all its reads before its first write.
template <class T>
inline constexpr int scan_granule_v = staged_bytes_v<T> <= int{widest_staged_value} ? 256 : 1;

template <class Source, class T, class Op, class Finish, class Sink>
struct scan_kernel {
  static constexpr bool is_staged = staged_bytes_v<T> <= int{widest_staged_value};
  static constexpr int threads = tuning::scan::threads;
  static constexpr int resident_blocks = is_staged ? 4 : 1;  // H100
  static constexpr int items = scan_items_v<T>;
  static constexpr int tile = threads * items;
  static_assert(tile % scan_granule_v<T> == 0);
  using stage = std::conditional_t<is_staged, padded_tile<T, threads, items>, no_storage>;

  template <int Width>
  struct storage {
    stage staged;
    block_prefix<T, threads, Width> prefix;
    std::uint32_t ticket;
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
    const index number = tiles.take_tile(group, shared.ticket);
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    const int own_count = detail::clamp(count - group.rank() * items, 0, items);
    const auto prefix_after = [&](slot<T>& node) {
      return shared.prefix(group, node, count / items, op,
                           [&](slot<T>& total) { return tiles.exchange(group, number, total, init, op); });
    };
    slot<T> node;
    gpu::zero_fill(node);

    if constexpr (is_staged) {
      const striped_view<items, stage> striped{shared.staged};
      const own_view<stage> own{shared.staged, group.rank()};
      gpu::copy_tile<T, threads, items>(group, count, shifted<Source>{source, first}, striped);
      group.sync();
      if (own_count == items) node.put(detail::tree_node<items, T>(own, 0, op));
      const maybe<T> prefix = prefix_after(node);
      if (tiles.current_phase() == phase::publish) return;
      detail::tree_scan_ragged<items>(own, 0, own_count, prefix, op, finish, own);
      group.sync();
      gpu::copy_tile<T, threads, items>(group, count, striped, shifted<Sink>{sink, first});
    } else {
      const index own = first + group.rank() * items;
      if (own_count == items) node.put(*scan_wide(own, items, {}, discard{}));
      const maybe<T> prefix = prefix_after(node);
      if (tiles.current_phase() != phase::publish) scan_wide(own, own_count, prefix, sink);
    }
  }

 private:
  /// A loop, where unrolling would take minutes to compile. Returns `prefix` extended by the run.
  template <class Out>
  IMPEL_KERNEL_CODE maybe<T> scan_wide(index first, int count, const maybe<T>& prefix, const Out& out) const {
    tree_stack<T, detail::log2_of(items) + 1> nodes;
    IMPEL_NO_UNROLL
    for (index i = first; i < first + count; ++i) {
      T item = source(i);
      if constexpr (!is_discard_v<Out>) {
        maybe<T> before = nodes.after(prefix, op);
        out(i, before ? finish(op, *before, item) : T(item));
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
