// A call's one result. It goes to the caller, unless impel::into (into.hpp) has diverted it to a sink.
#pragma once

#include "../../../../backends/base/merge_path.hpp"
#include "../../../../backends/base/views.hpp"
#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A length that only the device knows (into.hpp).
template <class Iterator>
struct stored_count_t {
  Iterator count;
  std::ptrdiff_t bound;
};

template <class Backend>
using diverted_t = decltype(Backend::diverted);
template <class Backend>
inline constexpr bool diverts_v = is_detected_v<diverted_t, Backend>;

// In these three, `finish` makes the result from what a primitive found. A diverted call returns a blank.

template <class Backend, class Test, class Finish>
IMPEL_HOST_DEVICE auto finish_search(const Backend& backend, index n, const Test& test, const Finish& finish) {
  if constexpr (diverts_v<Backend>) {
    backend.find_first(n, test, premapped<Finish, diverted_t<Backend>>{finish, backend.diverted});
    return decltype(finish(n)){};
  } else {
    return finish(backend.find_first(n, test, to_caller{}));
  }
}

/// For at least one element, and no initial value.
template <class T, class Backend, class Source, class Op, class Finish>
IMPEL_HOST_DEVICE auto finish_fold(const Backend& backend, index n, const Source& source, const Op& op,
                                   const Finish& finish) {
  if constexpr (diverts_v<Backend>) {
    backend.reduce(n, source, maybe<T>(), op, premapped<Finish, diverted_t<Backend>>{finish, backend.diverted});
    return decltype(finish(std::declval<T>())){};
  } else {
    return finish(backend.reduce(n, source, maybe<T>(), op, to_caller{}));
  }
}

/// A result that needs no look at the elements.
template <class Backend, class T>
IMPEL_HOST_DEVICE T trivial_result([[maybe_unused]] const Backend& backend, const T& result) {
  if constexpr (diverts_v<Backend>) backend.map(1, repeated<T>{result}, backend.diverted);
  return result;
}

struct unchanged {
  template <class T>
  IMPEL_INLINE T operator()(const T& found) const {
    return found;
  }
};

/// Whether a search ran to the end, or with `ended` false, whether it did not.
struct ended_at {
  index n;
  bool ended = true;

  IMPEL_INLINE bool operator()(index position) const { return (position == n) == ended; }
};

/// The source that says whether i is below a stored count.
template <class Count>
struct below_count {
  Count count;

  IMPEL_INLINE bool operator()(index i) const { return i < static_cast<index>(count(0)); }
};

}  // namespace detail
IMPEL_NAMESPACE_END
