// Lowering converts iterators to the views that backends work on (backends/base/views.hpp).
//
// An iterator that is made of others specialises `lowering` in its own header and lowers its parts, so that backends
// see the memory behind it and every functor in it is wrapped.
#pragma once

#include <iterator>

#include "../../type_traits/is_contiguous_iterator.hpp"
#include "../memory/raw_reference_cast.hpp"
#include "../primitives/views.hpp"
#include "../tuple/chosen_tuple.hpp"
#include "iterated.hpp"
#include "iterator_checks.hpp"
#include "known_costs.hpp"
#include "lower_functor.hpp"
#if IMPEL_DETAIL_CHECKED
#include "../checked/vectors.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class... Ts>
inline constexpr bool assigns_bytes_v<tuple<Ts...>> = (assigns_bytes_v<Ts> && ...);
template <class First, class Second>
inline constexpr bool assigns_bytes_v<pair<First, Second>> = assigns_bytes_v<First> && assigns_bytes_v<Second>;

template <class Iterator>
using block_number_t = decltype(Iterator::block_number);

template <class Iterator>
struct lowering {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& /*backend*/, const Iterator& iterator) {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
#if IMPEL_DETAIL_CHECKED && !IMPEL_DETAIL_DEVICE_PASS
      if constexpr (is_detected_v<block_number_t, Iterator>)
        checked::vectors::instance().require_live(iterator.block_number);
#endif
      auto* const data = impel::unwrap_contiguous_iterator(iterator);
      return span<std::remove_pointer_t<decltype(data)>>{data};
    } else {
      IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<Backend>, iterator<Iterator>);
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

/// Makes a sink usable as a column of a zip, which must be readable: element i is a proxy that writes to position i.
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
  } else if constexpr (copies_mutable_elements_v<view>) {
    // A kernel cannot test for this error at run time, but an iterator that cannot contain a pointer must be committing
    // it.
    static_assert(!Backend::is_gpu || alignof(Iterator) >= alignof(void*),
                  "impel: an iterator that is a part of another must not return a mutable reference to its own member");
    return by_reference<view>{detail::lower(backend, iterator)};
  } else {
    return detail::lower(backend, iterator);
  }
}

template <class Backend, class Iterator>
using lowered_part_t = decltype(detail::lower_part(std::declval<const Backend&>(), std::declval<const Iterator&>()));

/// A source that moves from the elements of another.
template <class Source>
struct moved {
  using value_type = value_t<Source>;
  Source source;

  IMPEL_INLINE decltype(auto) operator()(index i) const {
    if constexpr (std::is_lvalue_reference_v<element_t<Source>>) {
      return static_cast<std::remove_reference_t<element_t<Source>>&&>(source(i));
    } else {
      return source(i);
    }
  }
};

/// Makes the view of an Iterator return rvalues if the iterator does. Each position may then be read only once.
template <class Iterator, class Source>
IMPEL_INLINE auto as_given_by(const Source& source) {
  if constexpr (std::is_rvalue_reference_v<decltype(*std::declval<Iterator&>())>) {
    return moved<Source>{source};
  } else {
    return source;
  }
}

/// as_given_by for a copy. Bytewise copyable elements are left unwrapped, so that the backend still sees their array.
template <class Iterator, class Source>
IMPEL_INLINE auto read_once(const Source& source) {
  if constexpr (is_bytewise_v<iterator_value_t<Iterator>>) {
    return source;
  } else {
    return detail::as_given_by<Iterator>(source);
  }
}

/// A source whose element i is -1 - i.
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

template <class Base>
struct lowering<std::move_iterator<Base>> {
  template <class Backend>
  static auto apply(const Backend& backend, const std::move_iterator<Base>& iterator) {
    return detail::lower(backend, iterator.base());
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
