// Chooses the table of tuning numbers for the file being compiled. Kernels read it as `tuning::map::threads`.
//
// The choice follows the oldest architecture that the file is built for, so the host pass and every device pass use
// one table, and each kernel is instantiated once. To add an architecture, write a table as hopper.hpp does and add a
// branch below. Tests choose a table by defining IMPEL_DETAIL_TUNING.
#pragma once

#include "hopper.hpp"
#include "maxwell.hpp"
#include "portable.hpp"

#ifndef IMPEL_DETAIL_TUNING
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA && IMPEL_DETAIL_OLDEST_CUDA_ARCHITECTURE == 900
#define IMPEL_DETAIL_TUNING hopper
#elif IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA && IMPEL_DETAIL_OLDEST_CUDA_ARCHITECTURE > 0 && \
    IMPEL_DETAIL_OLDEST_CUDA_ARCHITECTURE < 600
#define IMPEL_DETAIL_TUNING maxwell
#else
#define IMPEL_DETAIL_TUNING portable
#endif
#endif

// Kernels, and all code that depends on the table, go between these two macros. They open detail::gpu and an inline
// namespace named after the table. Two files of one program may use different tables, and the linker would otherwise
// pair one file's host code with the other's kernels.
// clang-format off
#define IMPEL_TUNED_NAMESPACE_BEGIN \
  IMPEL_NAMESPACE_BEGIN namespace detail::gpu { inline namespace IMPEL_DETAIL_JOIN(for_, IMPEL_DETAIL_TUNING) {
#define IMPEL_TUNED_NAMESPACE_END }} IMPEL_NAMESPACE_END
// clang-format on

IMPEL_TUNED_NAMESPACE_BEGIN

using tuning = tables::IMPEL_DETAIL_TUNING;

IMPEL_TUNED_NAMESPACE_END
