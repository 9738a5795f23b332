// Keys that part rows into buckets. Descending their tree moves no row and waits on no other row, so a level of it
// costs far less than a level of merging: Sanders and Winkel, "Super scalar sample sort" (2004).
#pragma once

#include <cstdint>

#include "../merge/run_merger.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

template <class Keys, class Compare>
class splitter_tree {
  using key = value_t<Keys>;

 public:
  static constexpr int levels = 8;
  static constexpr int bucket_count = 1 << levels;

  /// From a sorted sample of `oversampling` keys for each bucket. `nodes` has room for a key for each.
  splitter_tree(const Keys& sample, int oversampling, const Compare& before, slot<key>* nodes)
      : nodes_(nodes), before_(before) {
    for (int depth = 0; depth < levels; ++depth) {
      for (int k = 0; k < 1 << depth; ++k) {
        nodes_[(1 << depth) + k].put(sample(((2 * k + 1) << (levels - 1 - depth)) * oversampling - 1));
      }
    }
  }

  /// Notes the bucket of each row, and counts them.
  __attribute__((noinline, flatten)) void classify(Keys keys, range rows, std::uint8_t* buckets, index* counts) const {
    constexpr int together = 8;
    for (; rows.size() >= together; rows.first += together) descend<together>(keys, rows.first, buckets, counts);
    for (; rows.size() > 0; ++rows.first) descend<1>(keys, rows.first, buckets, counts);
  }

 private:
  template <int Count>
  void descend(const Keys& keys, index first, std::uint8_t* buckets, index* counts) const {
    index nodes[Count];
    for (index& node : nodes) node = 1;
    IMPEL_DETAIL_HOST_UNROLL(1)
    for (int level = 0; level < levels; ++level) {
      IMPEL_DETAIL_HOST_UNROLL(8)
      for (int k = 0; k < Count; ++k) {
        key splitter = nodes_[nodes[k]].value;
        key own = keys(first + k);
        nodes[k] = 2 * nodes[k] + seq::as_number(before_(splitter, own));
      }
    }
    for (int k = 0; k < Count; ++k) {
      buckets[first + k] = static_cast<std::uint8_t>(nodes[k] - bucket_count);
      ++counts[nodes[k] - bucket_count];
    }
  }

  slot<key>* nodes_;  // breadth first, from 1
  Compare before_;
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
