// Finds where to split every rank's sorted keys so that the partitions have exact global sizes.
//
// Elements are ordered by key, then by MPI rank, then by position, so there are no ties. For each split, every rank
// keeps a window of candidate elements. Each round picks one candidate per split as a pivot, has all ranks count their
// elements before it, and drops the candidates on one side of it. This is a quickselect for all splits at once.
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
  index position;  // on the rank that owns the pivot
  int owner;       // 1 + that rank, or 0 if the split has been found
};

template <class Keys>
struct fetch_pivot_key {
  Keys keys;
  pivot<value_t<Keys>>* pivots;

  IMPEL_INLINE void operator()(index split) const {
    if (pivots[split].owner != 0) pivots[split].key.put(keys(pivots[split].position));
  }
};

/// Replaces each pivot's position by the number of this rank's elements that precede it.
template <class Keys, class Compare>
struct count_before_pivot {
  sorted_search<search_goal::lower_bound, Keys, Compare> search;
  pivot<value_t<Keys>>* pivots;
  int own;

  IMPEL_INLINE void operator()(index split) const {
    auto& chosen = pivots[split];
    if (chosen.owner == 0 || chosen.owner == own) return;
    chosen.position = own < chosen.owner ? search.upper(chosen.key.value) : search.lower(chosen.key.value);
  }
};

template <class Backend, class Keys, class Compare>
class splitter {
  using pivot_type = pivot<value_t<Keys>>;

 public:
  /// `on_device` must have space for one pivot for each boundary of the even distribution.
  splitter(const communicator& ranks, const distribution& sizes, const Backend& backend, const Keys& keys,
           const Compare& before, pivot_type* on_device)
      : ranks_(ranks),
        sizes_(sizes),
        backend_(backend),
        search_{keys, sizes.length, before},
        on_device_(on_device),
        targets_(sizes.even),
        low_(targets_.size()),
        high_(targets_.size(), sizes.length),
        all_low_(targets_.size()),
        all_high_(targets_.size(), targets_.back()),
        pivots_(targets_.size()) {}

  /// Starts the search for one split from a smaller window. Keys outside the windows then need not be sorted, only on
  /// the correct side of each window.
  void confine(std::size_t split, seq::range own, seq::range all) {
    std::tie(low_[split], high_[split]) = std::pair(own.first, own.last);
    std::tie(all_low_[split], all_high_[split]) = std::pair(all.first, all.last);
  }

  /// Returns this rank's splits. If the comparator is inconsistent, it returns splits that only even out the lengths.
  bounds run() {
    for (std::uint64_t round = 0; close_finished_windows(); ++round) {
      choose_pivots(round);
      ranks_.together([&] { on_pivots(fetch_pivot_key<Keys>{search_.sorted, on_device_}); });
      ranks_.combine_bytes(pivots_.data(), pivots_.size() * sizeof(pivot_type));
      ranks_.together([&] { on_pivots(count_before_pivot<Keys, Compare>{search_, on_device_, ranks_.rank() + 1}); });
      narrow();
    }
    return ranks_.all(std::is_sorted(low_.begin(), low_.end())) ? low_ : sizes_.splits_by_position(ranks_.rank());
  }

 private:
  /// Closes the windows whose split is at one of their ends, and returns whether any window is still open.
  bool close_finished_windows() {
    for (std::size_t k = 0; k < targets_.size(); ++k) {
      if (all_high_[k] == targets_[k]) std::tie(low_[k], all_low_[k]) = std::pair(high_[k], all_high_[k]);
      if (all_low_[k] == targets_[k]) std::tie(high_[k], all_high_[k]) = std::pair(low_[k], all_low_[k]);
    }
    return all_low_ != all_high_;
  }

  /// For each split, one rank is drawn with probability proportional to its window's size. Its pivot is the element
  /// that would be right if all ranks had the same key distribution. Every third round it is the median instead, which
  /// bounds the number of rounds for any keys.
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

  /// Narrows the windows. Counts are clamped to them, so that each round drops its pivot even with an inconsistent
  /// comparator.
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
  const distribution& sizes_;
  Backend backend_;
  sorted_search<search_goal::lower_bound, Keys, Compare> search_;
  pivot_type* on_device_;
  const bounds& targets_;
  bounds low_;  // the windows on this rank
  bounds high_;
  bounds all_low_;  // the sums of the windows' bounds over all ranks
  bounds all_high_;
  std::vector<pivot_type> pivots_;
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
