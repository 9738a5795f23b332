// The serial merge that each thread does of its own part of a tile, and the check that adjacent parts meet.
#pragma once

#include "../../base/views.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The range from which a thread takes its first output without asking the comparator.
enum class forced_first { neither, a, b };

/// Merges `outputs` keys, at most Items, from keys [a, a_end) and [b, b_end). It calls produce(k, key, position) for
/// each, and returns where it stopped in the first range.
template <int Items, class Keys, class Compare, class Produce>
IMPEL_KERNEL_CODE int merge_serially(const Keys& keys, int a, int a_end, int b, int b_end, forced_first first,
                                     int outputs, const Compare& before, const Produce& produce) {
  using T = value_t<Keys>;
  if (outputs == 0) return a;
  // Loads past the end of a range are clamped, which saves a branch. Such a key is never compared.
  T left = keys(detail::min(a, b_end - 1));
  T right = keys(detail::min(b, b_end - 1));
  IMPEL_UNROLL
  for (int k = 0; k < Items; ++k) {
    if (k >= outputs) continue;
    const bool from_b =
        b < b_end &&
        (a >= a_end || (k == 0 && first != forced_first::neither ? first == forced_first::b : before(right, left)));
    const int taken = from_b ? b : a;
    produce(k, from_b ? T(right) : T(left), taken);
    const T next = keys(detail::min(taken + 1, b_end - 1));
    if (from_b) {
      right = next;
      ++b;
    } else {
      left = next;
      ++a;
    }
  }
  return a;
}

/// A NaN or a misplaced large key at the head of one run holds back the smaller keys after it. Returns the run whose
/// first key does that, if either does.
template <class Keys, class Compare>
IMPEL_KERNEL_CODE forced_first blocked_range(const Keys& keys, int a, int a_end, int b, int b_end,
                                             const Compare& before) {
  constexpr int reach = tuning::merge::blocked_key_reach;
  const auto precedes = [&](value_t<Keys> left, value_t<Keys> right) -> bool { return before(left, right); };
  if (a == a_end || b == b_end) return forced_first::neither;
  if (precedes(keys(b), keys(a))) {
    return precedes(keys(detail::min(a + reach, a_end - 1)), keys(b)) ? forced_first::a : forced_first::neither;
  }
  return precedes(keys(detail::min(b + reach, b_end - 1)), keys(a)) ? forced_first::b : forced_first::neither;
}

/// Makes the parts of adjacent threads meet. Each thread finds its start by a search. If the comparator is not a strict
/// weak order, that start can differ from where the previous thread stopped. The thread then merges again from that
/// point, until all agree. The result is that of a serial merge, so no element is lost. It lives in shared memory.
template <int Threads>
class merge_boundaries {
 public:
  /// Call this after each attempt, with this thread's start and stop in the first range. `follows` is false for the
  /// first thread of a merge, and for a thread with no outputs. Returns whether any thread has a new `start`. It
  /// includes a barrier.
  template <class Group>
  IMPEL_KERNEL_CODE bool realign_block(const Group& group, bool follows, int& start, int stop) {
    stops_[group.rank()] = static_cast<std::uint16_t>(stop);
    if (group.rank() == 0) realigned_ = 0;
    group.sync();
    if (realign(group, follows, start)) group.add_shared(&realigned_, 1);
    group.sync();
    if (realigned_ == 0) return false;
    group.sync();
    return true;
  }

  /// realign_block for merges that each lie within one warp.
  template <class Group>
  IMPEL_KERNEL_CODE bool realign_warp(const Group& group, bool follows, int& start, int stop) {
    stops_[group.rank()] = static_cast<std::uint16_t>(stop);
    group.sync_warp();
    if (group.ballot(realign(group, follows, start)) == 0) return false;
    group.sync_warp();
    return true;
  }

  IMPEL_KERNEL_CODE int stop_of(int rank) const { return stops_[rank]; }

 private:
  template <class Group>
  IMPEL_KERNEL_CODE bool realign(const Group& group, bool follows, int& start) const {
    if (!follows || stops_[group.rank() - 1] == start) return false;
    start = stops_[group.rank() - 1];
    return true;
  }

  std::uint16_t stops_[Threads];
  std::uint32_t realigned_;
};

IMPEL_TUNED_NAMESPACE_END
