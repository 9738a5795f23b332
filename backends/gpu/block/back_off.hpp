// Exponential back-off for compare-and-swap loops. Without it, thousands of threads that contend for one word keep
// making each other fail, and a kernel that should take milliseconds takes minutes.
#pragma once

#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// How long a thread pauses after this many failed attempts in a row.
IMPEL_INLINE unsigned back_off_nanoseconds(unsigned failures) {
  using table = tuning::back_off;
  if (failures <= table::immediate_retries) return 0;
  return table::base_nanoseconds << detail::min(failures, table::max_doublings);
}

/// Pauses on a device that has no sleep instruction. Each iteration takes one round trip to the cache.
IMPEL_INLINE void spin_for(unsigned nanoseconds) {
  volatile unsigned elapsed = 0;
  while (elapsed < nanoseconds) elapsed = elapsed + tuning::back_off::nanoseconds_per_spin;
}

IMPEL_TUNED_NAMESPACE_END
