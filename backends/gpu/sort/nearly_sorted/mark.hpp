// Finds the strays: rows without which the rest is sorted.
//
// Each warp walks a stretch of its own between two fences, the medians of a few rows around its ends. If the fences
// ascend and every warp keeps a sorted choice of the rows between its two, all kept rows are sorted.
#pragma once

#include "../../../base/known_operators.hpp"
#include "../../block/arrays.hpp"
#include "../../block/prefix.hpp"
#include "../../runtime/call.hpp"
#include "../key_value.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::strays {

inline constexpr int marking_threads = 256;
inline constexpr index too_many = -1;

/// What marking leaves for the kernels after it.
struct marks {
  index n;
  index tiles;
  int steps;                   // the rows that each thread takes
  void* stray_bits;            // a word for each step of a warp
  std::uint32_t* tile_starts;  // the strays in all earlier tiles
  index* count;                // or too_many

  template <class Group>
  IMPEL_KERNEL_CODE index first_of_warp(const Group& group) const {
    return (group.block() * marking_threads + group.warp() * Group::width) * steps;
  }
  template <int Width>
  IMPEL_KERNEL_CODE auto& word_at(index row) const {
    return static_cast<unsigned_of<Width / 8>*>(stray_bits)[row / Width];
  }
};

template <class Keys, class Compare>
struct mark_kernel {
  using key = value_t<Keys>;
  static constexpr int threads = marking_threads;
  static constexpr int resident_blocks = row_bytes_v<Keys> <= 16 ? 4 : 2;

  template <int Width>
  struct storage {
    block_prefix<std::uint32_t, threads, Width> prefix;
    std::uint32_t strays;
    bool is_last;
  };

