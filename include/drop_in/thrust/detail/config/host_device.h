// Lets code that is marked __host__ __device__ build with a plain C++ compiler. IMPEL_NO_HOST_DEVICE_MACROS opts out.
#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/detail/config.hpp"

// A vendor's runtime header defines the two itself, so it must come first.
#ifdef IMPEL_DETAIL_RUNTIME_HEADER
#include IMPEL_DETAIL_RUNTIME_HEADER
#endif

#if !IMPEL_DETAIL_CUDA_COMPILER && !IMPEL_DETAIL_HIP_COMPILER && !defined(IMPEL_NO_HOST_DEVICE_MACROS)
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#endif
