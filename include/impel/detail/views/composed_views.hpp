// The small views that algorithms compose from others.
#pragma once

#include "../primitives/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Maps a position of any arithmetic type to the element there.
template <class Source>
struct element_of {
  Source source;

  template <class Position>
  IMPEL_INLINE decltype(auto) operator()(const Position& position) const {
    return source(static_cast<index>(position));
  }
};

/// Returns a source whose element i is source(positions(i)).
template <class Source, class Positions>
IMPEL_INLINE mapped<element_of<Source>, Positions> gathered(const Source& source, const Positions& positions) {
  return detail::map_over(element_of<Source>{source}, positions);
}

/// A source whose element i is last - i.
struct countdown {
  index last;

  IMPEL_INLINE index operator()(index i) const { return last - i; }
};

template <class Sink, class Positions>
IMPEL_INLINE scattered<Sink, Positions> scattered_over(const Sink& sink, const Positions& positions) {
  return {sink, positions};
}

/// Returns `view` from `offset` on. Columns keep their type, so that a sort can still work on them in place.
template <class View>
IMPEL_INLINE auto from(index offset, const View& view) {
  if constexpr (is_columns_v<View>) {
    return detail::with_pointers(view, [&](auto*& column) { column += offset; });
  } else {
    return shifted<View>{view, offset};
  }
}

template <class Test, class Source, class Sink>
struct conditional_store {
  Test test;
  Source source;
  Sink sink;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE void operator()(index i) const {
    if (test(i)) sink(i, source(i));
  }
};

/// conditional_store as a sink, which is given the results of the test.
template <class Source, class Sink>
struct store_if {
  Source source;
  Sink sink;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE void operator()(index i, bool holds) const {
    if (holds) sink(i, source(i));
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
