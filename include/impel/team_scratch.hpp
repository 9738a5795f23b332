/// \file
/// Requests for the memory that a team shares, which is shared memory on a GPU. Requests add up with `+`.
///
///     impel::for_each_team(n, [=] IMPEL_HOST_DEVICE(impel::team team, std::int64_t i) {
///       float* tile = team.scratch<float>(width);
///       int* bins = team.scratch<int>(256);
///     }, impel::team_scratch<float>(width) + impel::team_scratch<int>(256));
#pragma once

#include <stdexcept>

#include "detail/dispatch/backend_for.hpp"
#include "detail/primitives/team.hpp"
#include "execution_policy.hpp"

IMPEL_NAMESPACE_BEGIN

namespace detail {
struct scratch_access;
}  // namespace detail

/// What team_scratch and warp_scratch return. A default-constructed one asks for nothing.
class scratch_request {
 public:
  scratch_request() = default;
  scratch_request& operator+=(const scratch_request& other) {
    of_team_ += other.of_team_;
    of_warp_ += other.of_warp_;
    return *this;
  }
  friend scratch_request operator+(scratch_request left, const scratch_request& right) { return left += right; }

 private:
  friend struct detail::scratch_access;

  detail::team_scratch_size of_team_;
  detail::team_scratch_size of_warp_;
};

namespace detail {

struct scratch_access {
  template <class T>
  static team_scratch_size size_of(std::int64_t count) {
    static_assert(is_bytewise_v<T>,
                  "impel: a team's scratch is never constructed, so its type must be trivially copyable");
    if (count < 0)
      throw std::invalid_argument("impel: a team asks for " + std::to_string(count) + " elements of scratch");
    return {static_cast<std::uint64_t>(count), sizeof(T), alignof(T)};
  }
  static scratch_request request(const team_scratch_size& of_team, const team_scratch_size& of_warp) {
    scratch_request made;
    made.of_team_ = of_team;
    made.of_warp_ = of_warp;
    return made;
  }
  static const team_scratch_size& of_team(const scratch_request& request) { return request.of_team_; }
  static const team_scratch_size& of_warp(const scratch_request& request) { return request.of_warp_; }
};

}  // namespace detail

/// Asks for `count` elements for each team, which team.scratch<T>(count) takes.
template <class T>
scratch_request
team_scratch(std::int64_t count) {
  return detail::scratch_access::request(detail::scratch_access::size_of<T>(count), {});
}

/// Asks for `count` elements for each warp of each team, which team.warp().scratch<T>(count) takes.
template <class T>
scratch_request
warp_scratch(std::int64_t count) {
  return detail::scratch_access::request({}, detail::scratch_access::size_of<T>(count));
}

/// The most scratch that a team may ask for, with that of its warps. A call that asks for more throws
/// std::length_error before any team runs.
template <class Policy>
std::size_t
max_team_scratch_bytes(const detail::execution_policy_base<Policy>& policy) {
  return detail::primitives::max_team_scratch_bytes(
      detail::backend_for(detail::derived_cast(detail::strip_const(policy))));
}

/// The same for `device`.
template <class Policy = detail::device_t>
std::size_t
max_team_scratch_bytes() {
  return impel::max_team_scratch_bytes(Policy());
}

IMPEL_NAMESPACE_END
