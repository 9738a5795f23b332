// Thrust's macros. Every alias header includes this one.
#pragma once

#include "../impel_drop_in.h"
#include "../version.h"
// The library's configuration comes after the checks above.
#include "../../../impel/detail/config.hpp"
#include "config/host_device.h"

#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM IMPEL_DEVICE_BACKEND
#endif

#ifndef THRUST_HOST_SYSTEM
#if IMPEL_HOST_BACKEND == IMPEL_BACKEND_OMP
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_OMP
#elif IMPEL_HOST_BACKEND == IMPEL_BACKEND_TBB
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_TBB
#else
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_CPP
#endif
#endif

#define THRUST_NAMESPACE_BEGIN IMPEL_DETAIL_REFUSE_FOREIGN_HEADER namespace thrust {
#define THRUST_NAMESPACE_END }
#define THRUST_NS_QUALIFIER ::thrust

#define THRUST_HOST_DEVICE IMPEL_HOST_DEVICE
#define THRUST_DEVICE IMPEL_DEVICE
#define THRUST_HOST

#define THRUST_STATIC_ASSERT(...) static_assert((__VA_ARGS__))
#define THRUST_STATIC_ASSERT_MSG(condition, message) static_assert(condition, message)
#define THRUST_UNUSED_VAR(variable) static_cast<void>(variable)
#define THRUST_MR_DEFAULT_ALIGNMENT alignof(::std::max_align_t)
#define THRUST_PROCLAIM_CONTIGUOUS_ITERATOR IMPEL_PROCLAIM_CONTIGUOUS_ITERATOR
#define THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE IMPEL_PROCLAIM_TRIVIALLY_RELOCATABLE
