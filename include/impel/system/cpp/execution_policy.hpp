// cpp::par: one thread of the host.
#pragma once

#include "../cpu_system.hpp"

IMPEL_NAMESPACE_BEGIN
namespace system::cpp {
using backend = impel::detail::seq::backend;
}  // namespace system::cpp

IMPEL_DETAIL_CPU_SYSTEM(cpp, system::detail::sequential::execution_policy)
IMPEL_NAMESPACE_END
