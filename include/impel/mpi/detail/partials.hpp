// Combines one partial result from each rank, on the backend where the user's functor can run.
#pragma once

#include "../../detail/primitives/reduce.hpp"
#include "../columns.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// A copy of a host array in a backend's scratch.
template <class T>
struct uploaded {
  scratch_block block;
  index size;

  template <class Backend>
  uploaded(const Backend& backend, const std::vector<T>& values)
      : block(backend.scratch(values.size() * sizeof(T))), size(static_cast<index>(values.size())) {
    if (size > 0) backend.copy_bytes(block.data(), values.data(), values.size() * sizeof(T));
  }
  span<T> view() const { return {static_cast<T*>(block.data())}; }
};

template <class T, class Backend, class Op>
maybe<T> reduce_values(const Backend& backend, const std::vector<T>& values, const maybe<T>& init, const Op& op) {
  if (values.empty()) return init;
  const uploaded<T> copy(backend, values);
  return primitives::reduce(backend, copy.size, copy.view(), init, op, to_caller{});
}

/// Reduces `init` and the elements of the ranks below `end`.
template <class T, class Backend, class Source, class Op>
maybe<T> reduce_ranks(const communicator& ranks, const Backend& backend, index n, const Source& source,
                      const maybe<T>& init, const Op& op, int end) {
  mpi::require_bytewise<T>();
  maybe<T> own;
  ranks.together([&] {
    if (n > 0) own.set(primitives::reduce(backend, n, source, maybe<T>(), op, to_caller{}));
  });
  const std::vector<maybe<T>> all = ranks.gather(own);
  std::vector<T> totals;
  for (int rank = 0; rank < end; ++rank) {
    if (all[rank]) totals.push_back(*all[rank]);
  }
  maybe<T> result;
  ranks.together([&] { result = mpi::reduce_values(backend, totals, init, op); });
  return result;
}

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
