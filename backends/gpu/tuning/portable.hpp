// The default tuning table, for every GPU that has no table of its own.
//
// These numbers were chosen on Hopper (see hopper.hpp), within the limits that all supported GPUs share: 48 KiB of
// shared memory for a block, and warps of 16 to 64 lanes. They have not been measured on any other architecture.
//
// `threads` is the size of a block. `resident_blocks` is how many blocks should fit on a multiprocessor at once, which
// limits the registers of a thread; 0 leaves that to the compiler. `bytes` is the size of an element.
#pragma once

#include "../../base/integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::tables {

struct portable {
  // ---- The primitives.

  struct scan {
    static constexpr int threads = 256;
  };

  // ---- The sorts.
};

}  // namespace detail::gpu::tables
IMPEL_NAMESPACE_END
