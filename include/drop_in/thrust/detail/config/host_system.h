#pragma once

#include "../config.h"  // NOLINT(misc-header-include-cycle): programs start from either

#ifndef THRUST_HOST_SYSTEM
#if IMPEL_HOST_BACKEND == IMPEL_BACKEND_OMP
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_OMP
#elif IMPEL_HOST_BACKEND == IMPEL_BACKEND_TBB
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_TBB
#else
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_CPP
#endif
#endif

// Libraries built on Thrust paste their own namespaces and paths from this.
#if IMPEL_HOST_BACKEND == IMPEL_BACKEND_OMP
#define __THRUST_HOST_SYSTEM_NAMESPACE omp
#elif IMPEL_HOST_BACKEND == IMPEL_BACKEND_TBB
#define __THRUST_HOST_SYSTEM_NAMESPACE tbb
#elif IMPEL_HOST_BACKEND == IMPEL_BACKEND_SEQ
#define __THRUST_HOST_SYSTEM_NAMESPACE cpp
#endif
// clang-format off
#define __THRUST_HOST_SYSTEM_ROOT thrust/system/__THRUST_HOST_SYSTEM_NAMESPACE
#define __THRUST_HOST_SYSTEM_ALGORITH_HEADER_INCLUDE(name) <__THRUST_HOST_SYSTEM_ROOT/name>
#define __THRUST_HOST_SYSTEM_ALGORITH_DETAIL_HEADER_INCLUDE(name) <__THRUST_HOST_SYSTEM_ROOT/detail/name>
// clang-format on
