/// \file
/// A team is a set of threads that call algorithms together, from inside a kernel: a block or a warp on a GPU, and one
/// thread on a CPU.
///
/// Every member makes each call, with the same arguments. A call sees what any member wrote before it, and gives the
/// bits that it gives under `device`. Ranges must be in memory that all members reach, so not in one thread's local
/// variables. Teams have the elementwise algorithms, the reductions, scans, searches, filters and sorts. Those that
/// need temporary memory, and the merges, are a compile error.
///
/// The collectives, such as team.reduce(value), take one trivially copyable value from each member. They are not
/// barriers. Operators need not commute, and are applied in rank order as a parallel backend applies them to a range.
/// Totals have the type that the operator returns, so a sum of bytes or of bools is an int.
///
/// ```cpp
/// impel::device_vector<float> matrix = {1, 3, 2, 2};
/// float* all = matrix.data().get();
/// impel::for_each_team(2, [=] IMPEL_HOST_DEVICE(impel::team team, std::int64_t i) {
///   float* row = all + i * 2;
///   const float sum = impel::reduce(team, row, row + 2);  // Every member gets it.
///   impel::transform(team, row, row + 2, row, impel::placeholders::_1 / sum);
/// });
/// for (float x : matrix) std::cout << x << ' ';  // Prints: 0.25 0.75 0.5 0.5
/// ```
#pragma once

#include "bit.hpp"
#include "detail/algorithms/common/accumulator.hpp"
#include "detail/algorithms/team.hpp"
#include "execution_policy.hpp"
#include "sort.hpp"
#include "team_scratch.hpp"

IMPEL_NAMESPACE_BEGIN

class warp_team;

class team : public execution_policy<team> {
 public:
  using backend_type = detail::team_backend;

#if IMPEL_DETAIL_CUDA_COMPILER || IMPEL_DETAIL_HIP_COMPILER
  /// For a kernel of your own. Its blocks must be whole warps, and the whole warp or block must take part.
  static IMPEL_KERNEL_CODE warp_team of_warp();
  static IMPEL_KERNEL_CODE team of_block() { return of_kernel<true>(); }
#endif

#if IMPEL_DETAIL_KERNEL_SIDE
  IMPEL_INLINE int rank() const { return is_alone() ? 0 : (*membership_).rank(); }
  IMPEL_INLINE int size() const { return is_alone() ? 1 : (*membership_).size(); }
  /// Waits for all members, and lets each see what the others have written.
  IMPEL_INLINE void sync() const {
    if (!is_alone()) (*membership_).sync();
  }
  /// How many warps the team has, and which of them this member is in. On a CPU it has one, of one lane.
  IMPEL_INLINE int warp_count() const { return is_alone() ? 1 : size() / detail::this_group::width; }
  IMPEL_INLINE int warp_index() const { return is_alone() ? 0 : (*membership_).warp(); }
#else
  IMPEL_INLINE int rank() const { return 0; }
  IMPEL_INLINE int size() const { return 1; }
  IMPEL_INLINE void sync() const {}
  IMPEL_INLINE int warp_count() const { return 1; }
  IMPEL_INLINE int warp_index() const { return 0; }
#endif

  /// This member's warp, as a team of its own.
  IMPEL_INLINE warp_team warp() const;

  /// Takes the next `count` elements of the scratch that the call asked for. They are not initialised. Every member
  /// makes the same calls in the same order, and so gets the same addresses.
  template <class T>
  IMPEL_INLINE T* scratch(std::int64_t count) const {
    using thread = detail::dependent_t<detail::this_thread, T>;
    if (scratch_ == nullptr) thread::template fail<std::logic_error>("impel: a team takes scratch, but asked for none");
    return scratch_->take<T, thread>(count);
  }

