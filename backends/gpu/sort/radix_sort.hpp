// The radix_sort primitive: a stable sort by the unsigned code that an encoder gives each key (base/key_encoding.hpp).
// It runs the path that choose.hpp selects: a multiway merge of sorted tiles for a short input, and otherwise the
// hybrid or the LSD radix sort of radix/radix_sorter.hpp.
#pragma once

#include "choose.hpp"
#include "merge/multiway_sort.hpp"
#include "radix/radix_sorter.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Vendor, class Keys, class Values, class Encoder>
void radix_sort(call<Vendor>& call, index n, const key_value_view<Keys, Values>& user, const Encoder& encode) {
  using tile_kernel = radix::bucket_kernel<Keys, Values, Encoder>;
  if (n < 2) return;
  const sort_path_set paths = gpu::choose_sort_paths(
      {n, call.multiprocessors(), call.is_blocking() ? sort_context::blocking : sort_context::queued, sort_order::radix,
       item_bytes_v<Keys, Values>, tile_kernel::tile, Encoder::bit_count},
      sort_trace.forced);

  if (paths.contains(sort_path::multiway_merge)) {
    // An input that fits in one tile needs no merge at all.
    const int longest_run = n <= tile_kernel::tile
                                ? tile_kernel::tile
                                : detail::min(tile_kernel::tile, tuning::multiway_merge::max_first_run);
    multiway_sorter<Keys, Values, encoded_less<Encoder>> sorter(n, {encode}, longest_run);
    call.take_scratch([&](arena& memory) { sorter.lay_out(memory, user); });
    tile_kernel::sort_tiles(call, sorter.passes(), sorter.first_run(), encode);
    sorter.merge_tiles(call, nullptr);
    sort_trace[sort_path::multiway_merge] = sort_outcome::finished;
    return;
  }

  radix_sorter<Vendor, Keys, Values, Encoder> sorter(call, n, encode);
  call.take_scratch([&](arena& memory) { sorter.lay_out(memory, user); });
  std::uint64_t* const counters = call.take_grid_state(sorter.counter_count).counters;
  if constexpr (radix::may_use_buckets_v<Encoder>) {
    if (paths.contains(sort_path::hybrid_radix)) {
      const bool is_hybrid = sort_trace.record(sort_path::hybrid_radix, sorter.sort_hybrid(call, counters));
      if (!is_hybrid) sort_trace[sort_path::lsd_radix] = sort_outcome::finished;  // sort_hybrid has fallen back to it
      return;
    }
  }
  sorter.sort_lsd(call, counters);
  sort_trace[sort_path::lsd_radix] = sort_outcome::finished;
}

IMPEL_TUNED_NAMESPACE_END
