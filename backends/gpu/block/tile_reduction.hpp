// The reduction of a tile by a warp or a block. Loads are coalesced and vectorised, and the operator is still applied
// in the order of base/tree_order.hpp: a balanced tree, whose nodes cover aligned ranges of a power-of-two length.
#pragma once

#include "prefix.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The operator receives copies. An operator that returns one of its operands, as an arg-min does, would otherwise
/// select between addresses in a thread's array of items, which moves that array from registers to local memory.
template <class Op, class T>
IMPEL_KERNEL_CODE void combine_values(const Op& op, T& left, T& right, slot<T>& parent) {
  if constexpr (is_bytewise_v<T> && sizeof(T) <= tuning::reduce::max_unrolled_bytes) {
    T first(left);
    T second(right);
    parent.put(op(first, second));
  } else {
    parent.put(op(left, right));
  }
}

// A tree is called as tree(left, right, first, size, parent). It combines two sibling nodes of `size` elements each, of
// which the left one starts at position `first` of the tile.

/// The tree of a full tile, in which every node exists.
template <class Op>
struct full_tree {
  const Op& op;

  static IMPEL_KERNEL_CODE bool exists(int /*position*/) { return true; }
  template <class T>
  IMPEL_KERNEL_CODE void operator()(slot<T>& left, slot<T>& right, int /*first*/, int /*size*/, slot<T>& parent) const {
    gpu::combine_values(op, left.value, right.value, parent);
  }
};

/// The tree of a tile of `count` elements. A node with no complete right sibling is stored in `unpaired`, by level.
template <class T, class Op>
struct partial_tree {
  const Op& op;
  int count;
  slot<T>* unpaired;

  IMPEL_KERNEL_CODE bool exists(int position) const { return position < count; }
  IMPEL_KERNEL_CODE void operator()(slot<T>& left, slot<T>& right, int first, int size, slot<T>& parent) const {
    if (first + 2 * size <= count) {
      gpu::combine_values(op, left.value, right.value, parent);
    } else if (first + size <= count) {
      unpaired[detail::log2_of(size)].put(left.value);
    }
  }
};

/// A warp reduces Stripes stripes. In each stripe, every lane has a vector of Vector consecutive elements.
template <class T, int Stripes, int Vector, int Width>
class warp_reduction {
 public:
  static constexpr int stripe_size = Width * Vector;
  static constexpr int elements_per_warp = Stripes * stripe_size;

  /// Reduces each of this thread's vectors to a node. `source_at(p)` is the source from position p of the tile on. The
  /// loads of Batch stripes are in flight at a time.
  template <int Batch = Stripes, class Group, class SourceAt, class Tree>
  static IMPEL_KERNEL_CODE void load(const Group& group, const SourceAt& source_at, const Tree& tree,
                                     slot<T> (&nodes)[Stripes]) {
    const int own = group.warp() * elements_per_warp + group.lane() * Vector;
    IMPEL_UNROLL
    for (int first = 0; first < Stripes; first += Batch) {
      slot<T> items[Batch][Vector];
      IMPEL_UNROLL
      for (int stripe = first; stripe < first + Batch; ++stripe) {
        slot<T>(&item)[Vector] = items[stripe - first];
        gpu::zero_fill(item);
        const auto source = source_at(own + stripe * stripe_size);
        IMPEL_UNROLL
        for (int k = 0; k < Vector; ++k) {
          if (tree.exists(own + stripe * stripe_size + k)) (Vector == 1 ? nodes[stripe] : item[k]).put(source(k));
        }
      }
      IMPEL_UNROLL
      for (int stripe = first; stripe < first + Batch; ++stripe) {
        slot<T>(&item)[Vector] = items[stripe - first];
        IMPEL_UNROLL
        for (int size = 1; size < Vector; size *= 2) {
          IMPEL_UNROLL
          for (int k = 0; k < Vector; k += 2 * size) {
            tree(item[k], item[k + size], own + stripe * stripe_size + k, size,
                 2 * size == Vector ? nodes[stripe] : item[k]);
          }
        }
      }
    }
  }