  /// Every member gets the combination of all members' values.
  template <class T, class BinaryOp = plus<>, class Total = detail::accumulator_t<BinaryOp, T, T>>
  IMPEL_INLINE Total reduce(T value, BinaryOp op = {}) const {
    return make_backend().reduce_members(passed<Total>(value), detail::lower_operator<Total>(make_backend(), op));
  }
  /// Combines the values of this member and those of lower rank.
  template <class T, class BinaryOp = plus<>, class Total = detail::accumulator_t<BinaryOp, T, T>>
  IMPEL_INLINE Total inclusive_scan(T value, BinaryOp op = {}) const {
    const auto lowered = detail::lower_operator<Total>(make_backend(), op);
    Total own = passed<Total>(value);
    detail::maybe<Total> prefix = make_backend().prefix_of_members(own, detail::maybe<Total>(), lowered);
    prefix.append(lowered, own);
    return *prefix;
  }
  /// Combines `init` and the values of the members of lower rank.
  template <class T, class Init = T, class BinaryOp = plus<>, class Total = detail::accumulator_t<BinaryOp, Init, T>>
  IMPEL_INLINE Total exclusive_scan(T value, Init init = detail::zero<Init>(), BinaryOp op = {}) const {
    return *make_backend().prefix_of_members(passed<Total>(value), detail::maybe<Total>(passed<Total>(init)),
                                             detail::lower_operator<Total>(make_backend(), op));
  }
  /// Every member gets the value of the member of rank `source`, modulo size(). All must name the same one.
  template <class T>
  IMPEL_INLINE T broadcast(T value, int source = 0) const {
    detail::slot<T> own;
    own.put(passed<T>(value));
    return make_backend().broadcast(own, (source % size() + size()) % size());
  }
  /// Whether any member votes true, whether all do, and how many do.
  IMPEL_INLINE bool any(bool vote) const { return make_backend().any(vote); }
  IMPEL_INLINE bool all(bool vote) const { return !any(!vote); }
  IMPEL_INLINE int count(bool vote) const { return reduce(vote ? 1 : 0); }

  /// Runs f() on one member, between two barriers. Every member gets a copy of the bytes of its result.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class F>
  IMPEL_INLINE auto single(F f) const {
    IMPEL_DETAIL_DEVICE_CHECK(detail::device_is_gpu, functor<F>);
    using result = std::decay_t<decltype(f())>;
    sync();
    if constexpr (std::is_void_v<result>) {
      if (rank() == 0) f();
      sync();
    } else {
      static_assert(detail::is_bytewise_v<result>, "impel: team.single can share only a trivially copyable result");
      detail::slot<result> own;
      detail::gpu::zero_fill(own);
      if (rank() == 0) own.put(f());
      sync();
      return make_backend().broadcast(own, 0);
    }
  }

  /// The backend on which algorithms run when the team is their policy.
  IMPEL_INLINE backend_type make_backend() const { return {membership_}; }

 private:
  template <class F, int Threads>
  friend struct detail::team_body;
  friend class warp_team;

  IMPEL_INLINE explicit team(const detail::team_membership& membership, detail::team_scratch_cursors* scratch = nullptr)
      : membership_(membership),
        scratch_(scratch != nullptr ? &scratch->of_team : nullptr),
        warp_scratch_(scratch != nullptr ? &scratch->of_warp : nullptr) {}

  template <class T, class Value>
  static IMPEL_INLINE T passed(const Value& value) {
    static_assert(detail::is_bytewise_v<T>, "impel: the members of a team can pass only trivially copyable values");
    return static_cast<T>(value);
  }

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
    return team(detail::team_membership{});
#endif
  }

  detail::team_membership membership_;
  detail::team_scratch_cursor* scratch_;
  detail::team_scratch_cursor* warp_scratch_;
};

