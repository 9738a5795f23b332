// histogram: each worker counts its share on its own, and the counts are then summed.
#pragma once

#include <algorithm>

#include "for_each.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Bins, class Sink>
void count_bins(const worker_pool& everyone, index n, const Bins& bin_of, index bins, const Sink& sink) {
  const worker_pool workers =
      everyone.for_pass(n, sizeof(index)).at_most(n / bins);  // more would spend longer on their tables
  const index pitch = detail::round_up(bins, 16);
  const scratch_array<std::uint64_t> counts(workers, workers.size() * pitch);
  workers.run([&](int worker) {
    const Bins local = bin_of;
    const auto limit = static_cast<std::uint64_t>(bins);
    std::uint64_t* const own = &counts[worker * pitch];
    std::fill_n(own, bins, 0);
    const range share = range{0, n}.part(worker, workers.size());
    for (index i = share.first; i < share.last; ++i) {
      const auto bin = static_cast<std::uint64_t>(local(i));
      if (bin < limit) ++own[bin];
    }
  });
  cpu::for_each_range(everyone, bins, cost_of_v<Sink>, [&](range part) {
    for (index bin = part.first; bin < part.last; ++bin) {
      std::uint64_t total = 0;
      for (int worker = 0; worker < workers.size(); ++worker) total += counts[worker * pitch + bin];
      sink(bin, total);
    }
  });
}

/// `Bins` is a source of bin numbers, of which those out of range count nowhere.
template <class Bins, class Sink>
void histogram(const worker_pool& everyone, index n, const Bins& bin_of, index bins, const Sink& sink) {
  if constexpr (runs_user_code_v<Bins>) {
    // Too short to count in parallel, but the bin numbers may be costly.
    if (everyone.size() > 1 && worker_pool::is_short_pass(n, sizeof(index))) {
      const scratch_array<value_t<Bins>> room(everyone, n);
      const span<value_t<Bins>> numbers{room.data()};
      cpu::map(everyone, n, bin_of, numbers);
      return cpu::count_bins(everyone, n, numbers, bins, sink);
    }
  }
  cpu::count_bins(everyone, n, bin_of, bins, sink);
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
