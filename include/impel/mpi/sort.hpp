/// sort(comm, keys[, comp]) and sort_by_key(comm, keys, values[, comp]) sort stably across ranks, and resize the
/// vectors to shares that differ by at most one, the longer ones first. Keys and values are each a vector, or
/// columns(...).
///
/// Each row crosses the network at most once. A rank takes all its memory before any row moves, so if that runs out,
/// the vectors are as they were.
#pragma once

#include "../sort.hpp"
#include "detail/merge_sort.hpp"
#include "detail/radix_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

template <class Keys, class Compare>
bool is_sorted_on_each_rank(const communicator& ranks, index length, Keys& keys, const Compare& compare) {
  bool is_sorted = false;
  ranks.together([&] { is_sorted = impel::is_sorted(mpi::begin_of(keys), mpi::begin_of(keys) + length, compare); });
  return ranks.all(is_sorted);
}

template <class Keys, class Values, class Compare>
void sort_tables(MPI_Comm comm, Keys& keys, Values& values, const Compare& compare) {
  communicator& ranks = communicator::of(comm);
  auto backend = mpi::backend_over_tables(keys, values);
  const distribution rows(ranks, keys, values);
  using side = decltype(mpi::views_of(backend, keys, values));
  if (ranks.size() == 1) {
    const side home = mpi::views_of(backend, keys, values);
    return detail::sort_views(backend, rows.length, home.keys, home.values, compare);
  }

  using key = value_t<decltype(side::keys)>;
  if constexpr (sorts_by_buckets_v<decltype(backend), side, decltype(detail::lower_order<key>(backend, compare))>) {
    // Sorted runs cost no local sort, and often little merging.
    if (rows.even.back() / ranks.size() >= least_bucketed_share &&
        !mpi::is_sorted_on_each_rank(ranks, rows.length, keys, compare)) {
      const auto order = detail::lower_order<key>(backend, compare);
      return mpi::radix_sort(ranks, rows, backend, keys, values, order.template encoder<0>());
    }
  }
  mpi::merge_sort(ranks, rows, backend, keys, values, compare);
}

template <class Table>
using row_of_t = iterator_value_t<decltype(mpi::begin_of(std::declval<Table&>()))>;

}  // namespace detail::mpi

namespace mpi {

template <class Keys, class Compare = less<detail::mpi::row_of_t<Keys>>>
void sort(MPI_Comm comm, Keys&& keys, Compare before = {}) {
  detail::discard no_values;
  detail::mpi::sort_tables(comm, keys, no_values, before);
}

template <class Keys, class Values, class Compare = less<detail::mpi::row_of_t<Keys>>>
void sort_by_key(MPI_Comm comm, Keys&& keys, Values&& values, Compare before = {}) {
  detail::mpi::sort_tables(comm, keys, values, before);
}

}  // namespace mpi
IMPEL_NAMESPACE_END
