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

#include "../../backends/cpu/kernels/tree_scan.hpp"
#include "../../backends/gpu/team/backend.hpp"
#include "../../backends/gpu/team/launch.hpp"
#include "detail/dispatch/kernel_side.hpp"
#include "execution_policy.hpp"
#include "sort.hpp"

IMPEL_NAMESPACE_BEGIN

class team;

namespace detail {

template <bool IsBlock>
struct team_shape {};

/// A team of one, on the host. Unlike `seq`, it folds in the tree order.
struct lone_primitives : seq::backend {
  template <class Source, class T, class Op>
  T reduce(index n, const Source& source, const maybe<T>& init, const Op& op, to_caller /*destination*/) const {
    return cpu::tree_reduce(n, source, init, op);
  }
  template <class Source, class T, class Op, class Finish, class Sink>
  void scan(index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
            const Sink& sink) const {
    if (n > 0) cpu::tree_scanner<T, Source, Op, Finish, Sink>{source, op, finish, sink}.scan({0, n}, init);
  }
  template <class Source, class Keep, class Kept, class Rejected>
  index select(index n, const Source& source, const Keep& keep, const Kept& kept, const Rejected& rejected) const {
    return seq::backend::select<aliasing::in_place>(n, source, keep, kept, rejected, to_caller{});
  }
  template <class Keys, class Values, class Compare>
  void sort(index n, const Keys& keys, const Values& values, const Compare& before) const {
    detail::sort_views<seq::backend>(*this, n, keys, values, before);
  }
};

#if IMPEL_DETAIL_KERNEL_SIDE
using team_membership = maybe<gpu::team_member<this_group>>;
#else
using team_membership = discard;
#endif

// Only where kernels are host code can a team be of either kind.
#if !IMPEL_DETAIL_KERNEL_SIDE
#define IMPEL_DETAIL_BY_TEAM(call) return lone_primitives{}.call
#elif IMPEL_DETAIL_DEVICE_PASS
#define IMPEL_DETAIL_BY_TEAM(call) return gpu::team_primitives<this_group>{*membership}.call
#else
#define IMPEL_DETAIL_BY_TEAM(call) \
  return membership ? gpu::team_primitives<this_group>{*membership}.call : lone_primitives{}.call
#endif

struct team_backend {
  static constexpr bool is_gpu = false;  // its calls are made where their elements are
  static constexpr bool runs_in_kernels = device_is_gpu;
  team_membership membership;

  template <class F>
  IMPEL_INLINE void for_each_index(index n, const F& f) const {
    IMPEL_DETAIL_BY_TEAM(for_each_index(n, f));
  }
  template <class Source, class Sink>
  IMPEL_INLINE void map(index n, const Source& source, const Sink& sink) const {
    IMPEL_DETAIL_BY_TEAM(map(n, source, sink));
  }
  template <class Source, class T, class Op>
  IMPEL_INLINE T reduce(index n, const Source& source, const maybe<T>& init, const Op& op, to_caller all) const {
    IMPEL_DETAIL_BY_TEAM(reduce(n, source, init, op, all));
  }
  template <class Source, class T, class Op, class Sink>
  IMPEL_INLINE void reduce(index n, const Source& source, const maybe<T>& init, const Op& op, const Sink& sink) const {
    map(1, repeated<T>{reduce(n, source, init, op, to_caller{})}, sink);
  }
  template <class Matches>
  IMPEL_INLINE index find_first(index n, const Matches& matches, to_caller all) const {
    IMPEL_DETAIL_BY_TEAM(find_first(n, matches, all));
  }
  template <class Source, class T, class Op, class Finish, class Sink>
  IMPEL_INLINE void scan(index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
                         const Sink& sink) const {
    IMPEL_DETAIL_BY_TEAM(scan(n, source, init, op, finish, sink));
  }
  template <aliasing, class Source, class Keep, class Kept, class Rejected>
  IMPEL_INLINE index select(index n, const Source& source, const Keep& keep, const Kept& kept, const Rejected& rejected,
                            to_caller /*all*/) const {
    IMPEL_DETAIL_BY_TEAM(select(n, source, keep, kept, rejected));
  }
  template <class Keys, class Values, class Compare>
  IMPEL_INLINE void sort(index n, const Keys& keys, const Values& values, const Compare& before) const {
#if IMPEL_DETAIL_KERNEL_SIDE
    IMPEL_DETAIL_BY_TEAM(sort(n, keys, values, detail::wrap<bool>(*this, before)));
#else
    IMPEL_DETAIL_BY_TEAM(sort(n, keys, values, before));  // unwrapped, it may give a radix sort
#endif
  }

  template <class Never = void>
  scratch_block scratch(std::size_t /*bytes*/) const {
    static_assert(never_v<Never>, "impel: a team has no scratch memory, which this algorithm needs. Use team.single");
    return {};
  }
};
#undef IMPEL_DETAIL_BY_TEAM

template <>
inline constexpr bool is_team_v<team_backend> = true;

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

  /// For the algorithms.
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

/// Calls f(team, i) for each i, where `f` is ready for the backend.
template <bool IsBlock, class Backend, class F>
void run_teams(const Backend& backend, index n, const F& f) {
  if constexpr (Backend::is_gpu) {
    gpu::call<typename Backend::vendor> call(backend);
    gpu::for_each_team<IsBlock>(call, n, team_body<F>{f});
    call.finish();
  } else {
    backend.for_each_index(n, team_body<F>{f});
  }
}

namespace generic {

template <class Policy, class Size, class F, bool IsBlock = true>
void for_each_team(execution_policy<Policy>& policy, Size count, F f, team_shape<IsBlock> /*per_block_or_warp*/ = {}) {
  const auto backend = detail::backend_for(policy);
  detail::run_teams<IsBlock>(backend, detail::length_of(count), detail::wrap<void>(backend, f));
}

}  // namespace generic
}  // namespace detail

/// for_each_team([policy,] n, f[, size]) calls f(team, i) with one team for each i below n, on `device` by default.
IMPEL_DETAIL_HOST_ALGORITHM(for_each_team)

template <class Size, class... Args, detail::require<std::is_integral_v<Size>> = 0>
void for_each_team(Size count, Args... args) {
  impel::for_each_team(device, count, args...);
}

IMPEL_NAMESPACE_END
