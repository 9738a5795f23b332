// A counting sort of one-byte keys with no values. Equal keys are indistinguishable, so the output is rebuilt from a
// histogram and nothing moves.
#pragma once

#include "../../base/key_encoding.hpp"
#include "../kernels/histogram.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Keys, class Values, class Encoder>
inline constexpr bool is_bare_byte_v = false;
template <class T, direction Direction>
inline constexpr bool is_bare_byte_v<span<T>, discard, arithmetic_encoder<T, Direction>> = sizeof(T) == 1;

template <class T, class Encoder>
void counting_sort(const worker_pool& workers, index n, const span<T>& keys, const Encoder& encode) {
  constexpr int bins = 1 << Encoder::bit_count;
  // Phase 1: count each key.
  index counts[bins];
  cpu::histogram(workers, n, detail::map_over(encode, keys), bins, span<index>{counts});
  T key_of[bins];
  for (int byte = 0; byte < bins; ++byte) key_of[encode(static_cast<T>(byte))] = static_cast<T>(byte);

  // Phase 2: each worker fills its slice with the runs of equal keys that reach into it.
  const worker_pool writers = workers.for_pass(n / tuning::counting_sort::fill_speedup, 1);
  writers.run([&](int worker) {
    const range slice = range{0, n}.part(worker, writers.size());
    for (index bin = 0, first = 0; bin < bins; first += counts[bin++]) {
      std::fill(keys.data + detail::clamp(first, slice.first, slice.last),
                keys.data + detail::clamp(first + counts[bin], slice.first, slice.last), key_of[bin]);
    }
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
