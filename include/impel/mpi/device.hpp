/// \file
/// `assign_device(comm)` gives each rank on a node its own device, makes that device current, and returns its number.
/// If there are more ranks than devices, they are assigned round-robin. Call it before creating any vector.
#pragma once

#include "../devices.hpp"
#include "detail/communicator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace mpi {

inline int
assign_device(MPI_Comm comm) {
  const auto& ranks = detail::mpi::communicator::of(comm);
  MPI_Comm node = MPI_COMM_NULL;
  int on_node = 0;
  detail::mpi::check(MPI_Comm_split_type(ranks.handle(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node));
  detail::mpi::check(MPI_Comm_rank(node, &on_node));
  detail::mpi::check(MPI_Comm_free(&node));
  const int device = on_node % detail::max(impel::device_count(), 1);
  ranks.together([&] { impel::set_current_device(device); });
  return device;
}

}  // namespace mpi
IMPEL_NAMESPACE_END
