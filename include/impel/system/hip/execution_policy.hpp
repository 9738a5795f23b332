// hip::par: a GPU through HIP. The names live in hip_rocprim, as rocThrust's do.
#pragma once

#include "../../../../backends/hip/vendor.hpp"
#include "../gpu_system.hpp"

IMPEL_NAMESPACE_BEGIN
namespace hip_rocprim {
using vendor = impel::detail::hip::vendor;
}  // namespace hip_rocprim

IMPEL_DETAIL_GPU_SYSTEM(hip, hip_rocprim)
IMPEL_NAMESPACE_END
