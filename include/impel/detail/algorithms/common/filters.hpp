// The tests that copy_if, remove, partition and unique hand to a backend's `select`, and the call itself.
#pragma once

#include "../../primitives/select.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Keeps an element for what it is, so that it is loaded once.
template <class Predicate>
struct by_element {
  Predicate holds;

  template <class T>
  IMPEL_INLINE bool operator()(index /*i*/, T&& element) const {
    return holds(element);
  }
};

/// Keeps an element for where it is.
template <class Test>
struct by_position {
  Test holds;

  template <class T>
  IMPEL_INLINE bool operator()(index i, T&& /*element*/) const {
    return holds(i);
  }
};

template <class Predicate>
IMPEL_INLINE by_element<Predicate> if_element(const Predicate& holds) {
  return {holds};
}

template <class Test>
IMPEL_INLINE by_position<Test> if_position(const Test& holds) {
  return {holds};
}

/// Packs the elements that `keep` accepts at `result`, and returns the end of them.
template <aliasing Aliasing, class Backend, class Input, class Keep, class Output>
IMPEL_HOST_DEVICE Output filter(const Backend& backend, const Input& first, const Input& last, const Keep& keep,
                                const Output& result) {
  return result + primitives::select<Aliasing>(backend, last - first, detail::lower(backend, first), keep,
                                               detail::lower(backend, result), discard{}, to_caller{});
}

}  // namespace detail
IMPEL_NAMESPACE_END
