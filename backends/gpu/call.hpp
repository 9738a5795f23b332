// What a policy says about one call on a GPU.
#pragma once

#include "../base/scratch.hpp"
#include "vocabulary.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

enum class completion {
  blocking,
  queued,  // a call returns once its work is queued, unless it has a value to give its caller
};

template <class Vendor>
struct call_options {
  typename Vendor::stream stream = Vendor::default_stream();
  completion ends = completion::blocking;
  progress mode = progress::device_default;
  scratch_allocator allocator = {};
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
