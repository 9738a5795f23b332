// Implements <impel/copy.hpp>.
#pragma once

#include "common/assigning.hpp"
#include "common/copy_between.hpp"
#include "common/filters.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Input, class Output>
inline constexpr bool copies_bytes_v =
    is_contiguous_iterator_v<Input> && is_contiguous_iterator_v<Output> &&
    std::is_same_v<iterator_value_t<Input>, iterator_value_t<Output>> && is_bytewise_v<iterator_value_t<Output>>;

/// Copies with the GPU runtime's memcpy, in stream order. Either range may be in host memory.
template <class Backend, class Input, class Output>
IMPEL_HOST_DEVICE void copy_bytes_in_order(const Backend& backend, const Input& first, index n, const Output& result) {
  if constexpr (is_checking_v<Backend>)
    backend.check_copy(n, detail::lower(backend, first), detail::lower(backend, result));
  backend.copy_bytes_in_order(detail::lower(backend, result).data, detail::lower(backend, first).data,
                              static_cast<std::size_t>(n) * sizeof(iterator_value_t<Output>));
}

template <class From, class To, class Input, class Output>
IMPEL_HOST_DEVICE void copy_range(cross_system<From, To>& systems, Input first, index n, Output result) {
  if constexpr (is_checked && !IMPEL_DETAIL_DEVICE_PASS && is_contiguous_iterator_v<Input> &&
                is_contiguous_iterator_v<Output>) {
    const auto backend = detail::backend_for(systems.from);
    backend.check_copy(n, detail::lower(backend, first), detail::lower(backend, result));
  }
  detail::copy_between(systems.from, systems.to, first, n, result);
}

/// Whether a call with no policy copies bytes between a serial host and a parallel CPU system. Their common system is
/// the serial one, but the other's threads can do the copy.
template <class Policy, class Input, class Output>
inline constexpr bool copies_between_cpu_systems_v =
    copies_bytes_v<Input, Output> && std::is_same_v<Policy, system_for_t<Input, Output>> &&
    is_serial_policy_v<Policy> && is_host_range_v<Input> && is_host_range_v<Output> &&
    !std::is_same_v<backend_t<system_for_t<Input>>, backend_t<system_for_t<Output>>>;

template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE void copy_range(execution_policy<Policy>& policy, Input first, index n, Output result) {
  [[maybe_unused]] const auto backend = detail::backend_for(policy);
  if constexpr (copies_between_cpu_systems_v<Policy, Input, Output>) {
    cross_system<system_for_t<Input>, system_for_t<Output>> systems;
    detail::copy_range(systems, first, n, result);
  } else if constexpr (is_gpu_policy_v<Policy> && is_mixed_v<system_for_t<Input, Output>> &&
                       copies_bytes_v<Input, Output>) {
    detail::copy_bytes_in_order(backend, first, n, result);  // one side may really be on the host
  } else {
    if constexpr (is_gpu_policy_v<Policy> && copies_bytes_v<Input, Output>) {
      // A kernel may be unable to access another device's memory.
      if (gpu::has_several_devices<vendor_t<Policy>>()) return detail::copy_bytes_in_order(backend, first, n, result);
    }
    detail::copy_view(backend, n, detail::read_once<Input>(detail::lower(backend, first)),
                      detail::lower(backend, result));
  }
}

namespace generic {

template <class Policy, class Input, class Size, class Output>
IMPEL_HOST_DEVICE Output copy_n(execution_policy<Policy>& policy, Input first, Size count, Output result) {
  const index n = detail::length_of(count);
  detail::copy_range(detail::derived_cast(policy), first, n, result);
  return result + n;
}

template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE Output copy(execution_policy<Policy>& policy, Input first, Input last, Output result) {
  return generic::copy_n(policy, first, last - first, result);
}

template <class Policy, class Input, class Output, class Predicate>
IMPEL_HOST_DEVICE Output copy_if(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                 Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::none>(backend, first, last,
                                        detail::if_element(detail::wrap<bool>(backend, predicate)), result);
}

template <class Policy, class Input, class Stencil, class Output, class Predicate>
IMPEL_HOST_DEVICE Output copy_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                 Output result, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::none>(
      backend, first, last, detail::if_position(detail::applied<bool>(backend, predicate, stencil)), result);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(copy)
IMPEL_DETAIL_ALGORITHM(copy_n)
IMPEL_DETAIL_ALGORITHM(copy_if)
IMPEL_NAMESPACE_END
