// The result of calling a functor or a source.
#pragma once

#include <utility>

#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The type that an F returns when called with `Args`.
template <class F, class... Args>
using call_t = decltype(std::declval<F&>()(std::declval<Args>()...));

/// The type that a source (views.hpp) returns for one element.
template <class Source>
using element_t = call_t<const Source, index>;

}  // namespace detail
IMPEL_NAMESPACE_END
