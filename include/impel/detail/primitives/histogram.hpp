// histogram calls counts(b, total) for each bin b, where total is the number of elements with bin_of(element) == b.
#pragma once

#include "../../../../backends/cpu/kernels/histogram.hpp"
#include "../../../../backends/gpu/kernels/histogram.hpp"
#include "workers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

template <class Backend, class Source, class BinOf, class Sink>
void histogram(const Backend& backend, index n, const Source& source, const BinOf& bin_of, index bins,
               const Sink& counts) {
  if constexpr (is_checking_v<Backend>) backend.check_ranges(n, detail::map_over(bin_of, source), bins, counts);
  if constexpr (Backend::is_gpu) {
    gpu::histogram(backend, n, source, bin_of, bins, counts);
  } else {
    cpu::histogram(detail::host_workers(backend), n, detail::map_over(bin_of, source), bins, counts);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
