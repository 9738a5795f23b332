// Sources and sinks, together called views, are the form in which a backend sees a range.
//
// A source is callable as source(i) and gives element i, by reference if it is stored. A sink is callable as
// sink(i, value). Both are cheap to copy and callable when const. The views here expose their structure, which lets
// backends find the memory behind them; any other callable works too.
#pragma once

#include <type_traits>
#include <utility>

#include "device_check.hpp"
#include "integers.hpp"
#include "storage.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Source, class = void>
struct value_of {
  using type = std::decay_t<element_t<Source>>;
};
template <class Source>
struct value_of<Source, std::void_t<typename Source::value_type>> {
  using type = typename Source::value_type;
};
/// The type that holds a copy of an element. A source that gives proxies names it in a member `value_type`.
template <class Source>
using value_t = typename value_of<Source>::type;

template <class T>
inline constexpr bool is_std_pair_v = false;
template <class First, class Second>
inline constexpr bool is_std_pair_v<std::pair<First, Second>> = true;

/// Contiguous elements.
template <class T>
struct span {
  using value_type = std::remove_cv_t<T>;
  T* data;

  IMPEL_INLINE T& operator()(index i) const { return data[i]; }
  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    // A const element is accepted if it is assignable, as a proxy is.
    static_assert(std::disjunction_v<std::negation<std::is_const<T>>, std::is_assignable<T&, U>>,
                  "impel: this call writes to a range that is const");
    if constexpr (is_std_pair_v<T> && std::is_same_v<std::decay_t<U>, T> && is_bytewise_v<T>) {
      data[i].first = value.first;  // the pair's own assignment is a host function
      data[i].second = value.second;
    } else {
      data[i] = static_cast<U&&>(value);
    }
  }
};
template <class First, class Second, class Value>
struct device_check::store<span<std::pair<First, Second>>, Value>
    : std::conditional_t<std::is_same_v<std::decay_t<Value>, std::pair<First, Second>>,
                         all<operation<assign, First&, const First&>, operation<assign, Second&, const Second&>>,
                         operation<assign, std::pair<First, Second>&, Value>> {};

/// Whether a source is an array of T.
template <class T, class Source>
inline constexpr bool is_stored_as_v = std::is_same_v<Source, span<T>> || std::is_same_v<Source, span<const T>>;

/// Whether a source computes consecutive elements faster together than one by one. Then read_run(first, last, sink)
/// calls sink(i - first, source(i)) for each i in order, and the loops of a CPU use that.
template <class Source, class = void>
inline constexpr bool has_runs_v = false;
template <class Source>
inline constexpr bool has_runs_v<Source, std::enable_if_t<Source::has_runs>> = true;

/// A source whose element i is i.
struct indices {
  IMPEL_INLINE index operator()(index i) const { return i; }
};

/// A source that returns the same value at every index.
template <class T>
struct repeated {
  using value_type = T;
  T value;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE T operator()(index /*i*/) const { return value; }
};

/// A sink that ignores what it is given. It also stands for an output, or a column of values, that a call does not
/// have.
struct discard {
  template <class U>
  IMPEL_INLINE void operator()(index /*i*/, U&& /*value*/) const {}
};
template <class View>
inline constexpr bool is_discard_v = std::is_same_v<View, discard>;

/// `view` from position `offset` on.
template <class View>
struct shifted {
  View view;
  index offset;

  template <class... Value>
  IMPEL_INLINE decltype(auto) operator()(index i, Value&&... value) const {
    return view(offset + i, static_cast<Value&&>(value)...);
  }
};
template <class View>
struct value_of<shifted<View>> : value_of<View> {};
template <class View, class Value>
struct device_check::store<shifted<View>, Value> : store<View, Value> {};

template <std::size_t Position, class View>
struct member {
  View view;
};

/// A minimal tuple of views. It is an aggregate, so CUDA, HIP and SYCL can all copy it to a kernel.
template <class Positions, class... Views>
struct members;
template <std::size_t... Positions, class... Views>
struct members<std::index_sequence<Positions...>, Views...> : member<Positions, Views>... {
  /// Calls f(view...).
  template <class F>
  IMPEL_INLINE decltype(auto) apply(F&& f) const {
    return f(static_cast<const member<Positions, Views>&>(*this).view...);
  }
  /// Calls f(view(i)...).
  template <class F>
  IMPEL_INLINE decltype(auto) apply_at([[maybe_unused]] index i, const F& f) const {
    return f(static_cast<const member<Positions, Views>&>(*this).view(i)...);
  }
};
template <class... Views>
using bundle = members<std::index_sequence_for<Views...>, Views...>;

template <std::size_t Position, class View>
IMPEL_INLINE const View& view_at(const member<Position, View>& bundled) {
  return bundled.view;
}

/// Some iterators return references into themselves, so a source over one must return copies. Such a source also has
/// cursor(i), which keeps the iterator alive so that get() can return the reference until the end of the expression.
template <class Source, class = void>
inline constexpr bool has_cursor_v = false;
template <class Source>
inline constexpr bool has_cursor_v<Source, std::enable_if_t<Source::has_cursor>> = true;

/// Whether source(i) refers to an element in memory, and so is no temporary.
template <class Source>
inline constexpr bool gives_stored_elements_v = std::is_reference_v<element_t<Source>> && !has_cursor_v<Source>;

template <class Source>
struct plain_cursor {
  const Source& source;
  index position;

  IMPEL_INLINE decltype(auto) get() const { return source(position); }
};

template <class Source>
IMPEL_INLINE auto cursor_at(const Source& source, index i) {
  if constexpr (has_cursor_v<Source>) {
    return source.cursor(i);
  } else {
    return plain_cursor<Source>{source, i};
  }
}

