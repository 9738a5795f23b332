/// \file
/// `sort(comm, keys[, comp])` and `sort_by_key(comm, keys, values[, comp])` sort stably across ranks, and resize the
/// vectors to shares that differ by at most one, the longer ones first. Keys and values are each a vector, or
/// columns(...).
///
/// Each element crosses the network at most once. A rank allocates all its memory before any element moves, so if
/// memory runs out, the vectors are unchanged.
#pragma once

#include "../sort.hpp"
#include "detail/merge_sort.hpp"
#include "detail/radix_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

template <class Keys, class Compare>
bool
is_sorted_on_each_rank(const communicator& ranks, index length, Keys& keys, const Compare& compare) {
  bool is_sorted = false;
  ranks.together([&] { is_sorted = impel::is_sorted(mpi::begin_of(keys), mpi::begin_of(keys) + length, compare); });
  return ranks.all(is_sorted);
}

template <class Keys, class Values, class Compare>
void
sort_tables(MPI_Comm comm, Keys& keys, Values& values, const Compare& compare) {
  communicator& ranks = communicator::of(comm);
  auto backend = mpi::backend_over_tables(keys, values);
  const distribution sizes(ranks, keys, values);
  using buffer = decltype(mpi::views_of(backend, keys, values));
  if (ranks.size() == 1) {
    const buffer user_data = mpi::views_of(backend, keys, values);
    return detail::sort_views(backend, sizes.length, user_data.keys, user_data.values, compare);
  }

  using key = value_t<decltype(buffer::keys)>;
  if constexpr (sorts_by_buckets_v<decltype(backend), buffer, decltype(detail::lower_order<key>(backend, compare))>) {
    // Input that is already sorted on each rank goes to the merge sort, where it costs no local sort and often little
    // merging.
    if (sizes.even.back() / ranks.size() >= min_radix_sort_share &&
        !mpi::is_sorted_on_each_rank(ranks, sizes.length, keys, compare)) {
      const auto order = detail::lower_order<key>(backend, compare);
      return mpi::radix_sort(ranks, sizes, backend, keys, values, order.template encoder<0>());
    }
  }
  mpi::merge_sort(ranks, sizes, backend, keys, values, compare);
}

template <class Table>
using table_value_t = iterator_value_t<decltype(mpi::begin_of(std::declval<Table&>()))>;

}  // namespace detail::mpi

namespace mpi {

template <class Keys, class Compare = less<detail::mpi::table_value_t<Keys>>>
void
sort(MPI_Comm comm, Keys&& keys, Compare before = {}) {
  detail::discard no_values;
  detail::mpi::sort_tables(comm, keys, no_values, before);
}

template <class Keys, class Values, class Compare = less<detail::mpi::table_value_t<Keys>>>
void
sort_by_key(MPI_Comm comm, Keys&& keys, Values&& values, Compare before = {}) {
  detail::mpi::sort_tables(comm, keys, values, before);
}

}  // namespace mpi
IMPEL_NAMESPACE_END
