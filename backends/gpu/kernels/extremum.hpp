// reduce for min_element, max_element and minmax_element, in a single launch.
//
// Each thread keeps a running extremum in a grid-stride loop, which takes one comparison for each element and no
// shuffle. The block then reduces its threads' candidates, and the last block to finish reduces those of all blocks.
// Candidates are compared in the order of their positions, so the first of several equivalent elements wins.
#pragma once

#include "../../base/known_operators.hpp"
#include "../block/arrays.hpp"
#include "../block/last_block.hpp"
#include "../block/prefix.hpp"
#include "../block/tile.hpp"
#include "../runtime/results.hpp"
#include "deliver.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Total, class Source, class Op>
constexpr bool has_extremum_kernel() {
  if constexpr (known::is_running_extremum_v<Total, Source, Op>) {
    return sizeof(typename Total::element) <= tuning::algorithms::max_running_extremum_bytes;
  } else {
    return false;
  }
}

/// Source pairs each element with its position, and Total is known::located or known::extremes.
template <class Source, class Total, class Op, class Result>
struct extremum_kernel {
  using table = tuning::extremum;
  using T = typename Total::element;
  using candidate = known::located<T>;
  using Values = std::decay_t<decltype(detail::view_at<1>(std::declval<Source>().sources))>;

  /// Extremum 0 is the least element, and extremum 1 the greatest.
  static constexpr int extrema = std::is_same_v<Total, candidate> ? 1 : 2;
  static constexpr int threads = table::threads;
  static constexpr int resident_blocks = table::resident_blocks(sizeof(T) * extrema);
  static constexpr int vector = arrays_of<Values>::bytes > 0 ? vector_length_v<Values> : 1;
  static constexpr int stripes = table::stripes(vector, detail::max<int>(arrays_of<Values>::bytes, sizeof(T)));
  static constexpr int tile = threads * stripes * vector;
  static constexpr int loads = table::remainder_loads(sizeof(T));

  /// Threads pass each other only the position of a wide element, and read it again. The fields that the comparator
  /// ignores are then never loaded.
  static constexpr bool passes_positions = sizeof(T) > table::max_shuffled_bytes;
  using message = std::conditional_t<passes_positions, index, candidate>;

  template <int Width>
  struct storage {
    slot<message> of_warp[extrema][threads / Width];
    bool is_last;
  };

  index n;
  index tiles;  // These full tiles are read as vectors, and the elements after them one by one.
  index blocks;
  bool aligned;
  Source source;
  Op op;
  Result result;
  slot<message>* of_block = nullptr;  // For each block, its extrema.
  std::uint64_t* arrivals = nullptr;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Find this thread's extrema. It visits ascending positions, starting from the first element of the range.
    slot<candidate> best[extrema];
    best[0].put(at(0));
    if constexpr (extrema == 2) best[1].put(best[0].value);
    IMPEL_NO_UNROLL
    for (index number = group.block(); number < tiles; number += blocks) {
      const index first = number * tile + group.rank() * vector;
      if (aligned) {
        visit_tile(detail::aligned_from<vector>(values(), first), first, best);
      } else {
        visit_tile(shifted<Values>{values(), first}, first, best);
      }
    }
    visit_remainder(tiles * tile + group.block() * threads + group.rank(), best);

    // Reduce over the block, and then in the last block over the grid. The loop lets both steps share their code.
    IMPEL_NO_UNROLL
    for (bool is_final = blocks == 1;; is_final = true) {
      reduce_block(group, shared, best);
      if (is_final) break;
      if (group.rank() == 0) {
        IMPEL_UNROLL
        for (int e = 0; e < extrema; ++e) of_block[group.block() * extrema + e].put(message_of(best[e].value));
      }
      if (!gpu::is_last_block(group, arrivals, blocks, shared.is_last)) return;
      IMPEL_NO_UNROLL
      for (index block = group.rank(); block < blocks; block += threads) {
        IMPEL_UNROLL
        for (int e = 0; e < extrema; ++e) merge(e, best[e], of_block[block * extrema + e].value);
      }
    }

