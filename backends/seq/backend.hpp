// The one-thread backend, which also runs inside kernels. All that it carries is where its scratch memory comes from.
#pragma once

#include "host_memory.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

struct backend : host_memory {};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
