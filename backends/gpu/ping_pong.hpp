// Passes that merge runs from one side into the other.
//
// A comparator that is no strict weak order (NaN keys make one) can send two rows to one place. A pass that sees this
// happen declares itself void, and the next one reads the side that it read, so no row is ever lost.
#pragma once

#include "call.hpp"
#include "rows.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values, bool Checked>
struct ping_pong {
  static constexpr bool is_checked = Checked;

  index n;
  int passes;
  int number = 0;
  two_sides<Keys, Values> sides{};
  std::uint32_t* checks = nullptr;  // start at zero: a bit for each void pass, then any words that the passes ask for
  index check_count = 0;

  void lay_out(arena& memory, const rows<Keys, Values>& user, index more_checks) {
    sides = {user, user};
    if (passes == 0) return;
    sides.spare = user.twin(memory, n);
    check_count = Checked ? 1 + more_checks : 0;
    checks = memory.take<std::uint32_t>(check_count);
  }

  /// Where the sorted tiles must be for the last pass to end in the user's rows.
  const rows<Keys, Values>& first_source() const { return passes % 2 == 0 ? sides.user : sides.spare; }

  template <class Group>
  IMPEL_KERNEL_CODE int source_side(const Group& group) const {
    return passes + number + (Checked ? Group::count(earlier_void_passes(group)) : 0);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void reject(const Group& group) const {
    group.store(checks, earlier_void_passes(group) | std::uint32_t{1} << number);
  }

  /// After the last pass.
  template <class Vendor>
  void settle(call<Vendor>& call) const;

 private:
  template <class Group>
  IMPEL_KERNEL_CODE std::uint32_t earlier_void_passes(const Group& group) const {
    return number == 0 ? 0 : group.load(checks) & ((std::uint32_t{1} << number) - 1);
  }
};

/// Brings the rows home if void passes left them in scratch.
template <class Keys, class Values>
struct settle_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  ping_pong<Keys, Values, true> after_last;
  index blocks;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    if (after_last.source_side(group) % 2 == 0) return;
    IMPEL_NO_UNROLL
    for (index i = group.block() * threads + group.rank(); i < after_last.n; i += blocks * threads) {
      after_last.sides.user.store(i, after_last.sides.spare.load(i));
    }
  }
};

template <class Keys, class Values, bool Checked>
template <class Vendor>
void ping_pong<Keys, Values, Checked>::settle(call<Vendor>& call) const {
  if constexpr (Checked) {
    if (passes > 0) call.launch(call.multiprocessors(), settle_kernel<Keys, Values>{*this, call.multiprocessors()});
  }
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
