// The comparison sort for a few thousand rows. One block would need a hundred comparisons, each after the other, while
// the rest of the device stands idle; here every row is compared with every other, all at once.
#pragma once

#include "../../runtime/call.hpp"
#include "../key_value.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tiny {

/// Block i counts the rows that precede row i.
template <class Keys, class Compare>
struct count_kernel {
  using key = value_t<Keys>;
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 1;

  template <int Width>
  struct storage {
    std::uint32_t of_warp[threads / Width];
  };

  int n;
  Keys keys;
  Compare before;
  std::uint32_t* places;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const auto i = static_cast<int>(group.block());
    const key own = keys(i);
    std::uint32_t earlier = 0;
    gpu::copy_in_batches<key, threads, 4>(group, n, keys, [&](int j, const key& other) {
      key first = j < i ? other : own;
      key second = j < i ? own : other;
      const bool swaps = before(second, first);
      earlier += (j < i ? !swaps : swaps && j > i) ? 1 : 0;
    });
    earlier = group.warp_sum(earlier);
    if (group.lane() == 0) shared.of_warp[group.warp()] = earlier;
    group.sync();
    if (group.rank() != 0) return;
    for (int warp = 1; warp < threads / Group::width; ++warp) earlier += shared.of_warp[warp];
    places[i] = earlier;
  }
};

/// One block, so that all rows are read before any is written.
template <class Keys, class Values>
struct move_kernel {
  static constexpr int threads = 512;
  static constexpr int resident_blocks = 1;
  static constexpr int items = row_bytes_v<Keys> + row_bytes_v<Values> <= 24 ? 4 : 2;
  static constexpr int tile = threads * items;

  template <int Width>
  struct storage {
    std::uint32_t claims[tile];
    std::uint32_t clashes;
  };

  int n;
  rows<Keys, Values> user;
  const std::uint32_t* places;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    slot<typename rows<Keys, Values>::row> own[items];
    std::uint32_t own_places[items];
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      const int i = detail::min(k * threads + group.rank(), n - 1);
      own[k].put(user.load(i));
      own_places[k] = places[i];
      shared.claims[k * threads + group.rank()] = 0;
    }
    if (group.rank() == 0) shared.clashes = 0;
    group.sync();
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k * threads + group.rank() < n && group.add_shared(shared.claims + own_places[k], 1) != 0) {
        group.add_shared(&shared.clashes, 1);
      }
    }
    group.sync();
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      const int i = k * threads + group.rank();
      if (i < n) user.store(shared.clashes == 0 ? own_places[k] : distinct_place(i), own[k].value);
    }
  }

 private:
  /// A comparator that is no strict weak order can give two rows one place. The rows then go in the order of their
  /// places, and those with the same one in the order that they had.
  IMPEL_KERNEL_CODE std::uint32_t distinct_place(int i) const {
    const std::uint32_t own = places[i];
    std::uint32_t earlier = 0;
    for (int j = 0; j < n; ++j) earlier += places[j] < own + (j < i ? 1 : 0) ? 1 : 0;
    return earlier;
  }
};

template <class Keys, class Values, class Vendor>
bool suits(call<Vendor>& call, index n) {
  return n <= detail::min(move_kernel<Keys, Values>::tile, 16 * call.multiprocessors());
}

template <class Vendor, class Keys, class Values, class Compare>
void sort(call<Vendor>& call, int n, const rows<Keys, Values>& user, const Compare& before) {
  std::uint32_t* places = nullptr;
  call.take_scratch([&](arena& memory) { places = memory.take<std::uint32_t>(n); });
  call.launch(n, count_kernel<Keys, Compare>{n, user.keys, before, places});
  call.launch(1, move_kernel<Keys, Values>{n, user, places});
}

}  // namespace detail::gpu::tiny
IMPEL_NAMESPACE_END
