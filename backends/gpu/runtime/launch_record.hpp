// How code deep inside a user's functor finds the error slot of the launch that runs it.
//
// A kernel's entry point leaves the slot's address in shared memory. The same code can also run in a user's own kernel,
// where that memory holds garbage or an earlier kernel's record. So the record carries a checksum over the number that
// the hardware gives each launch.
#pragma once

#include "../../base/error_slot.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

struct launch_record {
  error_slot* errors;
  std::uint64_t checksum;

  IMPEL_KERNEL_CODE void write(error_slot* slot, std::uint64_t launch_number) {
    errors = slot;
    checksum = checksum_for(launch_number);
  }

  /// Returns null unless this launch wrote the record.
  IMPEL_KERNEL_CODE error_slot* read(std::uint64_t launch_number) const {
    return checksum == checksum_for(launch_number) ? errors : nullptr;
  }

 private:
  IMPEL_KERNEL_CODE std::uint64_t checksum_for(std::uint64_t launch_number) const {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    return ((launch_number + 1) * odd ^ reinterpret_cast<std::uintptr_t>(errors)) * odd;
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