    // Deliver the result.
    if (group.rank() != 0) return;
    const auto whole = [&](int e) { return candidate_of(message_of(best[e].value)); };
    if constexpr (extrema == 1) {
      gpu::deliver_total<Source, Op>(group, result, whole(0));
    } else {
      gpu::deliver_total<Source, Op>(group, result, Total{whole(0), whole(1)});
    }
  }

 private:
  IMPEL_KERNEL_CODE const Values& values() const { return detail::view_at<1>(source.sources); }
  IMPEL_KERNEL_CODE candidate at(index position) const { return known::locate<T>{}(position, values()(position)); }

  /// Whether `later` replaces `earlier` as extremum e.
  IMPEL_KERNEL_CODE bool improves(int e, T& later, T& earlier) const {
    return e == 0 ? op.before(later, earlier) : op.before(earlier, later);
  }

  /// Visits this thread's vectors of a full tile. Element 0 of `own` is at position `first`.
  template <class Own>
  IMPEL_KERNEL_CODE void visit_tile(const Own& own, index first, slot<candidate> (&best)[extrema]) const {
    const auto offset = [](int k) { return k / vector * vector * threads + k % vector; };
    slot<T> items[stripes * vector];
    IMPEL_UNROLL
    for (int k = 0; k < stripes * vector; ++k) items[k].put(own(offset(k)));
    IMPEL_UNROLL
    for (int e = 0; e < extrema; ++e) {
      slot<T> running;
      running.put(best[e].value.value);
      int found = -1;  // An offset takes fewer instructions to update than a position.
      IMPEL_UNROLL
      for (int k = 0; k < stripes * vector; ++k) {
        if (!improves(e, items[k].value, running.value)) continue;
        running.put(items[k].value);
        found = offset(k);
      }
      best[e].put(candidate{running.value, found < 0 ? best[e].value.position : first + found});
    }
  }

  /// Visits the elements from `first` on, with the stride of the grid.
  IMPEL_KERNEL_CODE void visit_remainder(index first, slot<candidate> (&best)[extrema]) const {
    const index stride = blocks * threads;
    IMPEL_NO_UNROLL
    for (; first < n; first += loads * stride) {
      slot<T> items[loads];
      IMPEL_UNROLL
      for (int k = 0; k < loads; ++k) {
        items[k].put(best[0].value.value);
        if (first + k * stride < n) items[k].put(values()(first + k * stride));
      }
      IMPEL_UNROLL
      for (int k = 0; k < loads; ++k) {
        IMPEL_UNROLL
        for (int e = 0; e < extrema; ++e) {
          if (first + k * stride < n && improves(e, items[k].value, best[e].value.value)) {
            best[e].put(candidate{items[k].value, first + k * stride});
          }
        }
      }
    }
  }

  static IMPEL_KERNEL_CODE message message_of(const candidate& own) {
    if constexpr (passes_positions) {
      return own.position;
    } else {
      return own;
    }
  }

  IMPEL_KERNEL_CODE candidate candidate_of(const message& received) const {
    if constexpr (passes_positions) {
      return at(received);
    } else {
      return received;
    }
  }

  /// Replaces `own` by the better of it and another thread's candidate.
  IMPEL_KERNEL_CODE void merge(int e, slot<candidate>& own, const message& received) const {
    slot<candidate> later;
    later.put(candidate_of(received));
    if (later.value.position < own.value.position) {
      const candidate earlier = later.value;
      later.put(own.value);
      own.put(earlier);
    }
    if (improves(e, later.value.value, own.value.value)) own.put(later.value);
  }

  /// Lane 0 ends with the extrema of the first Lanes lanes.
  template <int Lanes, class Group>
  IMPEL_KERNEL_CODE void reduce_lanes(const Group& group, slot<candidate> (&best)[extrema]) const {
    IMPEL_NO_UNROLL
    for (int distance = Lanes / 2; distance > 0; distance /= 2) {
      IMPEL_UNROLL
      for (int e = 0; e < extrema; ++e) {
        slot<message> sent;
        slot<message> received;
        sent.put(message_of(best[e].value));
        gpu::shuffle(group, sent, group.lane() + distance, received);
        merge(e, best[e], received.value);
      }
    }
  }

  /// Thread 0 ends with the extrema of the block.
  template <class Group>
  IMPEL_KERNEL_CODE void reduce_block(const Group& group, storage<Group::width>& shared,
                                      slot<candidate> (&best)[extrema]) const {
    constexpr int warps = threads / Group::width;
    reduce_lanes<Group::width>(group, best);
    if (group.lane() == 0) {
      IMPEL_UNROLL
      for (int e = 0; e < extrema; ++e) shared.of_warp[e][group.warp()].put(message_of(best[e].value));
    }
    group.sync();
    if (group.warp() != 0) return;
    IMPEL_UNROLL
    for (int e = 0; e < extrema; ++e) best[e].put(candidate_of(shared.of_warp[e][group.lane() % warps].value));
    reduce_lanes<warps>(group, best);
  }
};

/// The range must not be empty.
template <class Total, class Vendor, class Source, class Op, class Destination>
auto extremum(call<Vendor>& call, index n, const Source& source, const Op& op, const Destination& destination) {
  using table = tuning::extremum;
  const auto result = gpu::polled_sink<Total>(call, destination);
  using kernel = extremum_kernel<Source, Total, Op, std::decay_t<decltype(result)>>;

  const index multiprocessors = call.multiprocessors();
  const index blocks = detail::min(detail::divide_up<index>(n, kernel::threads),
                                   table::blocks_per_multiprocessor(n / multiprocessors) * multiprocessors);
  // Every block takes the same number of tiles, so that all finish together.
  const index tiles = n / (blocks * kernel::tile) * blocks;
  const bool aligned = gpu::is_vector_aligned<kernel::vector>(detail::view_at<1>(source.sources));
  kernel search{n, tiles, blocks, aligned, source, op, result};
  if (blocks > 1) {
    call.take_scratch([&](arena& memory) {
      search.of_block = memory.take<slot<typename kernel::message>>(blocks * kernel::extrema);
    });
    search.arrivals = call.take_stream_grid_state(1).counters;
  }
  call.launch(blocks, search);
  return gpu::finish_with_result<Total>(call, result);
}

IMPEL_TUNED_NAMESPACE_END
