/// A team is a set of threads that call algorithms together, from inside a kernel: a block or a warp on a GPU, and one
/// thread on a CPU.
///
///     impel::for_each_team(rows, [=] IMPEL_HOST_DEVICE(impel::team team, std::int64_t i) {
///       float* row = matrix + i * columns;
///       const float sum = impel::reduce(team, row, row + columns);  // every member gets it
///       impel::transform(team, row, row + columns, row, impel::placeholders::_1 / sum);
///     });
///
/// Every member makes each call, with the same arguments. A call sees what any member wrote before it, and gives the
/// bits that it gives under `device`. Ranges must be in memory that all members reach, so not in one thread's local
/// variables. Teams have the elementwise algorithms, the reductions, scans, searches, filters and sorts. Those that
/// need scratch, and the merges, are a compile error.
#pragma once

#include "detail/dispatch/team_backend.hpp"
#include "detail/primitives/team.hpp"
#include "execution_policy.hpp"
#include "sort.hpp"

IMPEL_NAMESPACE_BEGIN

class team;

namespace detail {

namespace adl {
template <bool IsBlock>
struct team_shape {};
}  // namespace adl

template <class F>
struct team_body;

}  // namespace detail

class team : public execution_policy<team> {
 public:
  using backend_type = detail::team_backend;

#if IMPEL_DETAIL_CUDA_COMPILER || IMPEL_DETAIL_HIP_COMPILER
  /// For a kernel of your own. Its blocks must be whole warps, and the whole warp or block must take part.
  static IMPEL_KERNEL_CODE team of_warp() { return of_kernel<false>(); }
  static IMPEL_KERNEL_CODE team of_block() { return of_kernel<true>(); }
#endif

#if IMPEL_DETAIL_KERNEL_SIDE
  IMPEL_INLINE int rank() const { return is_alone() ? 0 : (*membership_).rank(); }
  IMPEL_INLINE int size() const { return is_alone() ? 1 : (*membership_).size(); }
  /// Waits for all members, and lets each see what the others have written.
  IMPEL_INLINE void sync() const {
    if (!is_alone()) (*membership_).sync();
  }
#else
  IMPEL_INLINE int rank() const { return 0; }
  IMPEL_INLINE int size() const { return 1; }
  IMPEL_INLINE void sync() const {}
#endif

  /// Runs g() on one member, between two barriers. Every member gets a copy of the bytes of its result.
  template <class G>
  IMPEL_INLINE auto single(G g) const {
    IMPEL_DETAIL_DEVICE_CHECK(detail::device_is_gpu, functor<G>);
    using result = std::decay_t<decltype(g())>;
    sync();
    if constexpr (std::is_void_v<result>) {
      if (rank() == 0) g();
      sync();
    } else {
      static_assert(detail::is_bytewise_v<result>, "impel: team.single can share only a trivially copyable result");
      detail::slot<result> own;
      detail::gpu::zero_fill(own);
      if (rank() == 0) own.put(g());
      sync();
#if IMPEL_DETAIL_KERNEL_SIDE
      if (!is_alone()) return (*membership_).broadcast(own, 0);
#endif
      return own.value;
    }
  }

  /// The backend on which algorithms run when the team is their policy.
  IMPEL_INLINE backend_type make_backend() const { return {membership_}; }

 private:
  template <class F>
  friend struct detail::team_body;

  IMPEL_INLINE explicit team(const detail::team_membership& membership) : membership_(membership) {}

#if IMPEL_DETAIL_KERNEL_SIDE
  IMPEL_INLINE bool is_alone() const { return !IMPEL_DETAIL_DEVICE_PASS && !membership_; }
#endif

  template <bool IsBlock>
  static IMPEL_KERNEL_CODE team of_kernel() {
#if IMPEL_DETAIL_DEVICE_PASS && (IMPEL_DETAIL_CUDA_COMPILER || IMPEL_DETAIL_HIP_COMPILER)
    using thread = detail::this_thread;
    using member = detail::gpu::team_member<detail::this_group>;
    if (thread::block_size() % member::width != 0) {
      thread::fail<std::logic_error>("impel: a team needs a block whose size is a multiple of the warp's");
    }
    if constexpr (!IsBlock) return team(member({}, thread::rank_in_block() % member::width, member::width, nullptr));
    return team(
        member({}, thread::rank_in_block(), thread::block_size(), &thread::of_block<detail::gpu::team_storage>()));
#else
    return team({});
#endif
  }

  detail::team_membership membership_;
};

/// How large a GPU's teams are: 256 threads, or one warp. Warps suit ranges of up to a few hundred elements.
struct team_per_block_t : detail::team_shape<true> {};
struct team_per_warp_t : detail::team_shape<false> {};
IMPEL_DETAIL_CONSTANT team_per_block_t team_per_block{};
IMPEL_DETAIL_CONSTANT team_per_warp_t team_per_warp{};

namespace detail {

template <class F>
struct team_body {
  F f;

  IMPEL_INLINE void operator()(index i) const { f(team(team_membership{}), i); }
  template <class Member>
  IMPEL_KERNEL_CODE void operator()([[maybe_unused]] const Member& member, [[maybe_unused]] index i) const {
#if IMPEL_DETAIL_KERNEL_SIDE
    f(team(member), i);
#endif
  }
};

/// Calls f(team, i) for each i. `f` must already be wrapped for the backend.
template <bool IsBlock, class Backend, class F>
void run_teams(const Backend& backend, index n, const F& f) {
  primitives::for_each_team<IsBlock>(backend, n, team_body<F>{f});
}

namespace generic {

template <class Policy, class Size, class F, bool IsBlock = true>
void for_each_team(execution_policy<Policy>& policy, Size count, F f, team_shape<IsBlock> /*per_block_or_warp*/ = {}) {
  const auto backend = detail::backend_for(policy);
  detail::run_teams<IsBlock>(backend, detail::length_of(count), detail::wrap<void>(backend, f));
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(for_each_team)

/// Calls f(team, i) with one team for each i below `n`. `size` is team_per_block or team_per_warp.
template <class Policy, class Size, class Function, class TeamSize = team_per_block_t>
void for_each_team(const detail::execution_policy_base<Policy>& policy, Size n, Function f, TeamSize size = {}) {
  detail::dispatch_from_host<detail::for_each_team_algorithm, detail::callable<Function, 2>>(policy, n, f, size);
}

/// Calls f(team, i) with one team for each i below `n`. `size` is team_per_block or team_per_warp. It runs on `device`.
template <class Size, class Function, class TeamSize = team_per_block_t, detail::require<std::is_integral_v<Size>> = 0>
void for_each_team(Size n, Function f, TeamSize size = {}) {
  impel::for_each_team(device, n, f, size);
}

IMPEL_NAMESPACE_END
