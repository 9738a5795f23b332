// A team's stable sort, in place and with no scratch, in O(n log^2 n / members).
//
// Merges that fit the team's registers go through them. Longer ones are halved by rotations until they do.
#pragma once

#include "../../seq/sort/in_place.hpp"
#include "member.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Member, class Keys, class Values, class Compare>
class team_sorter {
  template <class View>
  using held_t = typename std::conditional_t<is_discard_v<View>, type_identity<char>, value_of<View>>::type;
  static constexpr std::size_t row_bytes = sizeof(held_t<Keys>) + sizeof(held_t<Values>);
  static constexpr int run = row_bytes <= 8 ? 8 : row_bytes <= 32 ? 4 : 1;

 public:
  IMPEL_KERNEL_CODE team_sorter(const Member& member, const Keys& keys, const Values& values, const Compare& before)
      : member_(member), rows_{keys, values}, before_(before), window_(member.workers() * run) {}

  IMPEL_KERNEL_CODE void sort(index n) const {
    for (index first = member_.rank() * run; first < n; first += member_.size() * run) {
      rows_.insertion_sort(first, detail::min(first + run, n), before_);
    }
    member_.sync();
    for (index first = 0; first < n; first += window_) {
      const index last = detail::min(first + window_, n);
      const index own = first + member_.rank() * run;
      for (index half = run; half < last - first; half *= 2) {
        const index start = own & -(2 * half);
        merge_in_registers({start, detail::min(start + half, last), detail::min(start + 2 * half, last)}, own);
      }
    }
    seq::merge_runs_in_place(n, window_, rows_.keys, before_, *this);
  }

  // ---- For merge_runs_in_place.

  IMPEL_KERNEL_CODE bool merges_directly(const seq::adjacent_runs& runs) const {
    if (runs.last - runs.first > window_) return false;
    merge_in_registers(runs, runs.first + member_.rank() * run);
    return true;
  }

  IMPEL_KERNEL_CODE void rotate(index first, index middle, index last) const {
    if (first == middle || middle == last) return;
    member_.sync();  // every member has finished the search for these bounds
    reverse(first, middle);
    reverse(middle, last);
    member_.sync();
    reverse(first, last);
    member_.sync();
  }

 private:
  IMPEL_KERNEL_CODE void reverse(index first, index last) const {
    for (index i = member_.rank(); i < (last - first) / 2; i += member_.size()) rows_.swap(first + i, last - 1 - i);
  }

  /// Takes the next row of the merge of two runs, of which `used` is gone, and returns its position.
  IMPEL_KERNEL_CODE index take_next(const seq::adjacent_runs& runs, cut<index>& used) const {
    const bool from_b = used.a == runs.middle || (used.b < runs.last && rows_.precedes(used.b, used.a, before_));
    return from_b ? used.b++ : used.a++;
  }

  /// This member makes the outputs from `own` on. Under a comparator that is no strict weak order, a member may not
  /// stop where the next one starts. Each then finds its start by following the merge from its beginning.
  IMPEL_KERNEL_CODE void merge_in_registers(const seq::adjacent_runs& runs, index own) const {
    const int count = static_cast<int>(detail::clamp<index>(runs.last - own, 0, run));
    cut<index> used = count > 0 ? runs.cut_at(own, rows_.keys, before_) : cut<index>{};
    const index stop = count > 0 ? runs.cut_at(own + count, rows_.keys, before_).a : 0;

    slot<held_t<Keys>> keys[run];
    slot<held_t<Values>> values[run];
    gpu::zero_fill(keys);
    gpu::zero_fill(values);
    IMPEL_NO_UNROLL
    for (bool is_retry = false;; is_retry = true) {
      IMPEL_UNROLL
      for (int k = 0; k < run; ++k) {
        if (k >= count) continue;
        const index taken = take_next(runs, used);
        keys[k].put(rows_.keys(taken));
        if constexpr (!is_discard_v<Values>) values[k].put(rows_.values(taken));
      }
      if (is_retry || member_.count(used.a != stop).total == 0) break;
      used = {runs.first, runs.middle};
      for (index position = runs.first; count > 0 && position < own; ++position) take_next(runs, used);
    }
    member_.sync();
    IMPEL_UNROLL
    for (int k = 0; k < run; ++k) {
      if (k >= count) continue;
      rows_.keys(own + k, keys[k].value);
      rows_.values(own + k, values[k].value);
    }
    member_.sync();
  }

  const Member& member_;
  seq::swappable_items<Keys, Values> rows_;
  const Compare& before_;
  index window_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
