// The CPU's radix sort across ranks. All ranks partition their rows by one bucket map, and each bucket is sorted on
// the rank that it goes to. So the exchange comes between the two halves of one local sort, and nothing is merged.
//
// Only a bucket in which a share ends is sorted beforehand too, for the splitters to search.
#pragma once

#include <memory>

#include "../../detail/primitives/radix_sort.hpp"
#include "../../detail/primitives/runtime.hpp"
#include "../../detail/primitives/workers.hpp"
#include "../../sort.hpp"
#include "bucket_layout.hpp"
#include "exchange.hpp"
#include "splitters.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

template <class Keys, class Values, class Encoder>
class bucket_sorter {
  static constexpr index row_bytes = row_bytes_v<Keys> + row_bytes_v<Values>;
  using row = seq::packed_item<row_bytes>;
  using row_encoder = seq::packed_encoder<Keys, Encoder>;
  using passes = seq::typed_radix_passes<Keys, Values, Encoder>;

 public:
  /// Takes the room for the rows. It involves no other rank.
  bucket_sorter(const communicator& ranks, const distribution& rows, const cpu::worker_pool& everyone,
                const row_views<Keys, Values>& home, const Encoder& encode)
      : ranks_(ranks),
        rows_(rows),
        home_(home),
        encode_(encode),
        workers_(cpu::parallel_radix_sorter::workers_for(everyone, detail::max(rows.length, rows.share), row_bytes)),
        scratch_(workers_, detail::max(rows.length, rows.share), row_bytes, workers_.size()),
        outbox_(workers_, rows.length) {}

  /// Brings this rank's buckets into its scratch, and only reads the columns.
  void exchange_buckets() {
    const passes outbound(home_.keys, home_.values, encode_, outbox_.data());
    const cpu::worker_pool senders = cpu::parallel_radix_sorter::workers_for(workers_, rows_.length, row_bytes);
    const cpu::parallel_radix_sorter sorter(senders, outbound, scratch_);
    const seq::bucket_map map = agree_on_map(sorter);
    bucket_layout buckets;
    ranks_.together([&] {
      buckets.own.resize(static_cast<std::size_t>(map.buckets()) + 1);
      std::copy_n(sorter.partition({0, rows_.length}, map), map.buckets(), buckets.own.begin() + 1);
      buckets.all = buckets.own;
    });
    buckets.all = ranks_.sum(std::move(buckets.all));
    buckets.join_small_neighbours();

    ranks_.together([&] { sort_straddlers(buckets); });
    const bounds cuts = cut_shares(buckets);
    bounds pieces;
    ranks_.together([&] { pieces = buckets.pieces(rows_.even, cuts); });
    exchange route(ranks_, seq::backend{}, std::move(pieces));
    route.run(outbox(), span<row>{static_cast<row*>(scratch_.packed())});
    arrived_ = std::move(route).received();
  }

  /// Sorts those buckets into the columns. Each is a piece from every rank.
  void finish() const {
    const passes inbound(home_.keys, home_.values, encode_, scratch_.packed());
    const index count = static_cast<index>(arrived_.size() - 1) / ranks_.size();
    cpu::parallel_radix_sorter(workers_, inbound, scratch_).sort_buckets(count, rows_.share, [&](index k) {
      return seq::range{arrived_[k * ranks_.size()], arrived_[(k + 1) * ranks_.size()]};
    });
  }

 private:
  span<row> outbox() const { return {outbox_.data()}; }

