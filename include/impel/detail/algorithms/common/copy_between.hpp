// Copies between the ranges of any two systems. Host code only.
#pragma once

#include "../../views/lower.hpp"
#include "../../views/sequential_ranges.hpp"
#include "copy_views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace copying {

/// Adapts an iterator without random access, such as a list's or an inserter, to a view that one thread visits in
/// order.
template <class Iterator>
struct stepping {
  Iterator* position;

  IMPEL_INLINE decltype(auto) operator()(index i) const { return *(i == 0 ? *position : ++*position); }
  template <class T>
  IMPEL_INLINE void operator()(index /*i*/, T&& value) const {
    **position = static_cast<T&&>(value);
    ++*position;
  }
};

/// The policy's backend, or the serial one if the iterator can only be used by one thread.
template <class Iterator, class Policy>
auto backend_for_range(Policy& policy) {
  if constexpr (is_gpu_policy_v<Policy>) {
    static_assert(is_random_access_v<Iterator>, "impel: a range on a GPU needs random-access iterators");
    return detail::backend_of(policy);
  } else if constexpr (!needs_one_thread_v<Iterator>) {
    return detail::backend_of(policy);
  } else {
    return seq::backend{};
  }
}

template <class Backend, class Iterator>
auto view_of([[maybe_unused]] const Backend& backend, Iterator& iterator) {
  if constexpr (is_random_access_v<Iterator>) {
    return detail::lower(backend, iterator);
  } else {
    return stepping<Iterator>{&iterator};
  }
}

/// Copies a range of the system `from` into a sink that the backend `to` can access.
template <class From, class Input, class Backend, class Sink>
void copy_range(From& from, Input first, index n, const Backend& to, const Sink& sink) {
  const auto reader = copying::backend_for_range<Input>(from);
  copying::copy<iterator_value_t<Input>>(reader, detail::read_once<Input>(copying::view_of(reader, first)), n, to,
                                         sink);
}

}  // namespace copying

/// Copies n elements, waits, and returns the end of the output. `from` and `to` are the policies of the two ranges.
template <class From, class To, class Input, class Output>
Output copy_between(From& from, To& to, Input first, index n, Output result) {
  const auto writer = copying::backend_for_range<Output>(to);
  copying::copy_range(from, first, n, writer, copying::view_of(writer, result));
  if constexpr (is_random_access_v<Output>) {
    return result + static_cast<iterator_difference_t<Output>>(detail::max(n, 0));
  } else {
    return result;
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
