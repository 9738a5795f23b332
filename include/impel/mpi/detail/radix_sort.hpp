// The CPU's radix sort across ranks. All ranks partition their rows by one bucket map, and each bucket is sorted on
// the rank that it goes to. So the exchange comes between the two halves of one local sort, and nothing is merged.
//
// Only a bucket in which a share ends is sorted beforehand too, for the splitters to search.
#pragma once

#include <memory>

#include "../../../../backends/cpu/radix_sort.hpp"
#include "../../../../backends/seq/backend.hpp"
#include "../../detail/host_workers.hpp"
#include "../../sort.hpp"
#include "exchange.hpp"
#include "splitters.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

template <class Keys, class Values, class Encoder>
class bucket_sorter {
  static constexpr index row_bytes = row_bytes_v<Keys> + row_bytes_v<Values>;
  using row = seq::packed_row<row_bytes>;
  using passes = seq::typed_radix_passes<Keys, Values, Encoder>;

 public:
  /// Takes the memory. It involves no other rank.
  bucket_sorter(const communicator& ranks, const distribution& rows, const cpu::team& everyone,
                const row_views<Keys, Values>& home, const Encoder& encode)
      : ranks_(ranks),
        rows_(rows),
        encode_(encode),
        workers_(cpu::radix_team::for_sort(everyone, detail::larger(rows.length, rows.share), row_bytes)),
        scratch_(workers_, detail::larger(rows.length, rows.share), row_bytes, workers_.size()),
        outbox_(workers_, rows.length),
        outbound_(home.keys, home.values, encode, outbox_.data()),
        inbound_(home.keys, home.values, encode, scratch_.packed()) {}

  /// Leaves this rank's buckets packed in scratch, and returns their bounds.
  bounds deal_buckets() const {
    const cpu::team senders = cpu::radix_team::for_sort(workers_, rows_.length, row_bytes);
    const cpu::radix_team team(senders, outbound_, scratch_);
    const seq::bucket_map map = agree_on_map(team);
    bounds own(static_cast<std::size_t>(map.buckets()) + 1);
    ranks_.together([&] { std::copy_n(team.partition({0, rows_.length}, map), map.buckets(), own.begin() + 1); });

    exchange route(ranks_, seq::backend{}, cut_into_pieces(team, own));
    route.run(memory<row>{outbox_.data()}, memory<row>{static_cast<row*>(scratch_.packed())});
    bounds arrived;
    for (std::size_t k = 0; k < route.received().size(); k += ranks_.size()) arrived.push_back(route.received()[k]);
    return arrived;
  }

  /// Sorts those buckets into the columns.
  void finish(const bounds& buckets) const {
    const auto bucket_at = [&](index k) { return stretch(buckets, k); };
    cpu::radix_team(workers_, inbound_, scratch_)
        .finish(static_cast<index>(buckets.size()) - 1, rows_.share, bucket_at);
  }

 private:
  /// Past the last bucket there are only empty ones.
  static seq::range stretch(const bounds& buckets, std::size_t k) {
    return k + 1 < buckets.size() ? seq::range{buckets[k], buckets[k + 1]} : seq::range{buckets.back(), buckets.back()};
  }

  /// Each rank gives the sample a part in proportion to its rows.
  seq::bucket_map agree_on_map(const cpu::radix_team& team) const {
    const index total = rows_.present.back();
    const std::vector<int> wishes = ranks_.gather(team.buckets_for(total, ranks_.size()));
    const int wanted = *std::min_element(wishes.begin(), wishes.end());
    const index samples = wanted * seq::bucket_map::samples_per_bucket;
    const auto first_pick = [&](int rank) { return rows_.present[rank] * samples / total; };
    const seq::range picks{first_pick(ranks_.rank()), first_pick(ranks_.rank() + 1)};

    std::vector<std::uint64_t> sample(static_cast<std::size_t>(samples));
    auto codes = seq::code_summary::of_nothing();
    ranks_.together([&] {
      if (rows_.length > 0) codes = team.survey({0, rows_.length}, picks.size(), sample.data() + picks.first);
    });
    ranks_.combine_bytes(sample.data(), sample.size() * sizeof(std::uint64_t));
    for (const seq::code_summary& theirs : ranks_.gather(codes)) codes.include(theirs);
    return {codes, sample.data(), wanted};
  }

  /// Cuts the outbox at the ends of the shares and of the buckets, which are `own`.
  bounds cut_into_pieces(const cpu::radix_team& team, const bounds& own) const {
    const bounds all = ranks_.sum(own);
    std::vector<std::size_t> first_buckets;  // of each share
    for (const index first : rows_.even) {
      first_buckets.push_back(std::upper_bound(all.begin(), all.end(), first) - all.begin() - 1);
    }
    const bounds cuts = cut_shares(team, own, all, first_buckets);

    std::size_t pieces = 0;
    for (int r = 0; r < ranks_.size(); ++r) pieces = std::max(pieces, first_buckets[r + 1] - first_buckets[r] + 1);
    bounds sent = {0};
    for (int r = 0; r < ranks_.size(); ++r) {
      for (std::size_t piece = 0; piece + 1 < pieces; ++piece) {
        sent.push_back(detail::clamped(stretch(own, first_buckets[r] + piece).last, cuts[r], cuts[r + 1]));
      }
      sent.push_back(cuts[r + 1]);
    }
    return sent;
  }

  bounds cut_shares(const cpu::radix_team& team, const bounds& own, const bounds& all,
                    const std::vector<std::size_t>& first_buckets) const {
    const auto codes = detail::map_over(seq::packed_encoder<Keys, Encoder>{encode_}, memory<row>{outbox_.data()});
    std::vector<pivot<typename Encoder::bits>> pivots(rows_.even.size());
    splitter search(ranks_, rows_, seq::backend{}, codes, less<>(), pivots.data());
    std::vector<seq::range> straddlers;
    for (std::size_t cut = 1; cut < first_buckets.size(); ++cut) {
      const std::size_t k = first_buckets[cut];
      search.confine(cut, stretch(own, k), stretch(all, k));
      if (all[k] < rows_.even[cut] && all[k] >= rows_.even[cut - 1]) straddlers.push_back(stretch(own, k));
    }
    ranks_.together([&] {
      team.finish(static_cast<index>(straddlers.size()), rows_.length, [&](index k) { return straddlers[k]; });
      for (const seq::range& bucket : straddlers) outbound_.pack(bucket);
    });
    return search.run();
  }

  const communicator& ranks_;
  const distribution& rows_;
  Encoder encode_;
  cpu::team workers_;
  seq::radix_scratch scratch_;
  cpu::scratch_array<row> outbox_;
  passes outbound_;  // between the columns and the outbox
  passes inbound_;   // between the columns and the scratch
};

/// Wider rows are better sorted by position, and a checked build checks the local sorts.
template <class Backend, class Side, class Order>
inline constexpr bool sorts_by_buckets_v =
    !Backend::is_gpu && !is_checking_v<Backend> && Order::words == 1 &&
    row_bytes_v<decltype(Side::keys)> + row_bytes_v<decltype(Side::values)> <= 64;

/// With fewer rows to a rank, agreeing on buckets costs more than merging.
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
  const bounds buckets = sorter->deal_buckets();
  ranks.together([&] {
    mpi::resize_all(rows.share, keys, values);
    sorter->finish(buckets);
  });
}

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
