// Tiles: moving one between memory and a block, and keeping it in shared memory.
#pragma once

#include "../../base/columns.hpp"
#include "../../base/segments.hpp"
#include "../device_traits.hpp"
#include "../tuning/tuning.hpp"
#include "words.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

struct no_storage {};

/// Wider values stay in global memory: a tile of them would not fit on chip.
inline constexpr std::size_t widest_staged_value = 32;

/// The number of elements in the tile that starts at `first`.
IMPEL_INLINE int tile_count(index n, index first, int tile) {
  return static_cast<int>(detail::min<index>(tile, n - first));
}

/// The group for one turn of a loop, with an opaque rank: no address that follows from it is hoisted out of the loop.
template <int Threads, class Group>
IMPEL_KERNEL_CODE auto with_opaque_rank(const Group& group) {
  struct turn : Group {
    int own_rank;
    IMPEL_KERNEL_CODE int rank() const { return own_rank; }
  };
  return turn{group, static_cast<int>(Group::opaque(group.rank()) % Threads)};
}

/// A position in a tile, in parts: with the constant one apart, a padded tile needs no arithmetic for each element.
struct stripe {
  int start;
  int rank;
  IMPEL_KERNEL_CODE operator int() const { return start + rank; }  // NOLINT(google-explicit-constructor)
};

/// sink(p, T(source(p))) for p < count, striped over the block, with Batch loads a thread in flight.
template <class T, int Threads, int Batch, class Group, class Source, class Sink>
IMPEL_KERNEL_CODE void copy_in_batches(const Group& group, int count, const Source& source, const Sink& sink) {
  IMPEL_NO_UNROLL
  for (int first = 0; first + group.rank() < count; first += Batch * Threads) {
    slot<T> items[Batch];
    gpu::zero_fill(items);
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) {
      const stripe p{first + k * Threads, group.rank()};
      if (p < count) items[k].put(source(p));
    }
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) {
      const stripe p{first + k * Threads, group.rank()};
      if (p < count) sink(p, items[k].value);
    }
  }
}

/// The same for a tile of Items elements a thread, all in flight at once if it is full.
template <class T, int Threads, int Items, class Group, class Source, class Sink>
IMPEL_KERNEL_CODE void copy_tile(const Group& group, int count, const Source& source, const Sink& sink) {
  if (count == Threads * Items) {
    slot<T> items[Items];
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) items[k].put(source(stripe{k * Threads, group.rank()}));
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) sink(stripe{k * Threads, group.rank()}, items[k].value);
    return;
  }
  gpu::copy_in_batches<T, Threads, detail::min(Items, 4)>(group, count, source, sink);
}

/// to(first + p, from(p)) for p < count, where `from` gives indices. A premapped sink gathers, so its loads are batched
/// like any others.
template <int Threads, int Items, class Group, class From, class Sink>
IMPEL_KERNEL_CODE void write_tile(const Group& group, int count, const From& from, const Sink& to, index first) {
  if constexpr (!is_discard_v<Sink>) {
    gpu::copy_tile<value_t<From>, Threads, Items>(group, count, from, shifted<Sink>{to, first});
  }
}

template <int Threads, int Items, class Group, class From, class F, class Sink>
IMPEL_KERNEL_CODE void write_tile(const Group& group, int count, const From& from, const premapped<F, Sink>& to,
                                  index first) {
  using T = value_t<F>;
  const auto gathered = [&](int p) -> T { return to.f(from(p)); };
  constexpr int batch = sizeof(T) <= widest_sorted_value ? Items : 1;
  gpu::copy_tile<T, Threads, batch>(group, count, gathered, shifted<Sink>{to.sink, first});
}

/// A tile in shared memory, padded so that neither striped access nor Items in a row for each thread has bank
/// conflicts.
template <class T, int Threads, int Items>
class padded_tile {
 public:
  IMPEL_KERNEL_CODE const T& get(int thread, int k) const { return items_[thread * stride + k].value; }
  IMPEL_KERNEL_CODE void set(int thread, int k, const T& value) { items_[thread * stride + k].put(value); }

 private:
  static constexpr int stride = Items + detail::max(1, static_cast<int>(4 / sizeof(T)));
  slot<T> items_[Threads * stride];
};

/// Flags apart from values, or each would cost the value's alignment.
template <class T, int Threads, int Items>
class padded_tile<flagged<T>, Threads, Items> {
 public:
  IMPEL_KERNEL_CODE flagged<T> get(int thread, int k) const { return {values_.get(thread, k), heads_.get(thread, k)}; }
  IMPEL_KERNEL_CODE void set(int thread, int k, const flagged<T>& item) {
    values_.set(thread, k, item.value);
    heads_.set(thread, k, item.head);
  }

 private:
  padded_tile<T, Threads, Items> values_;
  padded_tile<bool, Threads, Items> heads_;
};

/// A padded tile as source and sink of the positions that a block's threads take in stripes.
template <int Items, class Tile>
struct striped_view {
  Tile& tile;

  IMPEL_KERNEL_CODE decltype(auto) operator()(stripe p) const { return tile.get(owner(p), p.rank % Items); }
  template <class T>
  IMPEL_KERNEL_CODE void operator()(stripe p, const T& value) const {
    tile.set(owner(p), p.rank % Items, value);
  }
  static IMPEL_KERNEL_CODE int owner(stripe p) { return p.start / Items + p.rank / Items; }
};

/// The same for one thread's own items.
template <class Tile>
struct own_view {
  Tile& tile;
  int thread;

  IMPEL_KERNEL_CODE decltype(auto) operator()(int k) const { return tile.get(thread, k); }
  template <class T>
  IMPEL_KERNEL_CODE void operator()(int k, const T& value) const {
    tile.set(thread, k, value);
  }
};

/// Rows rows of these columns, one column after the other from `next` on.
template <int Rows, class Columns>
IMPEL_KERNEL_CODE Columns columns_at(unsigned char* next) {
  return detail::repointed(Columns{}, [&](auto*& column) {
    column = reinterpret_cast<std::remove_reference_t<decltype(column)>>(next);
    next += Rows * sizeof(*column);
  });
}

/// Shared memory for Rows rows of any of several shapes of columns, one at a time. Rows is a multiple of 32.
template <int Rows, class... Shapes>
class shared_columns {
 public:
  template <class Columns>
  IMPEL_KERNEL_CODE Columns as() {
    return gpu::columns_at<Rows, Columns>(bytes_);
  }

 private:
  static constexpr std::size_t row_bytes = [] {
    std::size_t widest = 1;
    ((widest = detail::max(widest, row_bytes_v<Shapes>)), ...);
    return widest;
  }();
  alignas(32) unsigned char bytes_[Rows * row_bytes];
};

template <class Columns>
IMPEL_INLINE Columns advanced(const Columns& columns, index rows) {
  return detail::repointed(columns, [&](auto*& column) { column += rows; });
}

/// One of two views, chosen pointer by pointer: indexing an array of them would put it in local memory.
template <class Columns>
IMPEL_KERNEL_CODE Columns either(bool second, const Columns& a, const Columns& b) {
  return detail::repointed(a, [&](auto*& column, auto* other) { column = second ? other : column; }, b);
}

IMPEL_TUNED_NAMESPACE_END
