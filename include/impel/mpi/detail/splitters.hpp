// Cuts every rank's sorted keys at exact global ranks.
//
// Rows are ordered by key, then rank, then position, so no two tie and any global rank is one row. Each cut keeps a
// window of candidates on every rank. A round picks one candidate for each cut, has all ranks count their rows before
// it, and so drops every candidate on one side of it: a quickselect, for all cuts at once.
#pragma once

#include <algorithm>

#include "../../binary_search.hpp"
#include "../../detail/primitives/for_each.hpp"
#include "../../detail/primitives/workers.hpp"
#include "distribution.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

template <class Key>
struct pivot {
  slot<Key> key;
  index position;  // on its rank
  int owner;       // 1 + that rank, or 0 for a cut that is settled
};

template <class Keys>
struct fetch_pivot_key {
  Keys keys;
  pivot<value_t<Keys>>* pivots;

  IMPEL_INLINE void operator()(index cut) const {
    if (pivots[cut].owner != 0) pivots[cut].key.put(keys(pivots[cut].position));
  }
};

/// Replaces each pivot's position by the number of this rank's rows that precede it.
template <class Keys, class Compare>
struct count_before_pivot {
  sorted_search<search_goal::lower_bound, Keys, Compare> search;
  pivot<value_t<Keys>>* pivots;
  int own;

  IMPEL_INLINE void operator()(index cut) const {
    auto& chosen = pivots[cut];
    if (chosen.owner == 0 || chosen.owner == own) return;
    chosen.position = own < chosen.owner ? search.upper(chosen.key.value) : search.lower(chosen.key.value);
  }
};

template <class Backend, class Keys, class Compare>
class splitter {
  using pivot_type = pivot<value_t<Keys>>;

 public:
  /// `on_device` has room for a pivot for each of the even bounds.
  splitter(const communicator& ranks, const distribution& rows, const Backend& backend, const Keys& keys,
           const Compare& before, pivot_type* on_device)
      : ranks_(ranks),
        rows_(rows),
        backend_(backend),
        search_{keys, rows.length, before},
        on_device_(on_device),
        targets_(rows.even),
        low_(targets_.size()),
        high_(targets_.size(), rows.length),
        all_low_(targets_.size()),
        all_high_(targets_.size(), targets_.back()),
        pivots_(targets_.size()) {}

  /// Starts a cut from a smaller window. Outside the windows, keys then need only lie on the correct side of each.
  void confine(std::size_t cut, seq::range own, seq::range all) {
    std::tie(low_[cut], high_[cut]) = std::pair(own.first, own.last);
    std::tie(all_low_[cut], all_high_[cut]) = std::pair(all.first, all.last);
  }

  /// If the comparator contradicts itself, the cuts only even out the shares.
  bounds run() {
    for (std::uint64_t round = 0; settle(); ++round) {
      choose_pivots(round);
      ranks_.together([&] { on_pivots(fetch_pivot_key<Keys>{search_.sorted, on_device_}); });
      ranks_.combine_bytes(pivots_.data(), pivots_.size() * sizeof(pivot_type));
      ranks_.together([&] { on_pivots(count_before_pivot<Keys, Compare>{search_, on_device_, ranks_.rank() + 1}); });
      narrow();
    }
    return ranks_.all(std::is_sorted(low_.begin(), low_.end())) ? low_ : rows_.cuts_by_position(ranks_.rank());
  }

 private:
  /// Closes the windows whose cut is at one of their ends, and says whether any stays open.
  bool settle() {
    for (std::size_t k = 0; k < targets_.size(); ++k) {
      if (all_high_[k] == targets_[k]) std::tie(low_[k], all_low_[k]) = std::pair(high_[k], all_high_[k]);
      if (all_low_[k] == targets_[k]) std::tie(high_[k], all_high_[k]) = std::pair(low_[k], all_low_[k]);
    }
    return all_low_ != all_high_;
  }

  /// A rank is drawn by the size of its window. It offers the row that would be right if all ranks' keys were alike,
  /// and every third round its median, which bounds the rounds whatever they are.
  void choose_pivots(std::uint64_t round) {
    std::vector<index> widths(targets_.size());
    for (std::size_t k = 0; k < widths.size(); ++k) widths[k] = high_[k] - low_[k];
    const std::vector<index> earlier = ranks_.sum_before(widths);
    std::memset(static_cast<void*>(pivots_.data()), 0, pivots_.size() * sizeof(pivot_type));
    for (std::size_t k = 0; k < widths.size(); ++k) {
      const index candidates = all_high_[k] - all_low_[k];
      if (candidates == 0) continue;
      const auto drawn =
          static_cast<index>(detail::scrambled(round * widths.size() + k) % static_cast<std::uint64_t>(candidates));
      if (drawn < earlier[k] || drawn >= earlier[k] + widths[k]) continue;
      const double fraction =
          round % 3 == 2 ? 0.5 : static_cast<double>(targets_[k] - all_low_[k]) / static_cast<double>(candidates);
      pivots_[k].position =
          low_[k] + detail::min(static_cast<index>(fraction * static_cast<double>(widths[k])), widths[k] - 1);
      pivots_[k].owner = ranks_.rank() + 1;
    }
  }

  template <class F>
  void on_pivots(const F& f) {
    const std::size_t bytes = pivots_.size() * sizeof(pivot_type);
    backend_.copy_bytes(on_device_, pivots_.data(), bytes);
    primitives::for_each_index(backend_, static_cast<index>(pivots_.size()), f);
    backend_.copy_bytes(pivots_.data(), on_device_, bytes);
  }

  /// Counts stay within their windows, so that each round drops its pivot under any comparator.
  void narrow() {
    std::vector<index> counts(targets_.size());
    for (std::size_t k = 0; k < counts.size(); ++k) counts[k] = detail::clamp(pivots_[k].position, low_[k], high_[k]);
    const std::vector<index> all_counts = ranks_.sum(counts);
    for (std::size_t k = 0; k < counts.size(); ++k) {
      if (pivots_[k].owner == 0) continue;
      if (all_counts[k] >= targets_[k]) {
        high_[k] = counts[k];
        all_high_[k] = all_counts[k];
      } else {
        low_[k] = counts[k] + (pivots_[k].owner == ranks_.rank() + 1 ? 1 : 0);
        all_low_[k] = all_counts[k] + 1;
      }
    }
  }

  const communicator& ranks_;
  const distribution& rows_;
  Backend backend_;
  sorted_search<search_goal::lower_bound, Keys, Compare> search_;
  pivot_type* on_device_;
  const bounds& targets_;
  bounds low_;  // the windows on this rank
  bounds high_;
  bounds all_low_;  // and their sums over the ranks
  bounds all_high_;
  std::vector<pivot_type> pivots_;
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
