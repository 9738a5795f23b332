// One pass of a radix sort: a stable partition by one digit, which reads and writes each item once (Adinets and
// Merrill, "Onesweep", 2022).
//
// A block ranks the keys of a tile by their digit, and publishes the bins' counts. While other blocks do the same, it
// reorders the tile in shared memory. It then learns by decoupled look-back where each bin of the tile goes in the
// output (tile_status.hpp), and writes each bin as one contiguous run.
#pragma once

#include "../../block/arrays.hpp"
#include "../../block/look_back.hpp"
#include "tile_status.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

template <class Keys, class Values, class Encoder>
struct onesweep_kernel {
  using config = tuning::radix_pass;
  using key = value_t<Keys>;
  using view = key_value_view<Keys, Values>;
  static constexpr std::size_t shared_limit = config::shared_limit;
  static constexpr int threads = config::threads;
  static constexpr int resident_blocks = config::resident_blocks;
  static constexpr int items = config::items(element_bytes_v<Keys>, element_bytes_v<Values>);
  static constexpr int tile = threads * items;

  template <int Width>
  struct storage {
    union {
      std::uint32_t warp_counts[threads / Width * bins];
      // The keys pass through this, and then the values.
      alignas(shared_alignment_v<config>) unsigned char exchange[tile * exchange_bytes_v<Keys, Values>];
    };
    std::uint16_t warp_starts[threads / Width * bins];  // where each warp's first key of each bin goes in the tile
    index offsets[bins];  // for each bin, an output position minus the position in the sorted tile
    std::uint32_t warp_sums[bins / Width];
    atomic_rank lanes[Width <= 32 ? Width : 1];
    std::uint32_t tile_number;
    // These stay the same. GPUs have no registers left to hold them.
    view from;  // the portion's items
    view to;
    int length;  // of the portion
    digit own_digit;
    slot<linear_code> linear;
  };

  radix_buffers<Keys, Values> buffers;
  Encoder encode;
  portion work;
  launch_kind step;
  /// The items of each thread: `items`, or a smaller multiple of items_per_batch. A small input gets small tiles, to
  /// use more multiprocessors.
  int stripes;
  bool is_persistent;  // there are fewer blocks than tiles

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (!work.is_needed()) return;
    if (group.warp() == 1 && Group::width <= 32)
      shared.lanes[group.lane()] = atomic_rank::of_lane(group.lane(), Group::width);
    if (group.rank() == threads - 1) {
      const sort_plan& plan = *work.plan;
      shared.from = buffers.after(work.pass, plan.summary.passes).advanced(work.first);
      shared.to = buffers.after(work.pass + 1, plan.summary.passes);
      shared.length = static_cast<int>(detail::min(plan.n - work.first, index{work.tiles} * work.tile));
      shared.own_digit = plan.digits[work.pass];
      shared.linear.put(plan.linear);
    }

