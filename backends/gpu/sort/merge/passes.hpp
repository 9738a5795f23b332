// Passes that merge runs from one side of a double buffer into the other.
//
// A comparator that is no strict weak order, such as one with a tolerance or one that meets a NaN, can send two rows to
// one place. A pass that sees this rejects its own output, and the later ones do nothing. serial_merges.hpp then
// finishes the sort from the side that the rejected pass read.
#pragma once

#include "../../block/merge_tile.hpp"
#include "../key_value.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// The two runs of `run` rows from `first` on. Either may be cut short by the end of the n rows.
template <class Keys>
IMPEL_KERNEL_CODE sorted_pair<shifted<Keys>, shifted<Keys>> adjacent_pair(const Keys& keys, index n, index first,
                                                                          index run) {
  const index middle = detail::min(first + run, n);
  return {{keys, first}, middle - first, {keys, middle}, detail::min(run, n - middle), first};
}

/// Where the merge of that pair goes, with the values following their keys.
template <class Keys, class Values>
IMPEL_KERNEL_CODE auto pair_sinks([[maybe_unused]] const rows<Keys, Values>& from, const rows<Keys, Values>& to,
                                  [[maybe_unused]] index first) {
  if constexpr (is_discard_v<Values>) {
    return merge_sinks<Keys, discard>{to.keys, {}};
  } else {
    return merge_sinks<Keys, premapped<shifted<Values>, Values>>{to.keys, {{from.values, first}, to.values}};
  }
}

template <class Keys, class Values, bool Checked>
struct ping_pong {
  static constexpr bool is_checked = Checked;

  index n;
  int passes;
  int number = 0;
  two_sides<Keys, Values> sides{};
  // These words start at zero. They follow each other, in this order.
  std::uint32_t* checks = nullptr;    // one word: 1 + the number of the rejected pass
  std::uint32_t* arrivals = nullptr;  // for serial_merges.hpp, one for each sorted tile
  std::uint32_t* claims = nullptr;    // for the passes' own use
  index check_count = 0;

  void lay_out(arena& memory, const rows<Keys, Values>& user, index tiles, index claim_count) {
    sides = {user, user};
    if (passes == 0) return;
    sides.spare = user.twin(memory, n);
    check_count = Checked ? 1 + tiles + claim_count : 0;
    checks = memory.take<std::uint32_t>(check_count);
    if (!Checked || checks == nullptr) return;
    arrivals = checks + 1;
    claims = arrivals + tiles;
  }

  /// Where the sorted tiles must be for the last pass to end in the user's rows.
  const rows<Keys, Values>& first_source() const { return passes % 2 == 0 ? sides.user : sides.spare; }

  IMPEL_KERNEL_CODE int source_side() const { return passes + number; }

  /// The number of the pass that was rejected, or -1.
  template <class Group>
  IMPEL_KERNEL_CODE int rejected_pass(const Group& group) const {
    return static_cast<int>(group.load(checks)) - 1;
  }

  /// Whether an earlier pass was rejected. All threads of a pass get the same answer.
  template <class Group>
  IMPEL_KERNEL_CODE bool is_cancelled(const Group& group) const {
    if (!Checked || number == 0) return false;
    const int rejected = rejected_pass(group);
    return rejected >= 0 && rejected < number;
  }

  template <class Group>
  IMPEL_KERNEL_CODE void reject(const Group& group) const {
    group.store(checks, static_cast<std::uint32_t>(number + 1));
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
