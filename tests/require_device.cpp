// require_device PROGRAM [ARGUMENTS...]: runs the program if the backend has a device, and exits with 77 if not.
// It asks the vendor's runtime and not impel, so that no fault of ours can turn a failure into a skip.
#include <unistd.h>

#include <cstdio>

#include "../backends/base/config.hpp"

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA || defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_runtime_api.h>
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_HIP
#include <hip/hip_runtime_api.h>
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_SYCL
#include <sycl/device.hpp>
#endif

namespace {

bool has_device() {
  [[maybe_unused]] int count = 0;
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA || defined(__HIP_PLATFORM_NVIDIA__)
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_HIP
  return hipGetDeviceCount(&count) == hipSuccess && count > 0;
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_SYCL
  return !sycl::device::get_devices().empty();
#else
  return true;
#endif
}

}  // namespace

int main(int argc, char** argv) {
  if (!has_device()) {
    std::puts("skipped: no device");
    return 77;
  }
  if (argc < 2) return 0;
  execv(argv[1], argv + 1);
  std::perror(argv[1]);
  return 1;
}
