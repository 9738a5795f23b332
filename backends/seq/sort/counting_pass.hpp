// The loop of a counting sort.
//
// Each store's address comes from a load, and later loads may have to wait for it. So rows go in batches, stage by
// stage, which keeps a batch's loads ahead of its stores.
#pragma once

#include "../prefetch.hpp"
#include "../range.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Calls put(i, counters[bin_of(i)]++) for each row i, and ask(i) every prefetch_step rows.
template <class Counter, class Ask, class BinOf, class Put>
__attribute__((always_inline)) inline void bin_rows(range rows, Counter* counters, const Ask& ask, const BinOf& bin_of,
                                                    const Put& put) {
  constexpr int batch = 8;
  index i = rows.first;
  for (; rows.last - i >= batch; i += batch) {
    if ((i - rows.first) % prefetch_step == 0) ask(i);
    std::size_t places[batch];
    IMPEL_DETAIL_HOST_UNROLL(16)
    for (int k = 0; k < batch; ++k) places[k] = bin_of(i + k);
    IMPEL_DETAIL_HOST_UNROLL(16)
    for (std::size_t& place : places) place = counters[place]++;
    IMPEL_DETAIL_HOST_UNROLL(16)
    for (int k = 0; k < batch; ++k) put(i + k, static_cast<index>(places[k]));
  }
  for (; i < rows.last; ++i) put(i, static_cast<index>(counters[bin_of(i)]++));
}

template <class Counter, class Ask, class BinOf>
__attribute__((always_inline)) inline void count_rows(range rows, Counter* counters, const Ask& ask,
                                                      const BinOf& bin_of) {
  seq::bin_rows(rows, counters, ask, bin_of, [](index /*i*/, index /*place*/) {});
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
