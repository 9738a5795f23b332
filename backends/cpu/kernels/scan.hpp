// scan: in rounds, workers compute the nodes of their tiles, the caller makes prefixes of them, and the workers scan.
#pragma once

#include <array>

#include "../runtime/two_pass_schedule.hpp"
#include "for_each.hpp"
#include "tree_scan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// It depends on n and T alone (see tree.hpp). A chunk holds a few tiles, and a short range at least 64.
inline index scan_tile(index n, std::size_t element_bytes) {
  const index shortest = element_bytes <= 16 ? tree_block : 16;
  const index longest = detail::max(chunk_bytes / 4 / static_cast<index>(element_bytes), shortest);
  return detail::floor_power_of_two(detail::clamp(n / 64, shortest, longest));
}

/// An array of one tree_stack. That has 64 nodes, so for wide values it is in scratch: a thread's stack may be small.
template <class T>
auto room_for_nodes([[maybe_unused]] const worker_pool& workers) {
  if constexpr (sizeof(T) <= 64) {
    return std::array<tree_stack<T>, 1>();
  } else {
    return scratch_array<tree_stack<T>>(workers, 1);
  }
}

template <class Source, class T, class Op, class Finish, class Sink>
void scan(const worker_pool& everyone, index n, const Source& source, const maybe<T>& init, const Op& op,
          const Finish& finish, const Sink& sink) {
  using scanner = tree_scanner<T, Source, Op, Finish, Sink>;
  constexpr index scratch_bytes = 512 << 10;
  const index tile = cpu::scan_tile(n, sizeof(T));
  worker_pool workers = everyone.for_pass(n, sizeof(T));
  if (n == 0) return;
  // A range too short for two parallel passes still has its elements computed by all threads. Floats are left out:
  // storing them would keep the compiler from fusing the user's multiply into the sum, which changes their rounding.
  if constexpr (runs_user_code_v<Source> && std::is_integral_v<T>) {
    if (everyone.size() > 1 && worker_pool::is_short_pass(n, sizeof(T))) {
      const scratch_array<T> room(everyone, n);
      const span<T> items{room.data()};
      cpu::map(everyone, n, source, items);
      return tree_scanner<T, span<T>, Op, Finish, Sink>{items, op, finish, sink}.scan({0, n}, init);
    }
  }
  if (n <= tile || (is_exact_v<Op, T> && workers.size() == 1))
    return scanner{source, op, finish, sink}.scan({0, n}, init);

  workers = workers.at_most(scratch_bytes / static_cast<index>(sizeof(maybe<T>)) / 8);
  const rounds schedule(workers, n, sizeof(T), tile);
  const index tiles_per_chunk = schedule.chunk() / tile;
  const scratch_array<maybe<T>> slots(workers, workers.size() * tiles_per_chunk);  // a tile's node, then its prefix
  const auto for_each_tile = [&](int worker, range chunk, const auto& f) {
    for (index first = chunk.first, k = worker * tiles_per_chunk; first < chunk.last; first += tile, ++k) {
      f(range{first, detail::min(first + tile, n)}, slots[k]);
    }
  };

  auto nodes = cpu::room_for_nodes<T>(workers);
  tree_stack<T>& earlier = nodes[0];
  schedule.run(
      overlap::allowed,
      [&](int worker, range chunk) {
        const tree_reducer<T, Source, Op> reducer{source, op};
        for_each_tile(worker, chunk, [&](range part, maybe<T>& node) {
          if (part.last < n) node.set(reducer.node(part.first, tile));
        });
      },
      [&](int worker, range chunk) {
        for_each_tile(worker, chunk, [&](range part, maybe<T>& node) {
          const maybe<T> prefix = earlier.after(init, op);
          if (part.last < n) earlier.push(op, *node);
          node = prefix;
        });
      },
      [&](int worker, range chunk) {
        const scanner local{source, op, finish, sink, schedule.round()};
        for_each_tile(worker, chunk, [&](range part, const maybe<T>& prefix) { local.scan(part, prefix); });
      });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
