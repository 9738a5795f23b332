// The backend on which an algorithm runs its primitives.
#pragma once

#include "../primitives/backend.hpp"
#include "policy.hpp"
#if IMPEL_DETAIL_CHECKED
#include "../checked/backend.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace checked {
template <class Base>
struct backend;
}  // namespace checked

template <class Policy>
using make_backend_t = decltype(std::declval<Policy&>().make_backend());

/// A team and impel::into make their own backends. A checked build wraps every other.
template <class Policy>
IMPEL_HOST_DEVICE auto backend_for(execution_policy<Policy>& policy) {
  if constexpr (is_detected_v<make_backend_t, Policy>) {
    return detail::derived_cast(policy).make_backend();
  } else if constexpr (is_checked && !(IMPEL_DETAIL_DEVICE_PASS && is_serial_policy_v<Policy>)) {
    return checked::backend<backend_t<Policy>>{detail::backend_of(detail::derived_cast(policy))};
  } else {
    return detail::backend_of(detail::derived_cast(policy));
  }
}

/// Throws if the stream is being captured. An algorithm that will wait for a result calls this before it queues work.
template <class Backend>
IMPEL_HOST_DEVICE void expect_to_wait([[maybe_unused]] const Backend& backend) {
  if constexpr (Backend::is_gpu && !stores_result_v<Backend>)
    gpu::refuse_under_capture<typename Backend::vendor>(backend.stream);
}

}  // namespace detail
IMPEL_NAMESPACE_END
