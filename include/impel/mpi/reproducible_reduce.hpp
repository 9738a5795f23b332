/// \file
/// `reproducible_reduce` gives every rank what <impel/reproducible_reduce.hpp> would for all ranks' elements together.
/// So its bits depend on neither the number of ranks nor how the elements are spread over them. `init` must be the same
/// on all ranks, and is used once.
#pragma once

#include "../detail/algorithms/reproducible_reduce.hpp"
#include "reduce.hpp"

IMPEL_NAMESPACE_BEGIN
namespace mpi {

template <class Input, class T = iterator_value_t<Input>>
T
reproducible_reduce(MPI_Comm comm, Input first, Input last, T init = detail::zero<T>()) {
  using total = typename detail::reproducible_total<T, iterator_value_t<Input>>::type;
  if constexpr (std::is_integral_v<total>) {
    return mpi::reduce(comm, first, last, init, plus<total>());
  } else {
    const auto& ranks = detail::mpi::communicator::of(comm);
    const auto backend = detail::mpi::backend_over<Input>();
    detail::maybe<detail::binned_sum<total>> own;
    ranks.together([&] {
      if (first == last) return;
      own.set(detail::primitives::reproducible_reduce<total>(backend, last - first, detail::lower(backend, first),
                                                             detail::keep_sum{}, detail::to_caller{}));
    });
    detail::binned_sum<total> sum;
    bool has_elements = false;
    for (const auto& of_rank : ranks.gather(own)) {
      if (!of_rank) continue;
      sum += *of_rank;
      has_elements = true;
    }
    return has_elements ? detail::round_with<total, T>{init}(sum) : init;
  }
}

}  // namespace mpi
IMPEL_NAMESPACE_END