/// A team of one warp. Its size is 16, 32 or 64 on a GPU, and 1 on a CPU. A member's rank is its lane.
class warp_team : public team {
 public:
  /// Returns the value of lane `source`, modulo size(). Each lane may name another.
  template <class T>
  IMPEL_INLINE T shuffle(T value, int source) const {
    return make_backend().shuffle(passed<T>(value), source);
  }
  /// These return the value of lane rank() - distance, rank() + distance and rank() ^ mask. If there is no such lane,
  /// they return this lane's own.
  template <class T>
  IMPEL_INLINE T shuffle_up(T value, int distance) const {
    return shuffle(value, or_own(rank() - distance));
  }
  template <class T>
  IMPEL_INLINE T shuffle_down(T value, int distance) const {
    return shuffle(value, or_own(rank() + distance));
  }
  template <class T>
  IMPEL_INLINE T shuffle_xor(T value, int mask) const {
    return shuffle(value, or_own(rank() ^ mask));
  }
  /// Returns a mask in which bit i is the vote of lane i.
  IMPEL_INLINE std::uint64_t ballot(bool vote) const { return make_backend().ballot(vote); }
  /// The mask of the lanes of lower rank.
  IMPEL_INLINE std::uint64_t lanes_below() const { return (std::uint64_t{1} << rank()) - 1; }

 private:
  template <class F, int Threads>
  friend struct detail::team_body;
  friend class team;

  IMPEL_INLINE warp_team(const detail::team_membership& membership, detail::team_scratch_cursors* scratch)
      : team(membership, scratch) {
    warp_scratch_ = scratch_;
  }

  IMPEL_INLINE explicit warp_team(const team& whole) : team(whole) {
#if IMPEL_DETAIL_KERNEL_SIDE
    if (!is_alone()) membership_.set((*whole.membership_).as_lane());
#endif
    scratch_ = warp_scratch_;
  }

  IMPEL_INLINE int or_own(int lane) const { return lane >= 0 && lane < size() ? lane : rank(); }
};

IMPEL_INLINE warp_team
team::warp() const {
  return warp_team(*this);
}
#if IMPEL_DETAIL_CUDA_COMPILER || IMPEL_DETAIL_HIP_COMPILER
IMPEL_KERNEL_CODE warp_team
team::of_warp() {
  return warp_team(of_kernel<false>());
}
#endif

/// How large a GPU's teams are: 256 threads, or one warp. Warps suit ranges of up to a few hundred elements, and the
/// functor may take one as a warp_team.
struct team_per_block_t : detail::team_shape<detail::default_team_threads> {};
struct team_per_warp_t : detail::team_shape<0> {};
IMPEL_DETAIL_CONSTANT team_per_block_t team_per_block{};
IMPEL_DETAIL_CONSTANT team_per_warp_t team_per_warp{};

/// Teams of this many threads on a GPU, but of at most 256 where warps have 16 lanes.
template <int Threads>
struct team_size_t : detail::team_shape<Threads> {
  static_assert(Threads >= 64 && Threads <= 1024 && Threads % 64 == 0,
                "impel: a team's size is a multiple of 64 up to 1024, so that it is whole warps on every GPU. For one "
                "warp, pass team_per_warp");
};
template <int Threads>
inline constexpr team_size_t<Threads> team_size{};

/// Calls f(team, i) with one team for each i below `n`. `size` is team_per_block, team_per_warp or team_size<N>.
/// `scratch` is a request from <impel/team_scratch.hpp>. Either may be left out.
template <class Policy, class Size, class Function, class TeamSize = team_per_block_t,
          class Scratch = detail::no_team_scratch>
void
for_each_team(const detail::execution_policy_base<Policy>& policy, Size n, Function f, TeamSize size = {},
              Scratch scratch = {}) {
  detail::dispatch_from_host<detail::for_each_team_algorithm, detail::callable<Function, 2>,
                             detail::team_options<TeamSize, Scratch>>(policy, n, f, size, scratch);
}

/// Calls f(team, i) with one team for each i below `n`. `size` is team_per_block, team_per_warp or team_size<N>.
/// `scratch` is a request from <impel/team_scratch.hpp>. Either may be left out. It runs on `device`.
template <class Size, class Function, class TeamSize = team_per_block_t, class Scratch = detail::no_team_scratch,
          detail::require<std::is_integral_v<Size>> = 0>
void
for_each_team(Size n, Function f, TeamSize size = {}, Scratch scratch = {}) {
  impel::for_each_team(device, n, f, size, scratch);
}

IMPEL_NAMESPACE_END
