// Implements <impel/segmented_scan.hpp>.
//
// One pass over the offsets validates them and sets a bit at each segment head. A scan of flagged values
// (common/keyed_scan.hpp) then reads its head flags from that bit array.
#pragma once

#include "../dispatch/kernel_side.hpp"
#include "../primitives/offset_check.hpp"
#include "common/keyed_scan.hpp"
#include "common/offsets.hpp"
#include "common/workspace.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Sets a bit for each distinct offset.
template <class Offsets>
struct head_marker {
  Offsets offsets;
  std::uint32_t* bits;
  std::uint32_t* is_wrong;  // tells the scan that follows to write nothing
  primitives::offset_error_flag error;

  IMPEL_INLINE void operator()(index s) const {
    if (offsets.is_wrong(s)) {
      this_thread::store(is_wrong, 1);
      return error.set();
    }
    const index head = offsets(s);
    if (s == 0 || offsets(s - 1) != head) this_thread::add(bits + (head >> 5), 1U << (head & 31));
  }
};

struct marked_heads {
  const std::uint32_t* bits;
  IMPEL_INLINE bool operator()(index i) const { return i == 0 || (bits[i >> 5] >> (i & 31) & 1) != 0; }
};

/// A sink that writes only between the first and the last offset, and only if all offsets are valid.
template <class Offsets, class Sink>
struct within_segments {
  Offsets offsets;
  const std::uint32_t* is_wrong;
  Sink sink;

  template <class T>
  IMPEL_INLINE void operator()(index i, T&& value) const {
    if (*is_wrong == 0 && i >= offsets(0) && i < offsets(offsets.count)) sink(i, static_cast<T&&>(value));
  }
};

template <class Backend, class Input, class Offsets, class Output, class Rules>
Output scan_between_offsets(const Backend& backend, const char* algorithm, Input first, Input last,
                            Offsets offsets_first, Offsets offsets_last, Output result, const Rules& rules) {
  const index n = last - first;
  auto offsets = detail::lower_offsets(backend, n, offsets_first, offsets_last);
  auto sink = detail::lower(backend, result);
  if constexpr (is_checking_v<Backend>) backend.check_ranges(0, discard{}, n, sink);
  const index words = n / 32 + 2;  // the last word records whether an offset is invalid
  std::uint32_t* bits = nullptr;
  const workspace space(backend, [&](arena& memory) { bits = memory.take<std::uint32_t>(words); });
  const bool are_valid = primitives::run_checking_offsets(backend, [&](primitives::offset_error_flag error) {
    primitives::map(space.without_waiting(), words, repeated<std::uint32_t>{0}, span<std::uint32_t>{bits});
    primitives::for_each_index(n > 0 ? space.without_waiting() : backend, offsets.count + 1,
                               head_marker<decltype(offsets)>{offsets, bits, bits + words - 1, error});
    detail::scan_segments(backend, n, marked_heads{bits}, detail::lower(backend, first),
                          within_segments<decltype(offsets), decltype(sink)>{offsets, bits + words - 1, sink}, rules);
  });
  if (!are_valid) detail::require_valid(backend, algorithm, offsets);
  return result + n;
}

namespace generic {

template <class Policy, class Input, class Offsets, class Output, class Op = plus<>>
Output segmented_inclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Offsets offsets_first,
                                Offsets offsets_last, Output result, Op op = {}) {
  using T = iterator_value_t<Input>;
  const auto backend = detail::backend_for(policy);
  return detail::scan_between_offsets(backend, "segmented_inclusive_scan", first, last, offsets_first, offsets_last,
                                      result, detail::inclusive_segments<T>(detail::lower_operator<T>(backend, op)));
}

template <class Policy, class Input, class Offsets, class Output, class T = iterator_value_t<Input>, class Op = plus<>>
Output segmented_exclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Offsets offsets_first,
                                Offsets offsets_last, Output result, T init = T(), Op op = {}) {
  const auto backend = detail::backend_for(policy);
  return detail::scan_between_offsets(backend, "segmented_exclusive_scan", first, last, offsets_first, offsets_last,
                                      result, detail::exclusive_segments(init, detail::lower_operator<T>(backend, op)));
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(segmented_inclusive_scan)
IMPEL_DETAIL_HOST_ALGORITHM(segmented_exclusive_scan)
IMPEL_NAMESPACE_END
