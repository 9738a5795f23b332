#pragma once

#include "../../impel_drop_in.h"

#include <utility>

#include "../type_traits.h"

/// Defines trait<T, Result(Arguments...)>: whether T's `member` takes such arguments. A void Result accepts any result.
#define __THRUST_DEFINE_IS_CALL_POSSIBLE(trait, member)                                                                \
  template <class T, class Signature, class = void>                                                                    \
  struct trait : ::std::false_type {};                                                                                 \
  template <class T, class Result, class... Arguments>                                                                 \
  struct trait<T, Result(Arguments...),                                                                                \
               ::std::enable_if_t<::std::is_void_v<Result> ||                                                          \
                                  ::std::is_convertible_v<                                                             \
                                      decltype(::std::declval<T&>().member(::std::declval<Arguments>()...)), Result>>> \
      : ::std::true_type {};
