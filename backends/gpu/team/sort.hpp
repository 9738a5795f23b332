// A team's stable merge sort, in place and without scratch, in O(n log^2 n / members) time.
//
// Each member first sorts a few items by insertion. A merge that fits in the team's registers is done by merge path:
// the members read all their outputs, wait, and write them back. A longer merge is divided in two by a rotation, again
// and again, until the parts fit (seq::merge_runs_in_place).
#pragma once

#include "../../seq/sort/in_place.hpp"
#include "../tuning/tuning.hpp"
#include "member.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Member, class Keys, class Values, class Compare>
class team_sorter {
  template <class View>
  using element_t = typename std::conditional_t<is_discard_v<View>, type_identity<char>, value_of<View>>::type;
  /// How many items each member holds in registers.
  static constexpr int items_per_member = tuning::team_sort::items(sizeof(element_t<Keys>) + sizeof(element_t<Values>));

 public:
  IMPEL_KERNEL_CODE team_sorter(const Member& member, const Keys& keys, const Values& values, const Compare& before)
      : member_(member), items_{keys, values}, before_(before), tile_(member.workers() * items_per_member) {}

  IMPEL_KERNEL_CODE void sort(index n) const {
    // Sort short runs by insertion.
    for (index first = member_.rank() * items_per_member; first < n; first += member_.size() * items_per_member) {
      items_.insertion_sort(first, detail::min(first + items_per_member, n), before_);
    }
    member_.sync();

    // Merge them into runs of one tile.
    for (index first = 0; first < n; first += tile_) {
      const index last = detail::min(first + tile_, n);
      const index own = first + member_.rank() * items_per_member;
      for (index half = items_per_member; half < last - first; half *= 2) {
        const index start = own & -(2 * half);
        merge_in_registers({start, detail::min(start + half, last), detail::min(start + 2 * half, last)}, own);
      }
    }

    // Merge the tiles.
    seq::merge_runs_in_place(n, tile_, items_.keys, before_, *this);
  }

  // ---- The two operations that seq::merge_runs_in_place calls.

  /// Merges the runs if they fit in registers, and returns whether it did.
  IMPEL_KERNEL_CODE bool merges_directly(const seq::adjacent_runs& runs) const {
    if (runs.last - runs.first > tile_) return false;
    merge_in_registers(runs, runs.first + member_.rank() * items_per_member);
    return true;
  }

  IMPEL_KERNEL_CODE void rotate(index first, index middle, index last) const {
    if (first == middle || middle == last) return;
    member_.sync();  // no item may move until every member has finished searching for these bounds
    reverse(first, middle);
    reverse(middle, last);
    member_.sync();
    reverse(first, last);
    member_.sync();
  }

 private:
  IMPEL_KERNEL_CODE void reverse(index first, index last) const {
    for (index i = member_.rank(); i < (last - first) / 2; i += member_.size()) items_.swap(first + i, last - 1 - i);
  }

  /// One step of a serial merge: advances `used` past the next output, and returns that item's position.
  IMPEL_KERNEL_CODE index take_next(const seq::adjacent_runs& runs, position_pair<index>& used) const {
    const bool from_b = used.a == runs.middle || (used.b < runs.last && items_.precedes(used.b, used.a, before_));
    return from_b ? used.b++ : used.a++;
  }

  /// This member produces the outputs that start at `own`. If the comparator is not a strict weak order, one member may
  /// not stop where the next one starts. Each member then finds its start by replaying the merge from the beginning.
  IMPEL_KERNEL_CODE void merge_in_registers(const seq::adjacent_runs& runs, index own) const {
    const int count = static_cast<int>(detail::clamp<index>(runs.last - own, 0, items_per_member));
    position_pair<index> used = count > 0 ? runs.cut_at(own, items_.keys, before_) : position_pair<index>{};
    const index stop = count > 0 ? runs.cut_at(own + count, items_.keys, before_).a : 0;

    slot<element_t<Keys>> keys[items_per_member];
    slot<element_t<Values>> values[items_per_member];
    gpu::zero_fill(keys);
    gpu::zero_fill(values);
    IMPEL_NO_UNROLL
    for (bool is_retry = false;; is_retry = true) {
      IMPEL_UNROLL
      for (int k = 0; k < items_per_member; ++k) {
        if (k >= count) continue;
        const index taken = take_next(runs, used);
        keys[k].put(items_.keys(taken));
        if constexpr (!is_discard_v<Values>) values[k].put(items_.values(taken));
      }
      if (is_retry || member_.count(used.a != stop).total == 0) break;
      used = {runs.first, runs.middle};
      for (index position = runs.first; count > 0 && position < own; ++position) take_next(runs, used);
    }
    member_.sync();
    IMPEL_UNROLL
    for (int k = 0; k < items_per_member; ++k) {
      if (k >= count) continue;
      items_.keys(own + k, keys[k].value);
      items_.values(own + k, values[k].value);
    }
    member_.sync();
  }

  const Member& member_;
  seq::swappable_items<Keys, Values> items_;
  const Compare& before_;
  index tile_;  // how many items the whole team holds in registers
};

IMPEL_TUNED_NAMESPACE_END
