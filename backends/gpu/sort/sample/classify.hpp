// Gives each row the number of its bucket. Bucket 2s lies below splitter s, and bucket 2s + 1 holds the keys equal to
// it, which are in order already: so no key, however common, can overfill a bucket that has to be sorted.
#pragma once

#include "../../block/arrays.hpp"
#include "packed_pair.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::sample {

/// A row's bucket, and where it began.
using tags = rows<span<std::uint32_t>, span<std::uint32_t>>;

/// Aligned so that a probe is one access, whatever the key's columns.
template <class Keys>
struct alignas(detail::max(alignof(value_t<Keys>),
                           detail::min<std::size_t>(16,
                                                    detail::ceil_power_of_two(sizeof(value_t<Keys>))))) splitter_row {
  value_t<Keys> key;
};

template <class Keys, class Values, class Compare>
struct classify_kernel {
  using key = value_t<Keys>;
  static constexpr int threads = 512;  // H100
  static constexpr int resident_blocks = 1024 / threads;
  static constexpr int items = row_bytes_v<Keys> <= 16 ? 4 : 1;  // H100
  static constexpr int tile = threads * items;
  static constexpr int levels_on_chip = detail::log2_of((48 << 10) / detail::max(row_bytes_v<Keys>, 6));
  template <int Width>
  using storage = shared_columns<1 << levels_on_chip, Keys>;

  index n;
  index blocks;
  rows<Keys, Values> user;
  Compare before;
  const splitter_row<Keys>* splitters;
  int splitter_count;
  packed_row<Keys, Values>* packed;
  tags tagged;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const int levels = Group::highest_bit(static_cast<std::uint32_t>(splitter_count)) + 1;
    const int top_levels = detail::min(levels, levels_on_chip);
    // Breadth first: the probes of a sorted array's top levels would all fall in one bank.
    const Keys tree = shared.template as<Keys>();
    for (int node = 1 + group.rank(); node < 1 << top_levels; node += threads) {
      const int depth = Group::highest_bit(static_cast<std::uint32_t>(node));
      tree(node, splitter((((2 * node + 1) << (levels - 1 - depth)) - (1 << levels)) - 1));
    }
    group.sync();

    for (index first = group.block() * tile + group.rank(); first < n; first += blocks * tile) {
      slot<key> keys[items];
      int below[items];  // a node of the tree, then a count of splitters
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        const index i = detail::min(first + k * threads, n - 1);
        packed_row<Keys, Values> row;
        row.pack(user, i);
        keys[k].put(user.keys(i));
        if (first + k * threads < n) packed[i] = row;
        below[k] = 1;
      }
      IMPEL_NO_UNROLL
      for (int level = 0; level < top_levels; ++level) {
        IMPEL_UNROLL
        for (int k = 0; k < items; ++k) below[k] = 2 * below[k] + (is_less(tree(below[k]), keys[k].value) ? 1 : 0);
      }
      IMPEL_UNROLL
      for (int& count : below) count = (count << (levels - top_levels)) - (1 << levels);
      IMPEL_NO_UNROLL
      for (int step = 1 << (levels - top_levels) >> 1; step > 0; step /= 2) {
        slot<key> probes[items];
        IMPEL_UNROLL
        for (int k = 0; k < items; ++k) probes[k].put(splitter(below[k] + step - 1));
        IMPEL_UNROLL
        for (int k = 0; k < items; ++k) below[k] += is_less(probes[k].value, keys[k].value) ? step : 0;
      }
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        const index i = first + k * threads;
        const bool is_equal = below[k] < splitter_count && !is_less(keys[k].value, splitter(below[k]));
        const auto bucket = static_cast<std::uint32_t>(2 * detail::min(below[k], splitter_count) + (is_equal ? 1 : 0));
        if (i < n) tagged.store(i, {bucket, static_cast<std::uint32_t>(i)});
      }
    }
  }

 private:
  /// The last one fills the tree up to a power of two.
  IMPEL_KERNEL_CODE key splitter(int number) const {
    const splitter_row<Keys> row = splitters[detail::min(number, splitter_count - 1)];
    return row.key;
  }
  IMPEL_KERNEL_CODE bool is_less(key left, key right) const { return before(left, right); }
};

}  // namespace detail::gpu::sample
IMPEL_NAMESPACE_END
