// The traits, system and traversal of libcu++'s iterators, which CCCL has from version 3.1. Their categories say too
// little: one that returns its elements by value is only an input iterator to the standard library.
#pragma once

#include "../detail/dispatch/select_system.hpp"

#if IMPEL_DETAIL_HAS_LIBCUDACXX_ITERATORS
#include <cuda/iterator>

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// For an iterator that is made of these others, or of none.
template <class... Parts>
struct system_of_parts : minimum_system<any_system_tag, iterator_system_t<Parts>...> {};
template <class... Parts>
struct traversal_of_parts
    : std::conditional<is_random_access_v<Parts...>, random_access_traversal_tag, forward_traversal_tag> {};

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists of template parameters
#define IMPEL_DETAIL_UNPARENTHESIZE(...) __VA_ARGS__
#define IMPEL_DETAIL_ITERATOR(parameters, type, ...)                                                          \
  template <IMPEL_DETAIL_UNPARENTHESIZE parameters>                                                           \
  struct iterator_traits<::cuda::IMPEL_DETAIL_UNPARENTHESIZE type>                                            \
      : ::cuda::std::iterator_traits<::cuda::IMPEL_DETAIL_UNPARENTHESIZE type> {};                            \
  template <IMPEL_DETAIL_UNPARENTHESIZE parameters>                                                           \
  struct iterator_system<::cuda::IMPEL_DETAIL_UNPARENTHESIZE type> : detail::system_of_parts<__VA_ARGS__> {}; \
  template <IMPEL_DETAIL_UNPARENTHESIZE parameters>                                                           \
  struct iterator_traversal<::cuda::IMPEL_DETAIL_UNPARENTHESIZE type> : detail::traversal_of_parts<__VA_ARGS__> {};
// NOLINTEND(bugprone-macro-parentheses)

IMPEL_DETAIL_ITERATOR((), (discard_iterator), )
IMPEL_DETAIL_ITERATOR((class T, class Index), (constant_iterator<T, Index>), )
IMPEL_DETAIL_ITERATOR((class T), (counting_iterator<T>), )
IMPEL_DETAIL_ITERATOR((class F, class Index), (tabulate_output_iterator<F, Index>), )
IMPEL_DETAIL_ITERATOR((class Base, class Stride), (strided_iterator<Base, Stride>), Base)
IMPEL_DETAIL_ITERATOR((class Base, class Indices), (permutation_iterator<Base, Indices>), Base, Indices)
IMPEL_DETAIL_ITERATOR((class F, class Base), (transform_iterator<F, Base>), Base)
IMPEL_DETAIL_ITERATOR((class F, class Base), (transform_output_iterator<F, Base>), Base)
#if __has_include(<cuda/__iterator/zip_transform_iterator.h>)
IMPEL_DETAIL_ITERATOR((class Index, class Bijection), (shuffle_iterator<Index, Bijection>), )
IMPEL_DETAIL_ITERATOR((class Read, class Write, class Base), (transform_input_output_iterator<Read, Write, Base>), Base)
IMPEL_DETAIL_ITERATOR((class... Columns), (zip_iterator<Columns...>), Columns...)
IMPEL_DETAIL_ITERATOR((class F, class... Columns), (zip_transform_iterator<F, Columns...>), Columns...)
#endif

#undef IMPEL_DETAIL_ITERATOR
#undef IMPEL_DETAIL_UNPARENTHESIZE
IMPEL_NAMESPACE_END
#endif
