// The offsets that cut a range into segments.
#pragma once

#include <stdexcept>
#include <string>

#include "../../../backends/base/merge_path.hpp"
#include "../../../backends/gpu/call.hpp"
#include "algorithm.hpp"
#include "kernel_side.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Reads are clamped to the range, so that no offsets, however wrong, lead outside it.
template <class Source>
struct segment_offsets {
  Source source;
  index count;  // of segments
  index n;      // of elements

  IMPEL_INLINE index operator()(index s) const { return detail::clamped<index>(static_cast<index>(source(s)), 0, n); }
  IMPEL_INLINE cut<index> bounds(index s) const {
    const index first = (*this)(s);
    return {first, detail::larger(first, (*this)(s + 1))};
  }

  /// Whether offset s, of count + 1, is out of the range or below its predecessor.
  IMPEL_INLINE bool is_wrong(index s) const {
    const auto own = static_cast<index>(source(s));
    return own > n || own < (s == 0 ? 0 : static_cast<index>(source(s - 1)));
  }

  [[noreturn]] void refuse(const char* algorithm, index s) const {
    throw std::invalid_argument(std::string("impel::") + algorithm + ": offset " + std::to_string(s) +
                                " is out of order. Offsets must ascend, from at least 0 to at most the " +
                                std::to_string(n) + " elements");
  }
};

template <class Backend, class Offsets>
segment_offsets<lowered_t<Backend, Offsets>> lower_offsets(const Backend& backend, index n, Offsets first,
                                                           Offsets last) {
  static_assert(std::is_integral_v<iterator_value_t<Offsets>>, "impel: offsets must be integers");
  if (last - first < 1) throw std::invalid_argument("impel: there must be one more offset than there are segments");
  return {detail::lower(backend, first), last - first - 1, n};
}

template <class Offsets>
struct wrong_offsets {
  Offsets offsets;
  IMPEL_INLINE bool operator()(index s) const { return offsets.is_wrong(s); }
};

template <class Backend, class Offsets>
void require_valid(const Backend& backend, const char* algorithm, const Offsets& offsets) {
  const index found = backend.find_first(offsets.count + 1, wrong_offsets<Offsets>{offsets}, to_caller{});
  if (found <= offsets.count) offsets.refuse(algorithm, found);
}

/// Where kernels that read the offsets anyway tell of a wrong one, which spares the call a wait of its own. Queued work
/// has nobody to tell.
struct offset_alarm {
  std::uint32_t* raised;

  template <class Offsets>
  IMPEL_INLINE void check(const Offsets& offsets, index s) const {
    if (raised == nullptr || !offsets.is_wrong(s)) return;
    if constexpr (IMPEL_DETAIL_DEVICE_PASS) {
      *raised = 1;  // pinned memory need not support atomics
    } else {
      this_thread::store(raised, 1);
    }
  }
};

/// Calls run(alarm), which must have waited when it returns if the backend blocks.
template <class Backend, class Offsets, class Run>
void watching_offsets(const Backend& backend, const char* algorithm, const Offsets& offsets, const Run& run) {
  if constexpr (Backend::is_gpu) {
    gpu::call<typename Backend::vendor> mailbox(backend);
    std::uint32_t* const raised = mailbox.blocks() ? &mailbox.flag() : nullptr;
    run(offset_alarm{raised});
    if (raised != nullptr && *raised != 0) detail::require_valid(backend, algorithm, offsets);
  } else {
    std::uint32_t raised = 0;
    run(offset_alarm{&raised});
    if (raised != 0) detail::require_valid(backend, algorithm, offsets);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
