// The scan primitive: reduce-then-scan over cache-sized chunks (runtime/two_pass_schedule.hpp), in the fixed order of
// base/tree_order.hpp.
#pragma once

#include <array>

#include "../runtime/two_pass_schedule.hpp"
#include "map.hpp"
#include "tree_scan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// The tile size. It does not depend on the number of threads, for the reason given in tree_reduce.hpp.
inline index scan_tile(index n, std::size_t element_bytes) {
  const index shortest = element_bytes <= tuning::tree::max_small_bytes ? tuning::tree::block : tuning::tree::min_tile;
  const index longest = detail::max(
      tuning::two_pass::chunk_bytes / tuning::scan::min_tiles_per_chunk / static_cast<index>(element_bytes), shortest);
  return detail::floor_power_of_two(detail::clamp(n / tuning::scan::min_tiles, shortest, longest));
}

/// An array of one tree_stack. For wide values it is in scratch memory, since a thread's stack may be small.
template <class T>
auto make_tree_stack([[maybe_unused]] const worker_pool& workers) {
  if constexpr (sizeof(T) <= 64) {
    return std::array<tree_stack<T>, 1>();
  } else {
    return scratch_array<tree_stack<T>>(workers, 1);
  }
}

/// Scans a short range under keep_right, in parts. Their prefixes are read first, since the sink may be the source.
template <class Scanner, class T>
void scan_in_parts(const worker_pool& pool, index n, const Scanner& scanner, const maybe<T>& init) {
  const index length = detail::divide_up(n, tuning::scan::neighbour_parts(pool.size(), n));
  const index parts = detail::divide_up(n, length);
  const scratch_array<maybe<T>> prefixes(pool, parts);
  prefixes[0] = init;
  for (index part = 1; part < parts; ++part) prefixes[part].set(scanner.source(part * length - 1));
  const auto scan_parts = [&](range own) {
    for (index part = own.first; part < own.last; ++part) {
      scanner.scan({part * length, detail::min(part * length + length, n)}, prefixes[part]);
    }
  };
  cpu::for_each_range(pool, parts, cost::unknown, scan_parts, length);
}

template <class Source, class T, class Op, class Finish, class Sink>
void scan(const worker_pool& pool, index n, const Source& source, const maybe<T>& init, const Op& op,
          const Finish& finish, const Sink& sink) {
  using scanner = tree_scanner<T, Source, Op, Finish, Sink>;
  const index tile = cpu::scan_tile(n, sizeof(T));
  worker_pool workers = pool.for_pass(n, sizeof(T));
  const bool is_short = n < tuning::scan::min_parallel(sizeof(T));
  const prefetch_distances ahead = is_short ? prefetch_distances{0, 0} : prefetch_distances{};
  if (n == 0) return;
  // If the range is too short to scan in parallel, the user's code may still be costly, so all threads compute the
  // elements. Floats are excluded: storing them would stop the compiler from fusing a multiplication into the sum,
  // which would change the rounding.
  if constexpr (runs_user_code_v<Source> && std::is_integral_v<T>) {
    if (pool.size() > 1 && is_short) {
      const scratch_array<T> buffer(pool, n);
      const span<T> items{buffer.data()};
      cpu::map(pool, n, source, items);
      return tree_scanner<T, span<T>, Op, Finish, Sink>{items, op, finish, sink, ahead}.scan({0, n}, init);
    }
  }
  // If each prefix is the previous element, the scan has no order. All threads can then run a costly Finish.
  if constexpr (std::is_same_v<Op, known::keep_right> && runs_user_code_v<Finish>) {
    if (pool.size() > 1 && is_short) return cpu::scan_in_parts(pool, n, scanner{source, op, finish, sink, ahead}, init);
  }
  // One thread needs only one pass. But the compiler may fuse floating-point operations differently there than in two
  // passes, and results must not depend on the number of threads. So unless the operator is exact, one pass is used
  // only for lengths that never run in parallel.
  if (n <= tile || is_short || (is_reorderable_v<Op, T> && workers.size() == 1)) {
    return scanner{source, op, finish, sink, ahead}.scan({0, n}, init);
  }

  workers = workers.at_most(max_partials_bytes / static_cast<index>(sizeof(maybe<T>)) / 8);
  const two_pass_schedule schedule(workers, n, sizeof(T), tile);
  const index tiles_per_chunk = schedule.chunk() / tile;
  const scratch_array<maybe<T>> partials(workers,
                                         workers.size() * tiles_per_chunk);  // Each tile's node, and later its prefix.
  const auto for_each_tile = [&](int worker, range chunk, const auto& f) {
    for (index first = chunk.first, k = worker * tiles_per_chunk; first < chunk.last; first += tile, ++k) {
      f(range{first, detail::min(first + tile, n)}, partials[k]);
    }
  };

  auto nodes = cpu::make_tree_stack<T>(workers);
  tree_stack<T>& earlier = nodes[0];
  schedule.run(
      overlap::allowed,
      // Upsweep: reduce each tile.
      [&](int worker, range chunk) {
        const tree_reducer<T, Source, Op> reducer{source, op};
        for_each_tile(worker, chunk, [&](range part, maybe<T>& node) {
          if (part.last < n) node.set(reducer.node(part.first, tile));
        });
      },
      // Spine: replace each tile's node by its prefix.
      [&](int worker, range chunk) {
        for_each_tile(worker, chunk, [&](range part, maybe<T>& node) {
          const maybe<T> prefix = earlier.after(init, op);
          if (part.last < n) earlier.push(op, *node);
          node = prefix;
        });
      },
      // Downsweep: scan each tile from its prefix.
      [&](int worker, range chunk) {
        const scanner local{source, op, finish, sink, {schedule.to_next(chunk), ahead.output}};
        for_each_tile(worker, chunk, [&](range part, const maybe<T>& prefix) { local.scan(part, prefix); });
      });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
