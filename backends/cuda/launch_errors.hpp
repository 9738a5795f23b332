// CUDA keeps a launch's record (gpu/runtime/launch_record.hpp) in dynamic shared memory, so a launch with no error slot
// pays nothing for it.
#pragma once

#include "../gpu/runtime/launch_record.hpp"
#include "api.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cuda::launch_errors {

IMPEL_KERNEL_CODE gpu::launch_record& record() {
  extern __shared__ std::uint64_t impel_launch_record[];
  return *reinterpret_cast<gpu::launch_record*>(impel_launch_record);
}

IMPEL_KERNEL_CODE std::uint64_t launch_number() {
  std::uint64_t number;
  asm("mov.u64 %0, %%gridid;" : "=l"(number));
  return number;
}

/// One thread of each block calls this.
IMPEL_KERNEL_CODE void write(error_slot* errors) { record().write(errors, launch_number()); }

IMPEL_KERNEL_CODE error_slot* read() {
  unsigned dynamic_bytes;
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(dynamic_bytes));
  return dynamic_bytes == sizeof(gpu::launch_record) ? record().read(launch_number()) : nullptr;
}

/// Returns the bytes of dynamic shared memory to launch with. A kernel whose static storage takes all 48 KiB must opt
/// in to more. A device older than sm_70 has no more, so such a launch goes without its error slot.
template <class Kernel>
std::size_t make_room(const void* entry, error_slot*& errors) {
  constexpr int bytes = sizeof(gpu::launch_record);
  if (errors != nullptr && sizeof(typename Kernel::template storage<32>) + bytes > 48 << 10) {
    const cudaError_t status = cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    if (!runtime::succeeded(status)) errors = nullptr;
  }
  return errors != nullptr ? bytes : 0;
}

}  // namespace detail::cuda::launch_errors
IMPEL_NAMESPACE_END
