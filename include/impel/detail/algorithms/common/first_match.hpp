// The searches for a first match that several algorithms share.
#pragma once

#include "../../primitives/find.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The first position of a range where test(i) holds, or its length.
template <class Backend, class Input, class Test>
IMPEL_HOST_DEVICE index position_where(const Backend& backend, const Input& first, const Input& last,
                                       const Test& test) {
  return primitives::find_first(backend, last - first, test, to_caller{});
}
/// The overload for single-pass input, which is read no further than the match.
template <class Backend, class Input, class Test>
index position_where(const Backend& /*backend*/, const recording_iterator<Input>& first,
                     const recording_iterator<Input>& last, const Test& test) {
  index i = 0;
  while ((first + i).base() != last.base() && !test(i)) ++i;
  return i;
}

/// Maps a search's result to whether it found nothing. With `ended` false, maps it to whether it found a match.
struct ended_at {
  index n;
  bool ended = true;

  IMPEL_INLINE bool operator()(index position) const { return (position == n) == ended; }
};

template <class Backend, class Test>
IMPEL_HOST_DEVICE bool holds_for_none(const Backend& backend, index n, const Test& test) {
  return primitives::find_first_then(backend, n, test, ended_at{n});
}

}  // namespace detail
IMPEL_NAMESPACE_END
