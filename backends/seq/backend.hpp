// The one-thread backend, which also runs inside kernels. It doubles as the contract that every backend keeps.
//
// A backend is a cheap value that lives for one call. Besides the primitives below it has the members of host_memory.
// Counts may be 0. Functors arrive wrapped (base/function.hpp) or as known operators, are callable when const, and are
// given lvalues. They see only real elements and combinations of adjacent ones. A primitive takes all its scratch
// before it writes anything. Here folds run left to right; the parallel backends follow base/tree_order.hpp.
#pragma once

#include "../base/known_operators.hpp"
#include "../base/segments.hpp"
#include "../base/tree_order.hpp"
#include "../base/views.hpp"
#include "host_memory.hpp"
#include "merge.hpp"
#include "sort/merge/merge_sort.hpp"
#include "sort/radix/radix_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Marks an operator that takes a total and an element as it is, which only a left fold can offer.
template <class Op>
struct takes_elements : Op {};

/// How a fold holds the element that it is about to combine with a T.
template <class T, class Source, class Op>
struct operand_of : type_identity<T> {};
template <class T, class Source, class Op>
struct operand_of<T, Source, takes_elements<Op>> : type_identity<element_t<Source>&&> {};

/// Where a fold starts. With no initial value, that is the first element, which must then convert to T.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class T, class Source>
IMPEL_INLINE T first_total(const maybe<T>& init, [[maybe_unused]] const Source& source) {
  if constexpr (std::is_constructible_v<T, element_t<Source>>) {
    if (!init) return T(source(0));
  }
  return *init;
}

struct backend : host_memory {
  /// Calls f(i) once for each i, in any order. The place for side effects.
  template <class F>
  IMPEL_HOST_DEVICE void for_each_index(index n, const F& f) const {
    for (index i = 0; i < n; ++i) f(i);
  }

  /// sink(i, source(i)) for each i. Loads may run ahead of stores, but element i may be overwritten in place.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Source, class Sink>
  IMPEL_HOST_DEVICE void map(index n, const Source& source, const Sink& sink) const {
    for (index i = 0; i < n; ++i) sink(i, source(i));
  }

  /// Delivers the fold of `init` and the elements, each converted to T. If `init` is empty, n must be positive.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Source, class T, class Op, class Destination>
  IMPEL_HOST_DEVICE auto reduce(index n, const Source& source, const maybe<T>& init, const Op& op,
                                const Destination& destination) const {
    T total = seq::first_total(init, source);
    for (index i = init ? 0 : 1; i < n; ++i) {
      typename operand_of<T, Source, Op>::type item = source(i);
      total = op(total, item);
    }
    return detail::deliver(destination, static_cast<T&&>(total));
  }

  /// Delivers the lowest i where matches(i) is true, or n. Elements after it may or may not be tested.
  template <class Matches, class Destination>
  IMPEL_HOST_DEVICE auto find_first(index n, const Matches& matches, const Destination& destination) const {
    index i = 0;
    while (i < n && !matches(i)) ++i;
    return detail::deliver(destination, i);
  }

  /// sink(i, finish(op, prefix, item)) with the exclusive prefix of each item, or sink(0, item) if `init` is empty.
  /// The source may be read twice. The sink may overwrite element i in place, if no other source(j) reads it.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Source, class T, class Op, class Finish, class Sink>
  IMPEL_HOST_DEVICE void scan(index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
                              const Sink& sink) const {
    if (n == 0) return;
    T prefix = seq::first_total(init, source);
    if (!init) sink(0, prefix);
    for (index i = init ? 0 : 1; i < n; ++i) {
      typename operand_of<T, Source, Op>::type item = source(i);
      if constexpr (std::is_same_v<Finish, inclusive>) {
        prefix = op(prefix, item);
        sink(i, prefix);
      } else {
        sink(i, finish(op, prefix, item));
        prefix = op(prefix, item);
      }
    }
  }

  /// Stable. Tests keep(i, item) once for each element; packs the kept into one sink and the rest into the other, which
  /// may be `discard`; delivers the number kept. In place, `keep` may read elements i and i - 1 and no others, and only
  /// one sink aliases the source.
  template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected, class Destination>
  IMPEL_HOST_DEVICE auto select(index n, const Source& source, const Keep& keep, const Kept& kept,
                                const Rejected& rejected, const Destination& destination) const {
    index count = 0;
    for (index i = 0; i < n; ++i) {
      auto&& item = source(i);
      if (keep(i, item)) {
        kept(count++, item);
      } else {
        rejected(i - count, item);
      }
    }
    return detail::deliver(destination, count);
  }

  /// For each run of adjacent equal keys, writes its first key and the fold of its values, each converted to T.
  /// Delivers the number of runs. Any grouping is allowed that is the same on every run and thread count.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink, class Destination>
  IMPEL_HOST_DEVICE auto reduce_runs(index n, const Keys& keys, const Values& values, const Equal& equal, const Op& op,
                                     const KeySink& key_sink, const ValueSink& value_sink,
                                     const Destination& destination) const {
    const segment_heads<Keys, Equal> is_head{keys, equal};
    index runs = 0;
    for (index i = 0; i < n; ++runs) {
      const index head = i;
      T total = values(i);
      for (++i; i < n && !is_head(i); ++i) {
        T item = values(i);
        total = op(total, item);
      }
      key_sink(runs, keys(head));
      value_sink(runs, total);
    }
    return detail::deliver(destination, runs);
  }

  /// Stable merge. `origins`, which may be `discard`, learns where each output came from: i for a(i), a_count + j for
  /// b(j).
  template <class A, class B, class Compare, class Sink, class Origins>
  IMPEL_HOST_DEVICE void merge(index a_count, const A& a, index b_count, const B& b, const Compare& before,
                               const Sink& sink, const Origins& origins) const {
    seq::merge_between({0, 0}, {a_count, b_count}, a_count, a, b, before, sink, origins);
  }

  /// The set operation that `Rule` (base/merge_path.hpp) describes, on multisets, as in std::. Delivers the output's
  /// length.
  template <class Rule, class A, class B, class Compare, class Sink, class Origins, class Destination>
  IMPEL_HOST_DEVICE auto merge_select(index a_count, const A& a, index b_count, const B& b, const Compare& before,
                                      const Sink& sink, const Origins& origins, const Destination& destination) const {
    return detail::deliver(destination, seq::merge_select_between<Rule>({0, 0}, {a_count, b_count}, a_count, 0, a, b,
                                                                        before, sink, origins));
  }

  /// Stable sort of columns (base/columns.hpp) by encoded key (base/key_encoding.hpp). `values` may be `discard`.
  /// Host code only, as is merge_sort: inside a kernel there is no scratch, and the frontend calls sort_in_place.
  template <class Keys, class Values, class Encoder>
  void radix_sort(index n, const Keys& keys, const Values& values, const Encoder& encode) const {
    seq::radix_sort(*this, n, keys, values, encode);
  }

  /// Stable sort of columns by any comparator. One that is no strict weak order still leaves a permutation.
  template <class Keys, class Values, class Compare>
  void merge_sort(index n, const Keys& keys, const Values& values, const Compare& before) const {
    seq::merge_sort(*this, n, keys, values, before);
  }
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
