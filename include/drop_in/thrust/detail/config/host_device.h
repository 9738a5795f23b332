// Lets code that is marked __host__ __device__ build with a plain C++ compiler. IMPEL_NO_HOST_DEVICE_MACROS opts out.
#pragma once

#include "../../../../../backends/base/config.hpp"

// A vendor's runtime header defines the two itself, so it must come first.
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA
#include <cuda_runtime_api.h>
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_HIP
#include <hip/hip_runtime.h>
#endif

#if !defined(__CUDACC__) && !defined(__HIP__) && !defined(IMPEL_NO_HOST_DEVICE_MACROS)
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#endif
