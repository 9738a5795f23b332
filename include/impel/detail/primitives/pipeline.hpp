// run_pass runs a fused pass (backends/base/pipeline/pass.hpp): it reads a source, and passes its elements through a
// list of stages. Every backend, the serial one too, combines carries in the order that the pass describes.
//
// A store or a for_each sees each element once. The source and the other stages run once for each element too, except
// on a GPU whose blocks may not wait for each other, or if only the device knows the length. A store may overwrite the
// source at the same position if no element has been dropped before it, and on a CPU at an earlier position too.
#pragma once

#include "../../../../backends/cpu/kernels/pipeline/pass.hpp"
#include "../../../../backends/gpu/runtime/results.hpp"
#include "workers.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/pipeline/pass.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

template <class Backend, class Pass>
void run_pass(const Backend& backend, const Pass& pass) {
  if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    gpu::call<typename Backend::vendor> call(backend);
    gpu::run_pass(call, pass);
    call.finish();
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else {
    cpu::run_pass(detail::host_workers(backend), pass);
  }
}

/// The most positions that for_each_kept takes.
inline constexpr int max_tested_together = cpu::bits_per_word;

/// Calls f(k) on this thread for each k in [0, count) for which test(k) holds. It does not branch on those tests.
template <class Test, class F>
void for_each_kept(index count, const Test& test, const F& f) {
  // evaluate_mask is slower at position 0.
  const cpu::range from_one{1, 1 + count};
  cpu::mask_word kept = 0;
  cpu::evaluate_mask(from_one, [&](index i) { return test(i - 1); }, &kept);
  cpu::for_each_bit<cpu::bits::set>({0, count}, &kept, [](index /*first*/) {}, f);
}

/// A sink that constructs one value for the host.
template <class T>
struct host_result {
  slot<T>* place;

  template <class U>
  IMPEL_INLINE void operator()(index /*zero*/, U&& value) const {
    place->put(static_cast<U&&>(value));
  }
};

/// Calls run(host_result<T>), which must write to it once and wait for its kernels, and returns what it wrote.
template <class T, class Backend, class Run>
T with_host_result([[maybe_unused]] const Backend& backend, const Run& run) {
  if constexpr (Backend::is_gpu) {
    gpu::call<typename Backend::vendor> call(backend);
    const host_result<T> result{gpu::result_sink<T>(call, to_caller{}).result};
    run(result);
    return result.place->value;
  } else {
    slot<T> place;
    run(host_result<T>{&place});
    T result(static_cast<T&&>(place.value));
    place.value.~T();
    return result;
  }
}

/// Returns a backend whose calls wait for their kernels. It throws if the stream is being captured.
template <class Backend>
Backend waiting(Backend backend) {
  if constexpr (Backend::is_gpu) {
    gpu::refuse_under_capture<typename Backend::vendor>(backend.stream);
    backend.completion_mode = gpu::completion::blocking;
  }
  return backend;
}

/// Waits for the copies that a call has queued last, unless its policy does not wait.
template <class Backend>
void wait_if_blocking([[maybe_unused]] const Backend& backend) {
  if constexpr (Backend::is_gpu) {
    if (backend.is_blocking()) Backend::vendor::wait(backend.stream);
  }
}

template <class Backend>
bool is_waiting([[maybe_unused]] const Backend& backend) {
  if constexpr (Backend::is_gpu) {
    return backend.is_blocking();
  } else {
    return true;
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