  marks found;
  Keys keys;
  Compare before;
  index most_strays;
  std::uint64_t* arrivals;
  std::uint64_t* gave_up;
  pinned_result<index> to_host;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (group.rank() == 0) shared.strays = 0;
    group.sync();
    const index first = found.first_of_warp(group);
    if (first < found.n) {
      const std::uint32_t strays = walk(group, first, detail::min(first + found.steps * Group::width, found.n));
      if (group.lane() == 0) group.add_shared(&shared.strays, strays);
    }
    group.sync();
    if (group.rank() == 0) found.tile_starts[group.block()] = shared.strays;
    if (gpu::is_last_block(group, arrivals, found.tiles, shared.is_last)) conclude(group, shared.prefix);
  }

 private:
  IMPEL_KERNEL_CODE bool is_less(key left, key right) const { return before(left, right); }

  struct neighbours {
    slot<key> own;
    slot<key> next;
    slot<key> second;
  };

  IMPEL_KERNEL_CODE neighbours load(index i) const {
    neighbours loaded;
    loaded.own.put(keys(detail::min(i, found.n - 1)));
    loaded.next.put(keys(detail::min(i + 1, found.n - 1)));
    loaded.second.put(keys(detail::min(i + 2, found.n - 1)));
    return loaded;
  }

  template <class Group>
  IMPEL_KERNEL_CODE std::uint32_t walk(const Group& group, index first, index last) const {
    using mask = typename Group::mask;
    constexpr int width = Group::width;
    if (group.lane() == 0) gpu::prefetch(group, keys, first, static_cast<int>(last - first), last);
    neighbours ahead = load(first + group.lane());
    slot<key> floor;  // the first fence, then the last row kept
    slot<key> ceiling;
    gpu::zero_fill(floor);
    gpu::zero_fill(ceiling);
    if (!find_fences(group, first, last, floor, ceiling)) {
      if (group.lane() == 0) group.store(gave_up, std::uint64_t{1});
      return 0;
    }
    bool has_floor = first > 0;
    std::uint32_t strays = 0;
    IMPEL_NO_UNROLL
    for (index row = first; row < last; row += width) {
      const index i = row + group.lane();
      const neighbours here = ahead;
      const slot<key>& own = here.own;
      ahead = load(i + width);
      const mask present = group.ballot(i < last);
      // A lone stray is out of order with its two neighbours on one side. Dropping it first spares them.
      const mask above_next = group.ballot(is_less(here.next.value, own.value));
      const mask above_second = above_next == 0 ? 0 : group.ballot(is_less(here.second.value, own.value));
      mask kept = present & ~(above_next & above_second) & ~(above_next << 1 & above_second << 2);
      kept &= ~group.ballot(last < found.n && is_less(ceiling.value, own.value));
      kept = drop_descents(group, kept, own, has_floor, floor);
      if (kept != 0) gpu::shuffle(group, own, Group::highest_bit(kept), floor);
      has_floor |= kept != 0;
      if (group.lane() == 0) found.word_at<width>(row) = static_cast<unsigned_of<width / 8>>(present & ~kept);
      strays += Group::popcount(present & ~kept);
    }
    return strays;
  }

  /// Drops both rows of every descent, as one of them has to go, until none is left.
  template <class Group, class Mask>
  IMPEL_KERNEL_CODE Mask drop_descents(const Group& group, Mask kept, const slot<key>& own, bool has_floor,
                                       const slot<key>& floor) const {
    const Mask own_bit = Mask{1} << group.lane();
    while (true) {
      const Mask earlier = kept & (own_bit - 1);
      slot<key> previous;
      gpu::shuffle(group, own, Group::highest_bit(earlier | 1), previous);
      if (earlier == 0) previous.put(floor.value);
      const bool is_tested = (kept & own_bit) != 0 && (earlier != 0 || has_floor);
      const Mask descents = group.ballot(is_tested && is_less(own.value, previous.value));
      if (descents == 0) return kept;
      const Mask later = kept & ~(own_bit - 1) & ~own_bit;
      kept &= ~descents & ~group.ballot((later & -later & descents) != 0);
    }
  }

  /// Each half of the warp ranks the rows around one end. Returns whether the two medians ascend.
  template <class Group>
  IMPEL_KERNEL_CODE bool find_fences(const Group& group, index first, index last, slot<key>& low,
                                     slot<key>& high) const {
    constexpr int half = Group::width / 2;
    constexpr int window = half - 1;
    const index end = group.lane() < half ? first : last;
    const shifted<Keys> around{keys, detail::clamp<index>(end - window / 2, 0, found.n - window)};
    const int own = detail::min(group.lane() % half, window - 1);
    slot<key> candidate;
    candidate.put(around(own));
    int rank = own;
    IMPEL_NO_UNROLL
    for (int other = 0; other < window; ++other) {
      slot<key> rival;
      gpu::shuffle(group, candidate, (group.lane() & half) + other, rival);
      const bool swaps =
          is_less(other > own ? rival.value : candidate.value, other > own ? candidate.value : rival.value);
      rank += !swaps ? 0 : other > own ? 1 : -1;
    }
    const auto medians = group.ballot(rank == window / 2);
    const auto low_medians = medians & ((decltype(medians){1} << half) - 1);
    if (low_medians == 0 || medians == low_medians) return false;
    gpu::shuffle(group, candidate, Group::highest_bit(low_medians), low);
    gpu::shuffle(group, candidate, Group::highest_bit(medians), high);
    return group.ballot(is_less(high.value, low.value)) == 0;
  }

  /// For the last block: sums the tiles' counts.
  template <class Group, class Prefix>
  IMPEL_KERNEL_CODE void conclude(const Group& group, Prefix& prefix) const {
    const index length = detail::divide_up<index>(found.tiles, threads);
    const index first = group.rank() * length;
    const index last = detail::min(first + length, found.tiles);
    slot<std::uint32_t> sum;
    sum.put(0);
    for (index tile = first; tile < last; ++tile) sum.value += found.tile_starts[tile];
    const auto from_zero = [](slot<std::uint32_t>& /*total*/) { return maybe<std::uint32_t>(0); };
    std::uint32_t strays = *prefix(group, sum, threads, known::plus{}, from_zero);
    for (index tile = first; tile < last; ++tile) {
      const std::uint32_t own = found.tile_starts[tile];
      found.tile_starts[tile] = strays;
      strays += own;
    }
    if (group.rank() != threads - 1) return;
    *found.count = group.load(gave_up) != 0 || strays > most_strays ? too_many : strays;
    group.store(gave_up, std::uint64_t{0});
    to_host.publish(group, *found.count);
  }
};

}  // namespace detail::gpu::strays
IMPEL_NAMESPACE_END
