// The sort of one-byte keys with no values. Equal ones cannot be told apart, so they are counted and written anew.
#pragma once

#include "../../base/key_encoding.hpp"
#include "../kernels/histogram.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Keys, class Values, class Encoder>
inline constexpr bool is_byte_sort_v = false;
template <class T, direction Direction>
inline constexpr bool is_byte_sort_v<span<T>, discard, arithmetic_encoder<T, Direction>> = sizeof(T) == 1;

template <class T, class Encoder>
void byte_sort(const worker_pool& workers, index n, const span<T>& keys, const Encoder& encode) {
  constexpr int codes = 1 << Encoder::bit_count;
  index counts[codes];
  cpu::histogram(workers, n, detail::map_over(encode, keys), codes, span<index>{counts});
  T key_of[codes];
  for (int byte = 0; byte < codes; ++byte) key_of[encode(static_cast<T>(byte))] = static_cast<T>(byte);

  const worker_pool writers = workers.for_pass(n / 8, 1);  // filling is that much lighter than a pass
  writers.run([&](int worker) {
    const range mine = range{0, n}.part(worker, writers.size());
    for (index code = 0, first = 0; code < codes; first += counts[code++]) {
      std::fill(keys.data + detail::clamp(first, mine.first, mine.last),
                keys.data + detail::clamp(first + counts[code], mine.first, mine.last), key_of[code]);
    }
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
