/// \file
/// `hip::par`: a GPU through HIP. The names live in hip_rocprim, as rocThrust's do.
#pragma once

#include "../../detail/primitives/systems/hip.hpp"
#include "../gpu_system.hpp"

IMPEL_NAMESPACE_BEGIN
namespace hip_rocprim {
using vendor = impel::detail::hip::vendor;
}  // namespace hip_rocprim

namespace system {
/// The category of the codes in a system_error from this system: hipError_t's.
inline const std::error_category&
hip_category() {
  return impel::detail::hip::runtime::category();
}
}  // namespace system
using system::hip_category;

IMPEL_DETAIL_GPU_SYSTEM(hip, hip_rocprim)
IMPEL_NAMESPACE_END
