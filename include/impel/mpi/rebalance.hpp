/// \file
/// `rebalance(comm, vector...)` moves elements between ranks until their lengths differ by at most one, the longer ones
/// first. It keeps the order. If memory runs out, the vectors are unchanged.
#pragma once

#include <optional>

#include "../detail/algorithms/common/workspace.hpp"
#include "columns.hpp"
#include "detail/exchange.hpp"

IMPEL_NAMESPACE_BEGIN
namespace mpi {

template <class... Vectors>
void
rebalance(MPI_Comm comm, Vectors&&... vectors) {
  namespace inner = detail::mpi;
  auto table = mpi::columns(vectors...);
  auto& ranks = inner::communicator::of(comm);
  auto backend = inner::backend_over_tables(table);
  const inner::distribution sizes(ranks, table);
  if (sizes.present == sizes.even) return;

  decltype(inner::view_of(backend, table)) received{};
  std::optional<detail::workspace<decltype(backend)>> space;
  ranks.together([&] {
    inner::reserve_all(sizes.share, table);
    inner::exchange<decltype(backend)>::prepare(ranks, backend);
    space.emplace(backend, [&](detail::arena& memory) { received = memory.take_like(received, sizes.share); });
  });
  inner::exchange(ranks, backend, sizes.splits_by_position(ranks.rank())).run(inner::view_of(backend, table), received);
  ranks.together([&] {
    inner::resize_all(sizes.share, table);
    inner::copy_columns_back(backend, sizes.share, received, inner::view_of(backend, table));
  });
}

}  // namespace mpi
IMPEL_NAMESPACE_END
