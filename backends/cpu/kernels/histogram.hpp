// A histogram by privatisation: each worker counts its slice into a table of its own, and the tables are then summed.
#pragma once

#include <algorithm>

#include "map.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Bins, class Sink>
void privatized_histogram(const worker_pool& pool, index n, const Bins& bin_of, index bins, const Sink& sink) {
  // With fewer elements than bins for each worker, clearing and summing the tables would dominate.
  const worker_pool workers = pool.for_pass(n, sizeof(index)).at_most(n / bins);
  const index pitch = detail::round_up(bins, 16);
  const scratch_array<std::uint64_t> counts(workers, workers.size() * pitch);
  // Phase 1: count.
  workers.run([&](int worker) {
    const Bins local = bin_of;
    const auto limit = static_cast<std::uint64_t>(bins);
    std::uint64_t* const own = &counts[worker * pitch];
    std::fill_n(own, bins, 0);
    const range slice = range{0, n}.part(worker, workers.size());
    for (index i = slice.first; i < slice.last; ++i) {
      const auto bin = static_cast<std::uint64_t>(local(i));
      if (bin < limit) ++own[bin];
    }
  });
  // Phase 2: sum the tables.
  cpu::for_each_range(pool, bins, cost_of_v<Sink>, [&](range part) {
    for (index bin = part.first; bin < part.last; ++bin) {
      std::uint64_t total = 0;
      for (int worker = 0; worker < workers.size(); ++worker) total += counts[worker * pitch + bin];
      sink(bin, total);
    }
  });
}

/// `Bins` is a source of bin numbers. Numbers outside [0, bins) are ignored.
template <class Bins, class Sink>
void histogram(const worker_pool& pool, index n, const Bins& bin_of, index bins, const Sink& sink) {
  if constexpr (runs_user_code_v<Bins>) {
    // The range is too short to count in parallel, but computing the bin numbers may be costly.
    if (pool.size() > 1 && worker_pool::is_short_pass(n, sizeof(index))) {
      const scratch_array<value_t<Bins>> storage(pool, n);
      const span<value_t<Bins>> numbers{storage.data()};
      cpu::map(pool, n, bin_of, numbers);
      return cpu::privatized_histogram(pool, n, numbers, bins, sink);
    }
  }
  cpu::privatized_histogram(pool, n, bin_of, bins, sink);
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
