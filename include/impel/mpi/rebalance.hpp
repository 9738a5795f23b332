/// rebalance(comm, vector...) moves rows between ranks until their shares differ by at most one, the longer ones first.
/// It keeps the order. If memory runs out, the vectors are as they were.
#pragma once

#include <optional>

#include "../detail/workspace.hpp"
#include "columns.hpp"
#include "detail/exchange.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// Where rows are, and where they should be.
struct distribution {
  index length = 0;  // on this rank
  bounds present;
  bounds even;
  index share;

  template <class... Tables>
  explicit distribution(const communicator& ranks, Tables&... tables) {
    ranks.together([&] { length = mpi::common_length(tables...); });
    present = mpi::bounds_of_lengths(ranks.gather(length));
    even = mpi::even_bounds(present.back(), ranks.size());
    share = even[ranks.rank() + 1] - even[ranks.rank()];
  }

  /// The cuts of this rank's rows that even out the shares in the present order.
  bounds cuts_by_position(int rank) const {
    bounds cuts = even;
    for (index& cut : cuts) cut = detail::clamped<index>(cut - present[rank], 0, length);
    return cuts;
  }
};

template <class Backend, class Columns>
void copy_columns_back(const Backend& backend, index n, const Columns& from, const Columns& to) {
  const auto copy = [&](const auto* source, auto* target) {
    backend.copy_bytes(target, source, static_cast<std::size_t>(n) * sizeof(*source));
  };
  if (n > 0) detail::for_each_column(copy, from, to);
}

}  // namespace detail::mpi

namespace mpi {

template <class... Vectors>
void rebalance(MPI_Comm comm, Vectors&&... vectors) {
  namespace inner = detail::mpi;
  auto table = mpi::columns(vectors...);
  auto& ranks = inner::communicator::of(comm);
  auto backend = inner::backend_over_tables(table);
  const inner::distribution rows(ranks, table);
  if (rows.present == rows.even) return;

  decltype(inner::view_of(backend, table)) arrived{};
  std::optional<detail::workspace<decltype(backend)>> space;
  ranks.together([&] {
    inner::reserve_all(rows.share, table);
    inner::exchange<decltype(backend)>::prepare(ranks, backend);
    space.emplace(backend, [&](detail::arena& memory) { arrived = memory.take_like(arrived, rows.share); });
  });
  inner::exchange(ranks, backend, rows.cuts_by_position(ranks.rank())).run(inner::view_of(backend, table), arrived);
  ranks.together([&] {
    inner::resize_all(rows.share, table);
    inner::copy_columns_back(backend, rows.share, arrived, inner::view_of(backend, table));
  });
}

}  // namespace mpi
IMPEL_NAMESPACE_END