/// Whether a functor returns a reference that stays valid when its arguments are gone.
template <class F>
inline constexpr bool returns_lasting_reference_v = false;

/// A source whose element i is f(sources(i)...).
template <class F, class... Sources>
struct mapped {
  F f;
  bundle<Sources...> sources;

  // A returned reference could point into a temporary element, so return one only if all the elements are in memory.
  IMPEL_INLINE decltype(auto) operator()(index i) const {
    if constexpr ((gives_stored_elements_v<Sources> && ...) || returns_lasting_reference_v<F>) {
      return sources.apply_at(i, f);
    } else {
      return by_value(i, std::index_sequence_for<Sources...>{});
    }
  }

 private:
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <std::size_t... Positions>
  IMPEL_INLINE auto by_value(index i, std::index_sequence<Positions...> /*positions*/) const {
    if constexpr ((has_cursor_v<Sources> || ...)) {
      return f(detail::cursor_at(detail::view_at<Positions>(sources), i).get()...);
    } else {
      return f(detail::view_at<Positions>(sources)(i)...);
    }
  }
};

template <class F, class... Sources>
IMPEL_INLINE mapped<F, Sources...> map_over(const F& f, const Sources&... sources) {
  return {f, {{sources}...}};
}

/// Whether a functor has store(sink, i, value), which does sink(i, f(value)) with no copy of f's result.
template <class F, class = void>
inline constexpr bool has_store_v = false;
template <class F>
inline constexpr bool has_store_v<F, std::enable_if_t<F::has_store>> = true;

/// A sink that passes f(value) on to `sink`.
template <class F, class Sink>
struct premapped {
  F f;
  Sink sink;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    if constexpr (has_store_v<F>) {
      f.store(sink, i, static_cast<U&&>(value));
    } else {
      sink(i, f(static_cast<U&&>(value)));
    }
  }
};

template <class F, class Sink, class Value>
struct device_check::store<premapped<F, Sink>, Value> : store<Sink, call_t<const F, Value>> {};

/// A sink that writes element i at positions(i).
template <class Sink, class Positions>
struct scattered {
  Sink sink;
  Positions positions;

  template <class T>
  IMPEL_INLINE void operator()(index i, T&& value) const {
    sink(static_cast<index>(positions(i)), static_cast<T&&>(value));
  }
};
template <class Sink, class Positions, class Value>
struct device_check::store<scattered<Sink, Positions>, Value> : all<store<Sink, Value>, positions<Positions>> {};

/// The elements of `view` at the positions that `positions` gives.
template <class Value, class View, class Positions>
struct permuted {
  using value_type = Value;
  View view;
  Positions positions;

  template <class... Written>
  IMPEL_INLINE decltype(auto) operator()(index i, Written&&... value) const {
    return view(static_cast<index>(positions(i)), static_cast<Written&&>(value)...);
  }
};

template <class Value, class View, class Positions, class Written>
struct device_check::store<permuted<Value, View, Positions>, Written> : store<View, Written> {};

namespace tuple_access {
template <std::size_t>
void get() = delete;  // lets get<0> parse as a template, for argument-dependent lookup to find the tuple's own

template <std::size_t Position, class Tuple>
IMPEL_INLINE decltype(auto) field(Tuple&& fields) {
  return get<Position>(static_cast<Tuple&&>(fields));
}
}  // namespace tuple_access
using tuple_access::field;

/// Several views zipped into one view of tuples. `Value` is a tuple of values, and `Reference` is a tuple of whatever
/// the columns return.
template <class Value, class Reference, class... Columns>
struct zipped {
  using value_type = Value;
  bundle<Columns...> columns;

  IMPEL_INLINE Reference operator()(index i) const { return load(i, std::index_sequence_for<Columns...>{}); }
  template <class Tuple>
  IMPEL_INLINE void operator()(index i, Tuple&& fields) const {
    store(i, fields, std::index_sequence_for<Columns...>{});
  }

 private:
  template <std::size_t... Positions>
  IMPEL_INLINE Reference load(index i, std::index_sequence<Positions...> /*positions*/) const {
    return Reference(detail::view_at<Positions>(columns)(i)...);
  }
  template <class Tuple, std::size_t... Positions>
  IMPEL_INLINE void store(index i, Tuple& fields, std::index_sequence<Positions...> /*positions*/) const {
    (detail::view_at<Positions>(columns)(i, detail::field<Positions>(fields)), ...);
  }
};

/// A predicate of `select` that looks only at the element's index, as a stencil does.
template <class Test>
struct by_position {
  Test holds;

  template <class T>
  IMPEL_INLINE bool operator()(index i, T&& /*element*/) const {
    return holds(i);
  }
};

/// Whether an output of `select` may start at the same address as the memory that its source or predicate reads.
enum class aliasing { none, in_place };

// ---- Results. A primitive that computes one value takes a destination. With to_caller it returns the value, and with
// a sink it stores the value at index 0.

struct to_caller {};

template <class T, class Destination>
using delivered_t = std::conditional_t<std::is_same_v<Destination, to_caller>, T, void>;

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class T>
IMPEL_INLINE std::decay_t<T> deliver(to_caller /*destination*/, T&& result) {
  return static_cast<T&&>(result);
}
template <class Sink, class T>
IMPEL_INLINE void deliver(const Sink& destination, T&& result) {
  destination(0, static_cast<T&&>(result));
}

/// The body of a for_each_index that copies a source to a sink.
template <class Source, class Sink>
struct transfer_element {
  Source source;
  Sink sink;

  IMPEL_INLINE void operator()(index i) const { sink(i, source(i)); }
};

}  // namespace detail
IMPEL_NAMESPACE_END