  /// Each rank gives the sample a part in proportion to its rows.
  seq::bucket_map agree_on_map(const cpu::parallel_radix_sorter& sorter) const {
    const index total = rows_.present.back();
    const std::vector<int> wishes = ranks_.gather(sorter.buckets_for(total, ranks_.size()));
    const int wanted = *std::min_element(wishes.begin(), wishes.end());
    const index samples = index{wanted} * seq::bucket_map::samples_per_bucket;
    const auto first_pick = [&](int rank) { return rows_.present[rank] * samples / total; };
    const seq::range picks{first_pick(ranks_.rank()), first_pick(ranks_.rank() + 1)};

    std::uint64_t* const sample = scratch_.sample_storage({0, rows_.share});
    std::fill_n(sample, samples, 0);
    auto codes = seq::key_summary::empty();
    ranks_.together([&] {
      if (rows_.length > 0) codes = sorter.summarize({0, rows_.length}, picks.size(), sample + picks.first);
    });
    ranks_.combine_bytes(sample, static_cast<std::size_t>(samples) * sizeof(*sample));
    for (const seq::key_summary& theirs : ranks_.gather(codes)) codes.include(theirs);
    return {codes, sample, wanted};
  }

  /// Sorts, within the outbox, each bucket that several shares divide.
  void sort_straddlers(const bucket_layout& buckets) const {
    const seq::typed_radix_passes<span<row>, discard, row_encoder> in_outbox(outbox(), {}, {encode_},
                                                                             scratch_.packed());
    std::vector<seq::range> straddlers;
    for (int r = 1; r < ranks_.size(); ++r) {
      const std::size_t k = buckets.holding(rows_.even[r]);
      const bool starts_in_share_before = rows_.even[r - 1] <= buckets.all[k] && buckets.all[k] < rows_.even[r];
      if (starts_in_share_before) in_outbox.pack(straddlers.emplace_back(bucket_layout::at(buckets.own, k)));
    }
    cpu::parallel_radix_sorter(workers_, in_outbox, scratch_)
        .sort_buckets(static_cast<index>(straddlers.size()), rows_.length, [&](index k) { return straddlers[k]; });
  }

  bounds cut_shares(const bucket_layout& buckets) const {
    std::vector<pivot<typename Encoder::bits>> pivots(rows_.even.size());
    splitter search(ranks_, rows_, seq::backend{}, detail::map_over(row_encoder{encode_}, outbox()), less<>(),
                    pivots.data());
    for (int cut = 1; cut <= ranks_.size(); ++cut) {
      const std::size_t k = buckets.holding(rows_.even[cut]);
      search.confine(cut, bucket_layout::at(buckets.own, k), bucket_layout::at(buckets.all, k));
    }
    return search.run();
  }

  const communicator& ranks_;
  const distribution& rows_;
  row_views<Keys, Values> home_;
  Encoder encode_;
  cpu::worker_pool workers_;
  seq::radix_scratch scratch_;
  cpu::scratch_array<row> outbox_;
  bounds arrived_;
};

/// Rows of more than a cache line are better sorted by position. A checked build has its checks in the local sort.
template <class Backend, class Side, class Order>
inline constexpr bool sorts_by_buckets_v =
    !Backend::is_gpu && !is_checking_v<Backend> && Order::words == 1 &&
    row_bytes_v<decltype(Side::keys)> + row_bytes_v<decltype(Side::values)> <= 64;

/// A shorter share has the scratch for too few buckets.
inline constexpr index least_bucketed_share = 4 << 10;

template <class Backend, class Keys, class Values, class Encoder>
void radix_sort(const communicator& ranks, const distribution& rows, const Backend& backend, Keys& keys, Values& values,
                const Encoder& encode) {
  using side = decltype(mpi::views_of(backend, keys, values));
  using sorter_type = bucket_sorter<decltype(side::keys), decltype(side::values), Encoder>;
  std::unique_ptr<sorter_type> sorter;
  ranks.together([&] {
    mpi::reserve_all(rows.share, keys, values);
    sorter = std::make_unique<sorter_type>(ranks, rows, detail::host_workers(backend),
                                           mpi::views_of(backend, keys, values), encode);
  });
  sorter->exchange_buckets();
  ranks.together([&] {
    mpi::resize_all(rows.share, keys, values);
    sorter->finish();
  });
}

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
