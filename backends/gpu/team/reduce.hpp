// A team's reduction, one tile at a time. It follows the order of base/tree_order.hpp, so the result does not depend on
// the size of the team. Integers under a commutative operator take a cheaper path, since any order gives their result.
#pragma once

#include "../../base/known_operators.hpp"
#include "../block/arrays.hpp"
#include "../block/tile_reduction.hpp"
#include "tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class T>
inline constexpr int team_stripes_v = tuning::team::reduce_stripes(sizeof(T));
template <class T>
inline constexpr int team_unordered_items_v = tuning::team::unordered_reduce_items(sizeof(T));

/// Reduces a full tile, in which each worker has Stripes vectors.
template <class T, int Stripes, class Member, class Source, class Op>
IMPEL_KERNEL_CODE T team_reduce_tile(const Member& member, const Source& source, index first, const Op& op) {
  constexpr int vector = team_vector_v<T>;
  using by_warp = warp_reduction<T, Stripes, vector, Member::width>;
  const full_tree<Op> tree{op};
  slot<T> nodes[Stripes];
  gpu::zero_fill(nodes);
  if (member.rank() < member.workers()) {
    if (vector > 1 && arrays_of<Source>::bytes > 0 && gpu::is_vector_aligned<vector>(source)) {
      by_warp::load(member, [&](int p) { return detail::aligned_from<vector>(source, first + p); }, tree, nodes);
    } else {
      by_warp::load(member, [&](int p) { return shifted<Source>{source, first + p}; }, tree, nodes);
    }
    by_warp::combine(member, tree, nodes);
  }
  slot<T> node;
  member.collect(nodes[0], 0, node);
  if (member.is_warp()) return node.value;
  const int warps = member.workers() / Member::width;
  gpu::warp_upsweep<Member::width>(member, node, warps, op);
  gpu::shuffle(member, node, warps - 1, nodes[0]);
  return nodes[0].value;
}

template <class Member, class Source, class T, class Op>
IMPEL_KERNEL_CODE T team_reduce_in_order(const Member& member, index n, const Source& source, const maybe<T>& init,
                                         const Op& op) {
  constexpr int stripes = team_stripes_v<T>;
  const int size = member.workers() * stripes * team_vector_v<T>;

  // Reduce the full tiles.
  tile_stack<T, Member> earlier(member);
  index first = 0;
  IMPEL_NO_UNROLL
  for (; n - first >= size; first += size)
    earlier.push(op, gpu::team_reduce_tile<T, stripes>(member, source, first, op));
  if (first == n) return *earlier.after(init, op);

  // Append the partial tile. Its last worker ends with the result.
  const team_tile<T, stripes * team_vector_v<T>, Member, Op> last(member, source, first, static_cast<int>(n - first),
                                                                  op);
  maybe<T> prefix = last.own_prefix(earlier.after(init, op));
  slot<T> result;
  gpu::zero_fill(result);
  if (member.rank() == last.partial_rank()) {
    last.append_partial(prefix);
    result.put(*prefix);
  }
  return member.broadcast(result, last.partial_rank());
}

template <class Member, class Source, class T, class Op>
IMPEL_KERNEL_CODE T team_reduce_in_any_order(const Member& member, index n, const Source& source, const maybe<T>& init,
                                             const Op& op) {
  constexpr int batch = team_unordered_items_v<T>;
  constexpr T identity = Op::template identity<T>;

  // Each member reduces its own stripe of the range.
  slot<T> total;
  total.put(identity);
  IMPEL_NO_UNROLL
  for (index first = member.rank(); first < n; first += batch * member.size()) {
    const auto left = static_cast<int>(detail::min<index>(n - first, batch * member.size()));
    T items[batch];
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) {
      items[k] = k * member.size() < left ? static_cast<T>(source(first + k * member.size())) : identity;
    }
    total.put(op(total.value, detail::tree_node<batch, T>(span<T>{items}, 0, op)));
  }

  // Combine the members' totals, within each warp and then across the warps.
  gpu::warp_upsweep<Member::width>(member, total, Member::width, op);
  slot<T> of_warp;
  member.collect(total, Member::width - 1, of_warp);
  if (!member.is_warp()) {
    if (member.lane() >= member.size() / Member::width) of_warp.put(identity);
    gpu::warp_upsweep<Member::width>(member, of_warp, Member::width, op);
    gpu::shuffle(member, of_warp, Member::width - 1, of_warp);
  }
  return init ? op(*init, of_warp.value) : of_warp.value;
}

template <class Member, class Source, class T, class Op>
IMPEL_KERNEL_CODE T team_reduce(const Member& member, index n, const Source& source, const maybe<T>& init,
                                const Op& op) {
  if constexpr (known::is_order_free_v<Op, T>) {
    return gpu::team_reduce_in_any_order(member, n, source, init, op);
  } else {
    return gpu::team_reduce_in_order(member, n, source, init, op);
  }
}

IMPEL_TUNED_NAMESPACE_END
