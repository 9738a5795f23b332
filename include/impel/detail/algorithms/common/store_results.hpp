// Stores what a user's functor returns, for transform, tabulate and generate.
#pragma once

#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// In place of a test, this selects every position.
struct everywhere {};

template <class F, class... Args>
using class_reference_t = std::enable_if_t<std::is_lvalue_reference_v<call_t<F, Args...>> &&
                                           std::is_class_v<std::remove_reference_t<call_t<F, Args...>>>>;

/// Whether F returns a reference to an object of a class, in a call on the host.
template <class Backend, class F, class... Args>
IMPEL_HOST_DEVICE constexpr bool refers_on_host() {
  if constexpr (device_check::applies_to_v<Backend> || !has_visible_result_v<F>) {
    return false;
  } else {
    return is_detected_v<class_reference_t, F, Args...>;
  }
}

/// Calls f and stores its result in one expression. A wrapper would copy a result that is a reference, and an output
/// such as a string_view would then refer to that copy.
template <class F, class Sink>
struct call_and_store {
  F f;
  Sink sink;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class... Args>
  IMPEL_INLINE bool operator()(index i, Args&&... args) {
    sink(i, f(static_cast<Args&&>(args)...));
    return true;
  }
};

template <class Backend, class Source, class Sink>
IMPEL_HOST_DEVICE void map_where(const Backend& backend, index n, everywhere /*test*/, const Source& source,
                                 const Sink& sink) {
  primitives::map(backend, n, source, sink);
}

/// Performs sink(i, f(sources(i)...)) for each i where test(i) holds.
template <class Backend, class Test, class F, class Sink, class... Sources>
IMPEL_HOST_DEVICE void store_results(const Backend& backend, index n, const Test& test, const F& f, const Sink& sink,
                                     const Sources&... sources) {
  if constexpr (detail::refers_on_host<Backend, F, element_t<Sources>...>()) {
    const auto store = detail::wrap<bool>(backend, call_and_store<F, Sink>{f, sink});
    detail::map_where(backend, n, test, detail::map_over(store, indices{}, sources...), discard{});
  } else {
    detail::map_where(backend, n, test, detail::map_over(detail::wrap<deduced>(backend, f), sources...), sink);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
