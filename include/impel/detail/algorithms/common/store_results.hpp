// Stores what a user's functor returns, for transform, tabulate and generate.
#pragma once

#include "../../views/may_point.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// In place of a test, this selects every position.
struct everywhere {};

template <class F, class... Args>
using referred_result_t =
    std::enable_if_t<std::is_lvalue_reference_v<call_t<F, Args...>>, remove_cvref_t<call_t<F, Args...>>>;

template <class Sink>
using pointing_value_t = std::enable_if_t<may_point_v<typename Sink::value_type>, typename Sink::value_type>;

/// Whether to pass a reference that F returns to the sink without a copy: if the output may point into it, or on the
/// host if it is of a class type.
template <class Backend, class Sink, class F, class... Args>
IMPEL_HOST_DEVICE constexpr bool stores_reference() {
  constexpr bool is_on_host = !device_check::applies_to_v<Backend>;
  constexpr bool may_point = is_detected_v<pointing_value_t, Sink>;
  if constexpr (!has_visible_result_v<F> || !(is_on_host || may_point)) {
    return false;
  } else if constexpr (!is_detected_v<referred_result_t, F, Args...>) {
    return false;
  } else if constexpr (is_on_host) {
    return may_point || std::is_class_v<referred_result_t<F, Args...>>;
  } else {
    return may_keep_source_v<pointing_value_t<Sink>, referred_result_t<F, Args...>>;
  }
}

/// Whether F, in a call on the host, takes computed elements only as lvalues, as a parameter `auto&` does.
template <class Backend, class F, class... Args>
IMPEL_HOST_DEVICE constexpr bool needs_lvalues() {
  if constexpr (device_check::applies_to_v<Backend> || is_device_lambda_v<F>) {
    return false;
  } else if constexpr (is_detected_v<call_t, F, Args...>) {
    return false;
  } else {
    return is_detected_v<call_t, F, Args&...>;
  }
}

template <class F>
struct on_lvalues {
  F f;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class... Args>
  IMPEL_INLINE auto operator()(Args&&... args) {
    return f(args...);
  }
};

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

template <class F, class Sink, class Position, class... Args>
struct device_check::inner_calls<call_and_store<F, Sink>, Position, Args...>
    : all<functor<F, Args...>, store<Sink, call_t<F, Args...>>> {};

template <class Backend, class Source, class Sink>
IMPEL_HOST_DEVICE void map_where(const Backend& backend, index n, everywhere /*test*/, const Source& source,
                                 const Sink& sink) {
  primitives::map(backend, n, source, sink);
}

/// Performs sink(i, f(sources(i)...)) for each i where test(i) holds.
template <class Backend, class Test, class F, class Sink, class... Sources>
IMPEL_HOST_DEVICE void store_results(const Backend& backend, index n, const Test& test, const F& f, const Sink& sink,
                                     const Sources&... sources) {
  if constexpr (detail::needs_lvalues<Backend, F, element_t<Sources>...>()) {
    detail::store_results(backend, n, test, on_lvalues<F>{f}, sink, sources...);
  } else if constexpr (detail::stores_reference<Backend, Sink, F, element_t<Sources>...>()) {
    const auto store = detail::wrap<bool>(backend, call_and_store<F, Sink>{f, sink});
    detail::map_where(backend, n, test, detail::map_over(store, indices{}, sources...), discard{});
  } else {
    detail::map_where(backend, n, test, detail::map_over(detail::wrap<deduced>(backend, f), sources...), sink);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
