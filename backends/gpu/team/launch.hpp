// for_each_team calls a function once for each index, with all threads of a team: a warp, or a block.
#pragma once

#include "../runtime/call.hpp"
#include "../tuning/tuning.hpp"
#include "member.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Calls f(member, i). IsBlock is a constant so that the compiler can drop the code for the other kind of team in `f`.
template <class F, bool IsBlock, int Threads>
struct team_kernel {
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = 1;
  /// A block of several warps takes as many indices as it would have warps at the narrowest width, of 16 lanes.
  static constexpr int indices = IsBlock || threads <= 64 ? 1 : threads / 16;
  template <int Width>
  using storage = team_storage;

  index first;
  index last;
  F f;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, team_storage& shared) const {
    if constexpr (IsBlock) {
      f(team_member<Group>(group, group.rank(), threads, &shared), first + group.block());
    } else {
      const index start = first + group.block() * indices;
      IMPEL_NO_UNROLL
      for (index i = start + group.warp(); i < detail::min(start + indices, last); i += threads / Group::width) {
        f(team_member<Group>(group, group.lane(), Group::width, &shared), i);
      }
    }
  }
};

template <bool IsBlock, class Vendor, class F>
void for_each_team(call<Vendor>& call, index n, const F& f) {
  using kernel = team_kernel<F, IsBlock, IsBlock ? tuning::team::threads : Vendor::divergent_block_threads>;
  constexpr index most_blocks = INT32_MAX;
  for (index first = 0; first < n; first += most_blocks * kernel::indices) {
    const index last = detail::min(first + most_blocks * kernel::indices, n);
    call.launch(detail::divide_up<index>(last - first, kernel::indices), kernel{first, last, f});
  }
}

IMPEL_TUNED_NAMESPACE_END
