// The set operations: tiles and threads are cut by balanced path, so each sees both partners of every match.
#pragma once

#include "../block/compaction.hpp"
#include "map.hpp"
#include "merge.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Rule, class A, class B, class Compare, class Sink, class Origins, class Result>
struct merge_select_kernel {
  using inputs = tile_inputs<A, B>;
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 4;
  static constexpr int items = inputs::is_staged ? odd_items(threads, inputs::staged_bytes, 28 << 10, 15) : 3;
  static constexpr int tile = threads * items;
  static constexpr int room = tile + 32;  // a balanced cut may lie one past its diagonal

  template <int Width>
  struct storage {
    typename inputs::template stage<room> keys;
    std::uint16_t positions[room];
    cut<std::uint16_t> starts[threads + 1];
    compaction<threads, Width> outputs;
    std::uint32_t ticket;
  };

  two_ranges<A, B, Sink, Origins> job;
  Compare before;
  Result result;
  const cut<index>* cuts;
  look_back<index> tiles;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const index number = tiles.take_tile(group, shared.ticket);
    const cut<index> from = number == 0 ? cut<index>{0, 0} : cuts[number];
    const cut<index> to = tiles.is_last(number) ? cut<index>{job.pair.a_count, job.pair.b_count} : cuts[number + 1];
    // Only unsorted input can make these bounds bite.
    const auto a_count = static_cast<int>(detail::clamp<index>(to.a - from.a, 0, tile + 1));
    const auto b_count = static_cast<int>(detail::clamp<index>(to.b - from.b, 0, tile + 1 - a_count));
    const inputs piece{job.pair, from, a_count, a_count + b_count};
    piece.template load<threads, items>(group, shared.keys);
    const auto a = piece.a(shared.keys);
    const auto b = piece.b(shared.keys);

    const int diagonal = detail::min(group.rank() * items, piece.count);
    cut<int> at = detail::balanced_path(a, a_count, b, b_count, diagonal, before);
    shared.starts[group.rank()] = {static_cast<std::uint16_t>(at.a), static_cast<std::uint16_t>(at.b)};
    if (group.rank() == 0)
      shared.starts[threads] = {static_cast<std::uint16_t>(a_count), static_cast<std::uint16_t>(b_count)};
    group.sync();
    const cut<std::uint16_t> end = shared.starts[group.rank() + 1];

    // The extra element of a share is the second of a match, so `items` steps always suffice.
    int positions[items];
    unsigned keeps = 0;
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      bool takes_a = at.a < end.a;
      bool takes_b = at.b < end.b;
      if (takes_a && takes_b) {
        auto&& left = a(at.a);
        auto&& right = b(at.b);
        takes_b = !before(left, right);
        takes_a = !before(right, left);
      }
      const bool is_kept =
          takes_a ? (takes_b ? Rule::keeps_in_both : Rule::keeps_only_in_first) : takes_b && Rule::keeps_only_in_second;
      keeps |= (is_kept ? 1U : 0U) << k;
      positions[k] = takes_a ? at.a : a_count + at.b;
      at.a += takes_a ? 1 : 0;
      at.b += takes_b ? 1 : 0;
    }

    int place = shared.outputs.place(group, tiles, number, Group::popcount(keeps));
    if (tiles.current_phase() == phase::publish) return;
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if ((keeps >> k & 1) != 0) shared.positions[place++] = static_cast<std::uint16_t>(positions[k]);
    }
    group.sync();
    const index first = shared.outputs.before();
    if (tiles.is_last(number) && group.rank() == 0) result(0, first + shared.outputs.count());
    piece.template write<threads, items>(group, shared.keys, shared.positions, shared.outputs.count(), job.outputs.keys,
                                         job.outputs.origins, first);
  }
};

template <class Rule, class Vendor, class A, class B, class Compare, class Sink, class Origins, class Destination>
auto merge_select(call<Vendor>& call, index a_count, const A& a, index b_count, const B& b, const Compare& before,
                  const Sink& sink, const Origins& origins, const Destination& destination) {
  if (a_count + b_count == 0) return gpu::deliver_from_host(call, destination, index{0});
  const auto result = call.template result_sink<index>(destination);
  using kernel = merge_select_kernel<Rule, A, B, Compare, Sink, Origins, std::decay_t<decltype(result)>>;
  const index tiles = detail::divide_up<index>(a_count + b_count, kernel::tile);
  cut<index>* cuts = nullptr;
  if (tiles > 1) call.take_scratch([&](arena& memory) { cuts = memory.take<cut<index>>(tiles); });
  kernel select{{{a, a_count, b, b_count, 0}, {sink, origins}}, before, result, cuts, look_back<index>(call, tiles)};
  // The search needs no sinks, so all four operations share it.
  using ranges = two_ranges<A, B, discard, discard>;
  if (tiles > 1) {
    partition_kernel<ranges, Compare, true>::launch(call, {select.job.pair, {}}, before, tiles, kernel::tile, cuts);
  }
  select.tiles.launch(call, select, known::plus{});
  return call.template finish<index>(destination);
}

IMPEL_TUNED_NAMESPACE_END
