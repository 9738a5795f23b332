// The node of a warp's or a block's elements, in the order of base/tree_order.hpp, from loads that coalesce.
#pragma once

#include "prefix.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The operator gets copies. One that chooses between its operands, as an arg-min does, would otherwise choose between
/// addresses in a thread's array of items, which moves the whole array from registers to local memory.
template <class Op, class T>
IMPEL_KERNEL_CODE void join_values(const Op& op, T& left, T& right, slot<T>& joined) {
  if constexpr (is_bytewise_v<T> && sizeof(T) <= 64) {
    T first(left);
    T second(right);
    joined.put(op(first, second));
  } else {
    joined.put(op(left, right));
  }
}

/// Joins the nodes of a full tile.
template <class Op>
struct join_all {
  const Op& op;

  static IMPEL_KERNEL_CODE bool exists(int /*position*/) { return true; }
  template <class T>
  IMPEL_KERNEL_CODE void operator()(slot<T>& left, slot<T>& right, int /*first*/, int /*size*/, slot<T>& joined) const {
    gpu::join_values(op, left.value, right.value, joined);
  }
};

/// Joins the nodes of a tile of `count` elements, and sets the unpaired ones aside by level.
template <class T, class Op>
struct join_ragged {
  const Op& op;
  int count;
  slot<T>* unpaired;

  IMPEL_KERNEL_CODE bool exists(int position) const { return position < count; }
  IMPEL_KERNEL_CODE void operator()(slot<T>& left, slot<T>& right, int first, int size, slot<T>& joined) const {
    if (first + 2 * size <= count) {
      gpu::join_values(op, left.value, right.value, joined);
    } else if (first + size <= count) {
      unpaired[detail::log2_of(size)].put(left.value);
    }
  }
};

/// A warp takes Rows rows, in each of which a lane takes Run consecutive elements.
template <class T, int Rows, int Run, int Width>
class warp_reduction {
 public:
  static constexpr int row_size = Width * Run;
  static constexpr int warp_size = Rows * row_size;

  /// This thread's node in each row. `run_at(p)` is the source from tile position p on. Batch rows are read at a time.
  template <int Batch = Rows, class Group, class RunAt, class Join>
  static IMPEL_KERNEL_CODE void load(const Group& group, const RunAt& run_at, const Join& join, slot<T> (&rows)[Rows]) {
    const int own = group.warp() * warp_size + group.lane() * Run;
    IMPEL_UNROLL
    for (int first = 0; first < Rows; first += Batch) {
      slot<T> items[Batch][Run];
      IMPEL_UNROLL
      for (int row = first; row < first + Batch; ++row) {
        slot<T>(&item)[Run] = items[row - first];
        gpu::zero_fill(item);
        const auto run = run_at(own + row * row_size);
        IMPEL_UNROLL
        for (int k = 0; k < Run; ++k) {
          if (join.exists(own + row * row_size + k)) (Run == 1 ? rows[row] : item[k]).put(run(k));
        }
      }
      IMPEL_UNROLL
      for (int row = first; row < first + Batch; ++row) {
        slot<T>(&item)[Run] = items[row - first];
        IMPEL_UNROLL
        for (int size = 1; size < Run; size *= 2) {
          IMPEL_UNROLL
          for (int k = 0; k < Run; k += 2 * size) {
            join(item[k], item[k + size], own + row * row_size + k, size, 2 * size == Run ? rows[row] : item[k]);
          }
        }
      }
    }
  }

  /// Leaves the warp's total, if its rows are full, in lane 0's rows[0].
  template <class Group, class Join>
  static IMPEL_KERNEL_CODE void combine(const Group& group, const Join& join, slot<T> (&rows)[Rows]) {
    const int lane = group.lane();
    const int warp_first = group.warp() * warp_size;
    // Partner lanes trade rows, each finishing half of them: Rows - 1 shuffles where row by row would take Rows log
    // Rows.
    IMPEL_UNROLL
    for (int distance = 1; distance < Rows; distance *= 2) {
      const bool upper = (lane & distance) != 0;
      IMPEL_UNROLL
      for (int pair = 0; pair < Rows / (2 * distance); ++pair) {
        slot<T> left;
        slot<T> right;
        gpu::trade(group, distance, upper, rows[2 * pair], rows[2 * pair + 1], left, right);
        const int row = 2 * distance * pair + (lane & (2 * distance - 1));
        join(left, right, warp_first + row * row_size + (lane & -2 * distance) * Run, distance * Run, rows[pair]);
      }
    }
    // Lane i now has part of row i % Rows.
    slot<T>& node = rows[0];
    IMPEL_UNROLL
    for (int distance = Rows; distance < Width; distance *= 2) {
      const int first = warp_first + lane % Rows * row_size + (lane & -Rows) * Run;
      join_lanes(group, join, node, distance, (lane & (2 * distance - Rows)) == 0, first, distance * Run);
    }
    join_first_lanes<Rows>(group, join, node, warp_first, row_size);
  }

 protected:
  template <class Group, class Join>
  static IMPEL_KERNEL_CODE void join_lanes(const Group& group, const Join& join, slot<T>& node, int distance,
                                           bool is_left, int first, int size) {
    slot<T> right;
    gpu::shuffle(group, node, group.lane() ^ distance, right);
    if (is_left) join(node, right, first, size, node);
  }

  /// Joins the consecutive nodes of `size` elements that the first Lanes lanes hold.
  template <int Lanes, class Group, class Join>
  static IMPEL_KERNEL_CODE void join_first_lanes(const Group& group, const Join& join, slot<T>& node, int first,
                                                 int size) {
    const int lane = group.lane();
    IMPEL_UNROLL
    for (int distance = 1; distance < Lanes; distance *= 2) {
      join_lanes(group, join, node, distance, lane < Lanes && lane % (2 * distance) == 0, first + lane * size,
                 distance * size);
    }
  }
};

template <class T, int Threads, int Rows, int Run, int Width>
class tile_reduction : public warp_reduction<T, Rows, Run, Width> {
  using by_warp = warp_reduction<T, Rows, Run, Width>;
  static constexpr int warps = Threads / Width;

 public:
  /// Leaves the tile's total, if it is full, in thread 0's rows[0].
  template <class Group, class Join>
  IMPEL_KERNEL_CODE void combine(const Group& group, const Join& join, slot<T> (&rows)[Rows]) {
    const auto is_full = [&](int warp) { return join.exists((warp + 1) * by_warp::warp_size - 1); };
    by_warp::combine(group, join, rows);
    if (group.lane() == 0 && is_full(group.warp())) totals_[group.warp()].put(rows[0].value);
    group.sync();
    if (group.warp() != 0) return;
    if (group.lane() < warps && is_full(group.lane())) rows[0].put(totals_[group.lane()].value);
    by_warp::template join_first_lanes<warps>(group, join, rows[0], 0, by_warp::warp_size);
  }

 private:
  slot<T> totals_[warps];
};

IMPEL_TUNED_NAMESPACE_END
