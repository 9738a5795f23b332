/// \file
/// `inclusive_scan` and `exclusive_scan` scan all ranks' elements in rank order. `init` must be the same on all ranks,
/// and is used once. The output may be the input. The result's bits depend only on how the elements are distributed.
#pragma once

#include "../detail/primitives/scan.hpp"
#include "detail/partials.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

template <class T, class Input, class Output, class Op, class Finish>
Output
scan_across(MPI_Comm comm, Input first, Input last, Output result, const maybe<T>& init, const Op& op,
            const Finish& finish) {
  const communicator& ranks = communicator::of(comm);
  const auto backend = mpi::backend_over<Input, Output>();
  const auto source = detail::lower(backend, first);
  const auto combine = detail::lower_operator<T>(backend, op);
  const index n = last - first;
  const bool is_last = ranks.rank() == ranks.size() - 1;  // no rank needs the last one's total
  const maybe<T> prefix = mpi::reduce_ranks(ranks, backend, is_last ? 0 : n, source, init, combine, ranks.rank());
  ranks.together(
      [&] { primitives::scan(backend, n, source, prefix, combine, finish, detail::lower(backend, result)); });
  return result + n;
}

}  // namespace detail::mpi

namespace mpi {

template <class Input, class Output, class Op = plus<>>
Output
inclusive_scan(MPI_Comm comm, Input first, Input last, Output result, Op op = {}) {
  return detail::mpi::scan_across(comm, first, last, result, detail::maybe<iterator_value_t<Input>>(), op,
                                  detail::inclusive{});
}

template <class Input, class Output, class T = iterator_value_t<Input>, class Op = plus<>>
Output
exclusive_scan(MPI_Comm comm, Input first, Input last, Output result, T init = T(), Op op = {}) {
  return detail::mpi::scan_across(comm, first, last, result, detail::maybe<T>(init), op, detail::exclusive{});
}

}  // namespace mpi
IMPEL_NAMESPACE_END
