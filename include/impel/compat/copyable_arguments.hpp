// Tells libcu++, and through it CUB, that our functors on built-in types do not look at their arguments' addresses.
#pragma once

#include "../functional.hpp"

#if IMPEL_USE_LIBCUDACXX && __has_include(<cuda/__functional/address_stability.h>)
#include <cuda/functional>

#define IMPEL_DETAIL_COPIES_ARGUMENTS(functor)                 \
  template <class T>                                           \
  struct cuda::proclaims_copyable_arguments<impel::functor<T>> \
      : ::cuda::std::bool_constant<::std::is_arithmetic_v<T> || ::std::is_pointer_v<T>> {};

IMPEL_DETAIL_COPIES_ARGUMENTS(plus)
IMPEL_DETAIL_COPIES_ARGUMENTS(minus)
IMPEL_DETAIL_COPIES_ARGUMENTS(multiplies)
IMPEL_DETAIL_COPIES_ARGUMENTS(divides)
IMPEL_DETAIL_COPIES_ARGUMENTS(modulus)
IMPEL_DETAIL_COPIES_ARGUMENTS(negate)
IMPEL_DETAIL_COPIES_ARGUMENTS(square)
IMPEL_DETAIL_COPIES_ARGUMENTS(minimum)
IMPEL_DETAIL_COPIES_ARGUMENTS(maximum)
IMPEL_DETAIL_COPIES_ARGUMENTS(bit_and)
IMPEL_DETAIL_COPIES_ARGUMENTS(bit_or)
IMPEL_DETAIL_COPIES_ARGUMENTS(bit_xor)
IMPEL_DETAIL_COPIES_ARGUMENTS(equal_to)
IMPEL_DETAIL_COPIES_ARGUMENTS(not_equal_to)
IMPEL_DETAIL_COPIES_ARGUMENTS(less)
IMPEL_DETAIL_COPIES_ARGUMENTS(less_equal)
IMPEL_DETAIL_COPIES_ARGUMENTS(greater)
IMPEL_DETAIL_COPIES_ARGUMENTS(greater_equal)
IMPEL_DETAIL_COPIES_ARGUMENTS(logical_and)
IMPEL_DETAIL_COPIES_ARGUMENTS(logical_or)
IMPEL_DETAIL_COPIES_ARGUMENTS(logical_not)
#undef IMPEL_DETAIL_COPIES_ARGUMENTS

#endif
