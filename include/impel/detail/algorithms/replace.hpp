// Implements <impel/replace.hpp>.
#pragma once

#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T, class Test, class Source, class Sink>
struct store_replaced {
  T replacement;
  Test test;
  Source source;
  Sink sink;

  IMPEL_INLINE void operator()(index i) const { test(i) ? sink(i, replacement) : sink(i, source(i)); }
};

/// Maps the result of a test and an element to the element or its replacement.
template <class T>
struct replaced_if {
  T replacement;

  IMPEL_INLINE T operator()(bool holds, const T& element) const { return holds ? T(replacement) : element; }
};

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class T, class Test, class Source, class Sink>
IMPEL_HOST_DEVICE void map_replacing(const Backend& backend, index n, const T& replacement, const Test& test,
                                     const Source& source, const Sink& sink) {
  IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<Backend>, transfer<Source, Sink>);
  IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<Backend>, store<Sink, const T&>);
  // A map loads vectors, and needs no branch. It reads the elements that it replaces too, so they must be in an array.
  if constexpr (is_stored_as_v<T, Source> && assigns_bytes_v<T> && std::is_same_v<Sink, span<T>>) {
    primitives::map(backend, n, detail::map_over(replaced_if<T>{replacement}, test, source), sink);
  } else {
    primitives::for_each_index(backend, n, store_replaced<T, Test, Source, Sink>{replacement, test, source, sink});
  }
}

namespace generic {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Policy, class Iterator, class Stencil, class Predicate, class T>
IMPEL_HOST_DEVICE void replace_if(execution_policy<Policy>& policy, Iterator first, Iterator last, Stencil stencil,
                                  Predicate predicate, const T& new_value) {
  const auto backend = detail::backend_for(policy);
  detail::map_where(backend, last - first, detail::applied<bool>(backend, predicate, stencil), repeated<T>{new_value},
                    detail::lower(backend, first));
}

template <class Policy, class Iterator, class Predicate, class T>
IMPEL_HOST_DEVICE void replace_if(execution_policy<Policy>& policy, Iterator first, Iterator last, Predicate predicate,
                                  const T& new_value) {
  generic::replace_if(policy, first, last, first, predicate, new_value);
}

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Policy, class Iterator, class T>
IMPEL_HOST_DEVICE void replace(execution_policy<Policy>& policy, Iterator first, Iterator last, const T& old_value,
                               const T& new_value) {
  generic::replace_if(policy, first, last, first, equals_value<T>{old_value}, new_value);
}

template <class Policy, class Input, class Stencil, class Output, class Predicate, class T>
IMPEL_HOST_DEVICE Output replace_copy_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                         Output result, Predicate predicate, const T& new_value) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  detail::map_replacing(backend, n, new_value, detail::applied<bool>(backend, predicate, stencil),
                        detail::lower(backend, first), detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input, class Output, class Predicate, class T>
IMPEL_HOST_DEVICE Output replace_copy_if(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                         Predicate predicate, const T& new_value) {
  return generic::replace_copy_if(policy, first, last, first, result, predicate, new_value);
}

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Policy, class Input, class Output, class T>
IMPEL_HOST_DEVICE Output replace_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                      const T& old_value, const T& new_value) {
  return generic::replace_copy_if(policy, first, last, first, result, equals_value<T>{old_value}, new_value);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(replace)
IMPEL_DETAIL_ALGORITHM(replace_if)
IMPEL_DETAIL_ALGORITHM(replace_copy)
IMPEL_DETAIL_ALGORITHM(replace_copy_if)
IMPEL_NAMESPACE_END
