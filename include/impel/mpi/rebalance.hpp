/// rebalance(comm, vector...) moves rows between ranks until their shares differ by at most one, the longer ones first.
/// It keeps the order. If memory runs out, the vectors are as they were.
#pragma once

#include <optional>

#include "../detail/algorithms/common/workspace.hpp"
#include "columns.hpp"
#include "detail/exchange.hpp"

IMPEL_NAMESPACE_BEGIN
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
