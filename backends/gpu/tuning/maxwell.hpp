// The tuning table for NVIDIA's architectures before sm_60. It has the default numbers.
#pragma once

#include "portable.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tables {

struct maxwell : portable {
  /// This holds on a newer card too, since that runs the code that was compiled for the old one.
  static constexpr progress default_progress = progress::multi_launch;
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END
