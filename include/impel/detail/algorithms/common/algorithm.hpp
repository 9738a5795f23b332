// What every algorithm header needs: dispatch, lowering, and the steps that many algorithms share.
#pragma once

#include <type_traits>

#include "../../dispatch/dispatch.hpp"

#include "../../../compat/libcudacxx_lowering.hpp"
#include "../../../functional.hpp"
#include "../../../iterator/iterator_traits.hpp"
#include "../../../pair.hpp"
#include "../../primitives/for_each.hpp"
#include "../../primitives/map.hpp"
#include "../../primitives/views.hpp"
#include "../../views/composed_views.hpp"
#include "../../views/lower.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Converts the count of an `_n` algorithm to an index. A negative count means an empty range.
template <class Size>
IMPEL_INLINE index length_of(Size n) {
  return detail::max<index>(static_cast<index>(n), 0);
}

/// Returns a source whose element i is f(iterators[i]...), converted to `Result`.
template <class Result, class Backend, class F, class... Iterators>
IMPEL_INLINE auto applied(const Backend& backend, const F& f, const Iterators&... iterators) {
  return detail::map_over(detail::wrap<Result>(backend, f), detail::lower(backend, iterators)...);
}

/// Like `applied`, for callers that read each position once, so that `f` may move from a move iterator's elements.
template <class Result, class Backend, class F, class... Iterators>
IMPEL_INLINE auto applied_once(const Backend& backend, const F& f, const Iterators&... iterators) {
  return detail::map_over(detail::wrap<Result>(backend, f),
                          detail::as_given_by<Iterators>(detail::lower(backend, iterators))...);
}

/// Negates a predicate. Unlike not_fn, it takes a functor that has already been wrapped for a backend.
template <class Predicate>
struct negated {
  Predicate holds;

  template <class... Args>
  IMPEL_INLINE bool operator()(Args&&... args) const {
    return !holds(static_cast<Args&&>(args)...);
  }
};

template <class Backend, class Predicate>
IMPEL_INLINE negated<function_for<Backend, bool, Predicate>> wrap_negated(const Backend& backend,
                                                                          const Predicate& predicate) {
  return {detail::wrap<bool>(backend, predicate)};
}

/// Returns a source whose element i is !predicate(iterators[i]...).
template <class Backend, class Predicate, class... Iterators>
IMPEL_INLINE auto applied_negated(const Backend& backend, const Predicate& predicate, const Iterators&... iterators) {
  return detail::map_over(detail::wrap_negated(backend, predicate), detail::lower(backend, iterators)...);
}

/// Returns a result that is known without reading the elements, or stores it if the backend stores results.
template <class Backend, class T>
IMPEL_HOST_DEVICE T trivial_result([[maybe_unused]] const Backend& backend, const T& result) {
  if constexpr (stores_result_v<Backend>) primitives::map(backend, 1, repeated<T>{result}, backend.result_sink);
  return result;
}

/// The default predicate of a stencil.
struct is_true {
  template <class T>
  IMPEL_INLINE bool operator()(const T& flag) const {
    return static_cast<bool>(flag);
  }
};

template <class T>
struct device_check::inner_calls<is_true, T> : conversion<bool, const T&> {};

template <class T>
struct equals_value {
  T value;

  template <class Element>
  IMPEL_INLINE bool operator()(Element&& element) const {
    return equal_to<>{}(element, value);
  }
};

template <class T, class Element>
struct device_check::inner_calls<equals_value<T>, Element> : functor<equal_to<>, Element&, const T&> {};

/// Like `map`, but neither reads nor writes where test(i) is false.
template <class Backend, class Test, class Source, class Sink>
IMPEL_HOST_DEVICE void map_where(const Backend& backend, index n, const Test& test, const Source& source,
                                 const Sink& sink) {
  IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<Backend>, transfer<Source, Sink>);
  if constexpr (Backend::is_gpu && !has_own_primitives_v<Backend>) {
    // A map loads a thread's stencil elements together, before any store.
    primitives::map(backend, n, test, store_if<Source, Sink>{source, sink});
  } else {
    primitives::for_each_index(backend, n, conditional_store<Test, Source, Sink>{test, source, sink});
  }
}

template <class F, class... Args>
struct call_result {
  using type = std::decay_t<call_t<F, Args...>>;
};

/// The result type of f(args...), or `Fallback` if F is a device-only lambda, whose result host code cannot deduce.
template <class Fallback, class F, class... Args>
using result_or_t =
    typename std::conditional_t<has_visible_result_v<F>, call_result<F, Args...>, type_identity<Fallback>>::type;

}  // namespace detail
IMPEL_NAMESPACE_END
