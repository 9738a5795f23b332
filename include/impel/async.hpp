/// The algorithms of namespace async take the arguments of their blocking namesakes, and return an event (event.hpp)
/// or, for reduce, a future. Their ranges must outlive it. policy.after(events...) makes one call wait for others:
///
///     auto sorted = impel::async::sort(keys.begin(), keys.end());
///     auto sum = impel::async::reduce(impel::device.after(sorted), keys.begin(), keys.begin() + 10);
///     return sum.get();
///
/// On a GPU a call is queued on the policy's stream, or on its first dependency's, or on a new one. The CPU
/// backends finish it before they return. async::copy also takes a policy for each of its two ranges.
#pragma once

#include "copy.hpp"
#include "detail/dispatch/async_call.hpp"
#include "for_each.hpp"
#include "future.hpp"
#include "reduce.hpp"
#include "scan.hpp"
#include "sort.hpp"
#include "transform.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <>
struct async_call<reduce_algorithm> {
  template <class Given, class Input, class T = iterator_value_t<Input>, class Op = plus<T>>
  static future<policy_in_t<Given>, T> on(const Given& given, Input first, Input last, T init = detail::zero<T>(),
                                          Op op = {}) {
    auto& policy = detail::policy_in(given);
    auto work = detail::begin_work(policy, given);
    T* total = nullptr;
    if constexpr (queues_v<policy_in_t<Given>>) {
      // Allocate from the scratch cache, because a stream-ordered block could not be freed once the user's stream is
      // destroyed.
      const auto& block =
          work.stream().keep(std::make_shared<scratch_block>(backend_t<policy_in_t<Given>>().scratch(sizeof(T))));
      total = static_cast<T*>(block.data());
      detail::reduce_range(detail::queued_on(work, policy).backend, first, last, init, op,
                           lifetime::constructing<T, true>{total});
    } else {
      total = &work.stream().keep(std::make_shared<T>(impel::reduce(policy, first, last, init, op)));
    }
    return {std::move(work), total};
  }
};

struct async_copy {
  template <class From, class To, class Input, class Output>
  [[nodiscard]] auto operator()(const From& given_from, const To& given_to, Input first, Input last,
                                Output result) const {
    constexpr bool from_gpu = is_gpu_policy_v<policy_in_t<From>>;
    constexpr bool to_gpu = is_gpu_policy_v<policy_in_t<To>>;
    auto& from = detail::policy_in(given_from);
    auto& to = detail::policy_in(given_to);
    auto& policy = std::get < to_gpu && !from_gpu ? 1 : 0 > (std::tie(from, to));
    auto work = detail::begin_work(policy, given_from, given_to);
    auto&& queued = detail::queued_on(work, policy);
    if constexpr (from_gpu == to_gpu) {
      impel::copy(queued, first, last, result);
    } else if constexpr (copies_bytes_v<Input, Output>) {
      detail::copy_bytes_in_order(detail::backend_for(queued), first, last - first, result);
    } else {
      work.wait();  // the host takes part in this copy
      detail::copy_between(from, to, first, last - first, result);
    }
    return work;
  }

  template <class Given, class Input, class Output>
  [[nodiscard]] auto operator()(const Given& given, Input first, Input last, Output result) const {
    return async_call<copy_algorithm>::on(given, first, last, result);
  }

  template <class Input, class Output>
  [[nodiscard]] auto operator()(Input first, Input last, Output result) const {
    if constexpr (const auto system = detail::system_for<Input, Output>(); is_mixed_v<system_for_t<Input, Output>>) {
      return (*this)(system.from, system.to, first, last, result);
    } else {
      return (*this)(system, first, last, result);
    }
  }
};

}  // namespace detail

namespace async {

inline constexpr detail::async_copy copy{};
inline constexpr detail::async_function<detail::for_each_algorithm> for_each{};
inline constexpr detail::async_function<detail::transform_algorithm> transform{};
inline constexpr detail::async_function<detail::reduce_algorithm> reduce{};
inline constexpr detail::async_function<detail::reduce_into_algorithm> reduce_into{};
inline constexpr detail::async_function<detail::inclusive_scan_algorithm> inclusive_scan{};
inline constexpr detail::async_function<detail::exclusive_scan_algorithm> exclusive_scan{};
inline constexpr detail::async_function<detail::sort_algorithm> sort{};
inline constexpr detail::async_function<detail::stable_sort_algorithm> stable_sort{};

}  // namespace async
IMPEL_NAMESPACE_END
