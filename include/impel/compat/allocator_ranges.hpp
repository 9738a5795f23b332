// Construction and destruction of a range in an allocator's memory, for containers that are built as Thrust's are.
#pragma once

#include "../detail/memory/elements.hpp"

IMPEL_NAMESPACE_BEGIN

namespace detail {

template <class Allocator, class Pointer, class Size>
void value_initialize_range(Allocator& allocator, Pointer first, Size n) {
  elements<pointee_t<Pointer>, Allocator>(allocator).construct(impel::raw_pointer_cast(first), static_cast<index>(n));
}

/// Its name before Thrust 2.7.
template <class Allocator, class Pointer, class Size>
void default_construct_range(Allocator& allocator, Pointer first, Size n) {
  detail::value_initialize_range(allocator, first, n);
}

template <class Allocator, class Pointer, class Size, class T>
void fill_construct_range(Allocator& allocator, Pointer first, Size n, const T& value) {
  elements<pointee_t<Pointer>, Allocator>(allocator).construct(impel::raw_pointer_cast(first), static_cast<index>(n),
                                                               value);
}

template <class Allocator, class Pointer, class Size>
void destroy_range(Allocator& allocator, Pointer first, Size n) {
  elements<pointee_t<Pointer>, Allocator>(allocator).destroy(impel::raw_pointer_cast(first), static_cast<index>(n));
}

}  // namespace detail

IMPEL_NAMESPACE_END
