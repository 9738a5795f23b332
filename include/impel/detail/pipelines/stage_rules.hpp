// The small functors from which lower_stages.hpp builds the views out of the stages of a fused pass.
#pragma once

#include "../../tuple.hpp"
#include "plan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// ---- take, drop and stride filter on the numbers that enumerate gives.

template <class T>
struct numbered_element {
  index number;
  T element;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE numbered_element(index rank, const T& value) : number(rank), element(value) {}
};

struct without_number {
  template <class T>
  IMPEL_INLINE const T& operator()(const numbered_element<T>& item) const {
    return item.element;
  }
};

/// `Count` is a source whose first element is a second limit.
template <class Count>
struct number_below {
  index limit;
  Count count;

  template <class T>
  IMPEL_INLINE bool operator()(const numbered_element<T>& item) const {
    return item.number < limit && item.number < static_cast<index>(count(0));
  }
};

struct number_from {
  index first;

  template <class T>
  IMPEL_INLINE bool operator()(const numbered_element<T>& item) const {
    return item.number >= first;
  }
};

struct number_multiple_of {
  index step;

  template <class T>
  IMPEL_INLINE bool operator()(const numbered_element<T>& item) const {
    return item.number % step == 0;
  }
};

// ---- unique and adjacent are rules for a neighbour_stage.

template <class Equal>
struct unless_repeated {
  Equal equal;

  template <class T, class Produce>
  IMPEL_INLINE void operator()(const maybe<T>& previous, const T& x, Produce& produce) const {
    produce(!previous || !equal(*previous, x), x);
  }
};

template <class T>
struct window_of_one {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE tuple<T> operator()(const T& x) const { return tuple<T>(x); }
};

/// Joins two overlapping windows into one that is one element longer.
template <class Longer, class Positions>
struct join_windows;
template <class Longer, std::size_t... Positions>
struct join_windows<Longer, std::index_sequence<Positions...>> {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Window, class Produce>
  IMPEL_INLINE void operator()(const maybe<Window>& previous, const Window& window, Produce& produce) const {
    if (!previous) return;
    produce(true, Longer(impel::get<Positions>(*previous)..., impel::get<sizeof...(Positions) - 1>(window)));
  }
};

// ---- A runs_stage may give any key of a run. Where equal keys can differ, the first one travels with the total.

template <class Key, class T>
struct keyed_total {
  Key key;
  T total;
};

template <class Key, class T>
struct key_in_value {
  using result = tuple<Key, keyed_total<Key, T>>;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Pair>
  IMPEL_INLINE result operator()(const Pair& item) const {
    const auto& fields = referred_element<Pair>{}(item);
    const Key& key = held_key(item);
    return result(key, keyed_total<Key, T>{key, impel::get<1>(fields)});
  }

  template <class Pair>
  static IMPEL_INLINE const Key& held_key(const Pair& item) {
    return impel::get<0>(item);
  }
  template <class Pair>
  static IMPEL_INLINE Key held_key(const address<Pair>& item) {
    return {__builtin_addressof(impel::get<0>(*item.pointer))};
  }
};

template <class Op>
struct keeping_first_key {
  Op op;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Key, class T>
  IMPEL_INLINE keyed_total<Key, T> operator()(const keyed_total<Key, T>& left, const keyed_total<Key, T>& right) const {
    return {left.key, op(left.total, right.total)};
  }
};

struct key_from_value {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Key, class T>
  IMPEL_INLINE tuple<Key, T> operator()(const tuple<Key, keyed_total<Key, T>>& run) const {
    return tuple<Key, T>(impel::get<1>(run).key, impel::get<1>(run).total);
  }
};

// ---- The first pass of an expansion.

template <class T, class Count>
struct with_output_count {
  Count count;
  error_flag is_negative;

  IMPEL_INLINE expanded_segment<T> operator()(const T& x) const {
    const index outputs = count(x);
    if (outputs < 0) is_negative.set();
    return {outputs, x};
  }
};

/// A sink that constructs its elements, which need not be assignable.
template <class T>
struct uninitialized {
  T* data;

  IMPEL_INLINE void operator()(index i, const T& value) const { ::new (static_cast<void*>(data + i)) T(value); }
};

struct has_outputs {
  template <class T>
  IMPEL_INLINE bool operator()(const expanded_segment<T>& segment) const {
    return segment.start > 0;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
