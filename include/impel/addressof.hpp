/// \file
/// An object's address, even if its type overloads operator&, in host or device code.
#pragma once

#include "detail/config.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
IMPEL_INLINE constexpr T*
addressof(T& object) noexcept {
  return __builtin_addressof(object);
}

IMPEL_NAMESPACE_END
