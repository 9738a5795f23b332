// merge_sort: each worker sorts a share, and then all of them merge each level of the tree above the shares.
// Large inputs that are far from sorted go to sample_sort.hpp instead.
#pragma once

#include "../../seq/sort/merge/merge_sort.hpp"
#include "../runtime/worker_pool.hpp"
#include "sample_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Merges each pair of runs of `width` shares, which are on side `from`. Returns the side that then holds the rows.
/// `tasks` has room for three for each worker.
template <class Sorter>
seq::side merge_shares(const worker_pool& workers, const Sorter& sorter, seq::side from, index n, int width,
                       const scratch_array<seq::merge_task>& tasks) {
  const int shares = workers.size();
  const auto start = [&](int share) { return share < shares ? range{0, n}.part(share, shares).first : n; };
  const auto pair_at = [&](int share) {
    return seq::merge_task{
        {start(share), start(share + width)}, {start(share + width), start(share + 2 * width)}, start(share)};
  };
  const auto merger = sorter.into(seq::opposite(from));

  // Runs that overlap only at their ends are left in place, but for the overlap, which is merged and copied back.
  index overlap = 0;
  for (int share = 0; share < shares; share += 2 * width) overlap += merger.overlap_of(pair_at(share)).size();
  const bool copies_back = overlap < n / 2 && from == seq::side::home;
  constexpr index least_task = 1 << 10;
  const index task_size = detail::max(detail::divide_up(copies_back ? overlap : n, shares), least_task);

  // One thread makes all the cuts, so they cannot cross, whatever the comparator says.
  index count = 0;
  for (int share = 0; share < shares; share += 2 * width) {
    seq::merge_task rest = copies_back ? merger.overlap_of(pair_at(share)) : pair_at(share);
    for (index parts = detail::min(detail::divide_up(rest.size(), task_size + 1), 2 * shares - count); parts > 1;
         --parts) {
      tasks[count++] = merger.split_off(rest, rest.size() / parts);
    }
    if (rest.size() > 0) tasks[count++] = rest;
  }
  workers.run(static_cast<int>(count), [&](int task) { merger.merge(tasks[task]); });
  if (!copies_back) return seq::opposite(from);
  workers.run(static_cast<int>(count),
              [&](int task) { sorter.into(from).copy({tasks[task].out, tasks[task].out + tasks[task].size()}); });
  return from;
}

/// One merge of a sort, by all workers. Each makes the same cuts, up to its own part.
template <class Merger>
void parallel_merge(const worker_pool& everyone, const Merger& merger, const seq::merge_task& whole) {
  const worker_pool workers = everyone.for_pass(whole.size(), sizeof(index));
  workers.run([&](int worker) {
    seq::merge_task rest = whole;
    seq::merge_task own{};
    for (int k = 0; k <= worker; ++k) own = merger.split_off(rest, rest.size() / (workers.size() - k));
    merger.merge(own);
  });
}

template <class Keys, class Values, class Compare>
void merge_sort(const worker_pool& everyone, index n, const Keys& keys, const Values& values, const Compare& before) {
  using rows = seq::key_value_arrays<Keys, Values>;
  constexpr index least_share = 1 << 10;
  if (n < 2) return;
  const worker_pool workers = everyone.at_most(n < 4 * least_share ? 1 : n / least_share);
  const rows home{keys, values};
  const seq::spare_rows<rows> spare(workers, home, n);
  const scratch_array<seq::merge_task> tasks(workers, workers.size() == 1 ? 0 : 3 * workers.size());
  const seq::merge_sorter<rows, Compare> sorter{home, spare.get(), before};
  const auto share_of = [&](int worker) { return range{0, n}.part(worker, workers.size()); };

  if (cpu::sample_sort(workers, sorter, n)) return;
  workers.run([&](int worker) { sorter.sort(share_of(worker)); });
  seq::side current = seq::side::home;
  for (int width = 1; width < workers.size(); width *= 2) {
    current = cpu::merge_shares(workers, sorter, current, n, width, tasks);
  }
  if (current != seq::side::home) workers.run([&](int worker) { sorter.into(seq::side::home).copy(share_of(worker)); });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
