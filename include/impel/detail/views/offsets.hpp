// Lowering a call's offsets, and refusing wrong ones.
#pragma once

#include <stdexcept>
#include <string>

#include "../../../../backends/base/offsets.hpp"
#include "../../../../backends/gpu/runtime/call.hpp"
#include "../algorithms/algorithm.hpp"
#include "../dispatch/kernel_side.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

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
  if (found > offsets.count) return;
  throw std::invalid_argument(std::string("impel::") + algorithm + ": offset " + std::to_string(found) +
                              " is out of order. Offsets must ascend, from at least 0 to at most the " +
                              std::to_string(offsets.n) + " elements");
}

/// Where kernels that read the offsets anyway tell of a wrong one, which spares the call a wait of its own.
struct offset_alarm {
  std::uint32_t* raised;

  IMPEL_INLINE void raise() const {
    if constexpr (IMPEL_DETAIL_DEVICE_PASS) {
      *raised = 1;  // pinned memory need not support atomics
    } else {
      this_thread::store(raised, 1);
    }
  }
};

/// Calls run(alarm), which must have waited when it returns if the backend blocks. Otherwise the stream's next
/// wait throws.
template <class Backend, class Offsets, class Run>
void watching_offsets(const Backend& backend, const char* algorithm, const Offsets& offsets, const Run& run) {
  if constexpr (Backend::is_gpu) {
    gpu::call<typename Backend::vendor> mailbox(backend);
    std::uint32_t* const raised = mailbox.blocks() ? &mailbox.pinned_flag() : &mailbox.errors()->wrong_offsets;
    run(offset_alarm{raised});
    if (mailbox.blocks() && *raised != 0) detail::require_valid(backend, algorithm, offsets);
  } else {
    std::uint32_t raised = 0;
    run(offset_alarm{&raised});
    if (raised != 0) detail::require_valid(backend, algorithm, offsets);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