  /// Reduces the nodes of all lanes. If all stripes are full, lane 0 ends with the warp's aggregate in nodes[0].
  template <class Group, class Tree>
  static IMPEL_KERNEL_CODE void combine(const Group& group, const Tree& tree, slot<T> (&nodes)[Stripes]) {
    const int lane = group.lane();
    const int warp_first = group.warp() * elements_per_warp;

    // Reduce and transpose at once: in each step two lanes exchange nodes, and each goes on with half of their stripes.
    // That takes Stripes - 1 shuffles, where reducing each stripe on its own would take Stripes * log2(Stripes).
    IMPEL_UNROLL
    for (int distance = 1; distance < Stripes; distance *= 2) {
      IMPEL_UNROLL
      for (int pair = 0; pair < Stripes / (2 * distance); ++pair) {
        slot<T> left;
        slot<T> right;
        transpose(group, distance, nodes[2 * pair], nodes[2 * pair + 1], left, right);
        const int stripe = 2 * distance * pair + (lane & (2 * distance - 1));
        tree(left, right, warp_first + stripe * stripe_size + (lane & -2 * distance) * Vector, distance * Vector,
             nodes[pair]);
      }
    }

    // Lane i now has one node of stripe i % Stripes. Finish each stripe, and then combine the stripes.
    slot<T>& node = nodes[0];
    IMPEL_UNROLL
    for (int distance = Stripes; distance < Width; distance *= 2) {
      const int first = warp_first + lane % Stripes * stripe_size + (lane & -Stripes) * Vector;
      slot<T> right;
      gpu::shuffle(group, node, lane ^ distance, right);
      if ((lane & (2 * distance - Stripes)) == 0) tree(node, right, first, distance * Vector, node);
    }
    reduce_lanes<Stripes>(group, tree, node, warp_first, stripe_size);
  }

 protected:
  /// Reduces the consecutive nodes, of `size` elements each, that the first Lanes lanes hold.
  template <int Lanes, class Group, class Tree>
  static IMPEL_KERNEL_CODE void reduce_lanes(const Group& group, const Tree& tree, slot<T>& node, int first, int size) {
    const int lane = group.lane();
    IMPEL_UNROLL
    for (int distance = 1; distance < Lanes; distance *= 2) {
      slot<T> right;
      gpu::shuffle(group, node, lane ^ distance, right);
      if (lane < Lanes && lane % (2 * distance) == 0) tree(node, right, first + lane * size, distance * size, node);
    }
  }

 private:
  /// A 2 x 2 transpose between two lanes that are `distance` apart. Each passes its nodes of an even and an odd stripe.
  /// The lower lane receives both nodes of the even stripe, and the upper lane both nodes of the odd one.
  template <class Group>
  static IMPEL_KERNEL_CODE void transpose(const Group& group, int distance, const slot<T>& even, const slot<T>& odd,
                                          slot<T>& left, slot<T>& right) {
    const bool is_upper = (group.lane() & distance) != 0;
    words_of<T> first;
    words_of<T> second;
    first.pack(even);
    second.pack(odd);
    IMPEL_UNROLL
    for (int w = 0; w < words_of<T>::count; ++w) {
      const std::uint32_t got =
          group.shuffle_word(is_upper ? first.words[w] : second.words[w], group.lane() ^ distance);
      first.words[w] = is_upper ? got : first.words[w];
      second.words[w] = is_upper ? second.words[w] : got;
    }
    first.unpack(left);
    second.unpack(right);
  }
};

/// The reduction of a block's tile, in which each warp has a consecutive part. It lives in shared memory.
template <class T, int Threads, int Stripes, int Vector, int Width>
class tile_reduction : public warp_reduction<T, Stripes, Vector, Width> {
  using by_warp = warp_reduction<T, Stripes, Vector, Width>;
  static constexpr int warps = Threads / Width;

 public:
  /// If the tile is full, thread 0 ends with its aggregate in nodes[0].
  template <class Group, class Tree>
  IMPEL_KERNEL_CODE void combine(const Group& group, const Tree& tree, slot<T> (&nodes)[Stripes]) {
    const auto is_full = [&](int warp) { return tree.exists((warp + 1) * by_warp::elements_per_warp - 1); };
    by_warp::combine(group, tree, nodes);
    if (group.lane() == 0 && is_full(group.warp())) of_warp_[group.warp()].put(nodes[0].value);
    group.sync();
    if (group.warp() != 0) return;
    if (group.lane() < warps && is_full(group.lane())) nodes[0].put(of_warp_[group.lane()].value);
    by_warp::template reduce_lanes<warps>(group, tree, nodes[0], 0, by_warp::elements_per_warp);
  }

 private:
  slot<T> of_warp_[warps];
};

IMPEL_TUNED_NAMESPACE_END