    IMPEL_NO_UNROLL
    do {
      // Take a tile. A look-back may wait only for tiles that have started, so a single pass hands them out in order,
      // from an atomic counter. Taking one any earlier would keep the look-backs of later tiles waiting.
      if (group.rank() == 0) {
        shared.tile_number = step == launch_kind::single_pass ? group.add(work.tile_counter, 1)
                                                              : static_cast<std::uint32_t>(group.block());
      }
      group.sync();
      if (index{shared.tile_number} * work.tile >= shared.length) return;
      sort_tile(gpu::with_opaque_rank<threads>(group), shared);
    } while (is_persistent);
  }

 private:
  /// Each of `places` has an item's bin in its upper half. This puts the item's rank among the warp's items of that bin
  /// in the lower half, and counts the warp's items.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE void rank_in_warps(const Group& group, Storage& shared, std::uint32_t (&places)[items]) const {
    std::uint32_t* const counts = shared.warp_counts + group.rank() / Group::width * bins;
    const auto clear_counts = [&] {
      IMPEL_UNROLL
      for (int bin = 0; bin < bins; bin += Group::width) counts[bin + group.rank() % Group::width] = 0;
      group.sync_warp();
    };
    if constexpr (atomic_rank::supports(Group::width, items)) {
      // Atomics on one bin take turns, so they are slower than ballots if many lanes share it.
      const auto peers = group.template match<digit_bits>(Group::opaque(places[0] >> 16));
      if (group.ballot(Group::popcount(peers) > config::max_atomic_peers) == 0) {
        clear_counts();
        const atomic_rank own = shared.lanes[group.rank() % Group::width];
        std::uint32_t heaviest = 0;
        radix::for_batches<items>(
            stripes, [&](int k) { return own.add(group, counts + (places[k] >> 16)); },
            [&](int k, const atomic_rank::counter_values& counter) {
              places[k] |= counter.rank();
              heaviest = detail::max(heaviest, counter.added());
            });
        if (group.ballot(heaviest >= own.limit) == 0) return;
      }
    }
    clear_counts();

    // If the warp has only one bin, as under a hot key or in sorted runs, an item's rank is its position.
    const std::uint32_t first_bin = group.shuffle_word(places[0] >> 16, 0);
    std::uint32_t differences = 0;
    radix::for_batches<items>(stripes, [&](int k) { differences |= places[k] >> 16 ^ first_bin; });
    if (group.ballot(differences != 0) == 0) {
      const int lane = group.rank() % Group::width;
      if (lane == 0) counts[first_bin] = stripes * Group::width;
      radix::for_batches<items>(stripes, [&](int k) { places[k] = first_bin << 16 | (k * Group::width + lane); });
      return;
    }
    radix::for_batches<items>(stripes, [&](int k) {
      places[k] = (places[k] & 0xffff0000) | radix::rank_in_warp(group, counts, places[k] >> 16);
    });
  }

  template <class Group, class Storage>
  IMPEL_KERNEL_CODE void sort_tile(const Group& group, Storage& shared) const {
    constexpr int width = Group::width;
    const std::uint32_t number = shared.tile_number;
    const int first = static_cast<int>(number) * work.tile;
    const int count = detail::min(shared.length - first, work.tile);
    const Encoder& encoder = radix::loaded(encode, 0);
    const digit own_digit = shared.own_digit;

    // Load the keys, striped within each warp.
    const int own_first = group.rank() / width * width * stripes + group.rank() % width;
    const auto from = [&] { return shared.from.advanced(first).in_global_memory(group); };
    slot<key> keys[items];
    radix::load_batches<width>(group, from().keys, own_first, count, stripes, keys);
    if (group.rank() == threads - 1) {
      gpu::prefetch(group, shared.from.values, first, count, shared.length);
      gpu::prefetch(group, shared.from.keys, first + index{config::prefetched_tiles} * work.tile, work.tile,
                    shared.length);
    }

    // Rank the keys within each warp. Lanes past the end of a partial tile count as the last keys of the last bin,
    // where they displace nothing.
    std::uint32_t places[items] = {};
    radix::with_digit_code(encoder, shared.linear.value, [&](const auto& code_of) {
      radix::for_batches<items>(stripes, [&](int k) { places[k] = own_digit(code_of(keys[k].value)) << 16; });
    });
    if (count < work.tile) {
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) places[k] = k * width < count - own_first ? places[k] : (bins - 1) << 16;
    }
    rank_in_warps(group, shared, places);

    // Publish the tile's counts and scan them.
    const auto without_padding = [&](std::uint32_t total) {
      return group.rank() == bins - 1 ? total - (work.tile - count) : total;
    };
    constexpr std::uint32_t count_mask = atomic_rank::supports(width, items) ? atomic_rank::count_mask : UINT16_MAX;
    const bin_range own_bin = radix::scan_warp_counts<threads, count_mask>(
        group, shared.warp_counts, shared.warp_starts, shared.warp_sums, [&](int bin, std::uint32_t total) {
          if (step != launch_kind::resolve) work.publish_count(group, number, bin, without_padding(total));
        });
    if (step == launch_kind::publish) return;

    // Scatter the keys to shared memory, and start loading the values.
    const Keys sorted_keys = gpu::columns_at<tile, Keys>(shared.exchange);
    const std::uint16_t* const starts = shared.warp_starts + group.rank() / width * bins;
    radix::for_batches<items>(
        stripes, [&](int k) { return starts[places[k] >> 16]; },
        [&](int k, std::uint32_t start) {
          places[k] = (places[k] & 0xffff) + start;
          sorted_keys(places[k], keys[k].value);
        });
    [[maybe_unused]] slot<value_t<std::conditional_t<is_discard_v<Values>, Keys, Values>>> values[items];
    if constexpr (!is_discard_v<Values>)
      radix::load_batches<width>(group, from().values, own_first, count, stripes, values);

    // Look back, with one thread for each bin.
    if (group.rank() < bins) {
      shared.offsets[group.rank()] =
          work.look_back(group, number, shared.own_digit, group.rank(), without_padding(own_bin.count)) - own_bin.start;
    }
    group.sync();

    // Write the keys, and keep their bins for the values.
    radix::with_digit_code(encoder, shared.linear.value, [&](const auto& code_of) {
      write(group, shared, count, sorted_keys, shared.to.in_global_memory(group).keys, [&](int k, const key& own) {
        const std::uint32_t bin = own_digit(code_of(own));
        if (!is_discard_v<Values>) places[k] = Group::opaque(places[k] | bin << 16);
        return bin;
      });
    });

    // Scatter the values to shared memory, and write them.
    if constexpr (!is_discard_v<Values>) {
      const Values sorted_values = gpu::columns_at<tile, Values>(shared.exchange);
      group.sync();
      radix::for_batches<items>(stripes, [&](int k) { sorted_values(places[k] & 0xffff, values[k].value); });
      group.sync();
      write(group, shared, count, sorted_values, shared.to.in_global_memory(group).values,
            [&](int k, const auto& /*value*/) { return places[k] >> 16; });
    }
  }

  /// Writes the sorted tile, striped over the block. Past the end of a partial tile, threads write its last element
  /// again.
  template <class Group, class Storage, class Columns, class BinAt>
  IMPEL_KERNEL_CODE void write(const Group& group, const Storage& shared, int count, const Columns& sorted,
                               const Columns& to, const BinAt& bin_at) const {
    struct output {
      value_t<Columns> element;
      index position;
    };
    const auto rank = static_cast<int>(Group::opaque(group.rank()));
    radix::for_batches<items>(
        stripes,
        [&](int k) {
          const auto place = static_cast<std::uint32_t>(detail::min(k * threads + rank, count - 1));
          const value_t<Columns> element = sorted(place);
          return output{element, shared.offsets[bin_at(k, element)] + place};
        },
        [&](int /*k*/, const output& next) { to(next.position, next.element); });
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
