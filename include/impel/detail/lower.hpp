// From iterators to the views that backends work on (backends/base/views.hpp).
//
// An iterator that is made of others specialises `lowering` in its own header and lowers its parts, so that backends
// see the memory behind it and every functor in it is wrapped.
#pragma once

#include <iterator>

#include "../../../backends/base/function.hpp"
#include "../../../backends/base/views.hpp"
#include "../type_traits/is_contiguous_iterator.hpp"
#include "lower_functor.hpp"
#include "raw_reference_cast.hpp"
#if IMPEL_DETAIL_CHECKED
#include "checked/vectors.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
using dereferenced_t = unwrapped_t<decltype(*(std::declval<Iterator&>() + iterator_difference_t<Iterator>{}))>;

/// Device-only for a GPU, so that a host-only iterator is a compile error there. The result is spelled out, because
/// nvcc tells host code that a device function with a deduced result returns void. `write` is one expression, because
/// an output iterator may be its own reference.
template <class Iterator, bool OnGpu>
struct element_access {
  static IMPEL_INLINE dereferenced_t<Iterator> read(Iterator& first, iterator_difference_t<Iterator> i) {
    return detail::unwrap(*(first + i));
  }
  template <class U>
  static IMPEL_INLINE void write(Iterator& first, iterator_difference_t<Iterator> i, U&& value) {
    detail::unwrap(*(first + i)) = static_cast<U&&>(value);
  }
};
template <class Iterator>
struct element_access<Iterator, true> {
  static IMPEL_KERNEL_CODE dereferenced_t<Iterator> read(Iterator& first, iterator_difference_t<Iterator> i) {
    return detail::unwrap(*(first + i));
  }
  template <class U>
  static IMPEL_KERNEL_CODE void write(Iterator& first, iterator_difference_t<Iterator> i, U&& value) {
    detail::unwrap(*(first + i)) = static_cast<U&&>(value);
  }
};

/// Any random-access iterator.
template <class Iterator, bool OnGpu>
struct iterated {
  using value_type = iterator_value_t<Iterator>;
  using access = element_access<Iterator, OnGpu>;
  using offset = iterator_difference_t<Iterator>;
  mutable Iterator first;

  IMPEL_INLINE dereferenced_t<Iterator> operator()(index i) const {
    return access::read(first, static_cast<offset>(i));
  }
  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    access::write(first, static_cast<offset>(i), static_cast<U&&>(value));
  }
};

template <class Iterator>
using block_number_t = decltype(Iterator::block_number);

template <class Iterator>
struct lowering {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& /*backend*/, const Iterator& iterator) {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
#if IMPEL_DETAIL_CHECKED && !IMPEL_DETAIL_DEVICE_PASS
      if constexpr (is_detected_v<block_number_t, Iterator>)
        checked::vectors::instance().require_live(iterator.block_number);
#endif
      auto* const data = impel::unwrap_contiguous_iterator(iterator);
      return memory<std::remove_pointer_t<decltype(data)>>{data};
    } else {
      return iterated<Iterator, Backend::is_gpu>{iterator};
    }
  }
};

/// The view of the range that starts at a random-access iterator: a source, a sink or both, as the iterator is.
template <class Backend, class Iterator>
IMPEL_INLINE auto lower(const Backend& backend, const Iterator& iterator) {
  return lowering<std::decay_t<const Iterator&>>::apply(backend, iterator);
}

template <class Backend, class Iterator>
using lowered_t = decltype(detail::lower(std::declval<const Backend&>(), std::declval<const Iterator&>()));

/// Lets a sink be read, as a part of a zip must be: element i is a proxy that writes to position i.
template <class Sink>
struct assignable {
  struct value_type {
    Sink sink;
    index position;

    template <class U>
    IMPEL_INLINE const value_type& operator=(U&& value) const {  // NOLINT(*-assign-operator*)
      sink(position, static_cast<U&&>(value));
      return *this;
    }
  };

  Sink sink;

  IMPEL_INLINE value_type operator()(index i) const { return {sink, i}; }
  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    sink(i, static_cast<U&&>(value));
  }
};

template <class View>
inline constexpr bool is_write_only_v = false;
template <class F, class Sink>
inline constexpr bool is_write_only_v<premapped<F, Sink>> = true;

/// Lowers an iterator that is a part of another.
template <class Backend, class Iterator>
IMPEL_INLINE auto lower_part(const Backend& backend, const Iterator& iterator) {
  using view = lowered_t<Backend, Iterator>;
  if constexpr (is_write_only_v<view>) {
    return assignable<view>{detail::lower(backend, iterator)};
  } else {
    return detail::lower(backend, iterator);
  }
}

template <class Backend, class Iterator>
using lowered_part_t = decltype(detail::lower_part(std::declval<const Backend&>(), std::declval<const Iterator&>()));

template <class Source>
using element_t = decltype(std::declval<const Source&>()(index{}));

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

/// The positions -1, -2, -3, ...
struct backwards {
  IMPEL_INLINE index operator()(index i) const { return -1 - i; }
};

template <class Base>
struct reverse_lowering {
  template <class Backend, class Iterator>
  static IMPEL_INLINE permuted<iterator_value_t<Base>, lowered_part_t<Backend, Base>, backwards> apply(
      const Backend& backend, const Iterator& iterator) {
    return {detail::lower_part(backend, iterator.base()), {}};
  }
};

template <class Base>
struct lowering<std::reverse_iterator<Base>> : reverse_lowering<Base> {};

}  // namespace detail
IMPEL_NAMESPACE_END
