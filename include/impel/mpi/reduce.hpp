/// \file
/// `reduce` and `transform_reduce` give every rank the reduction of `init`, which must be the same on all ranks, and of
/// all ranks' elements in order. Each rank reduces its own elements, and then those totals are reduced, so the result's
/// bits depend only on how the elements are distributed.
///
/// reduce_by_key writes each run of adjacent equal keys on the rank where it starts, and returns this rank's ends.
#pragma once

#include <algorithm>
#include <optional>

#include "../detail/algorithms/common/accumulator.hpp"
#include "../detail/algorithms/common/workspace.hpp"
#include "../detail/primitives/reduce_runs.hpp"
#include "detail/partials.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// The first and last runs of one rank, which may continue on its neighbours.
template <class Key, class T>
struct run_edges {
  index runs;
  slot<Key> first_key;
  slot<Key> last_key;
  slot<T> first_total;
  slot<T> last_total;
  bool continues;  // whether its first run is an earlier rank's last
};

template <class Keys, class T>
struct edges_of_runs {
  Keys keys;
  index n;
  const T* totals;
  index runs;

  IMPEL_INLINE run_edges<value_t<Keys>, T> operator()(index /*zero*/) const {
    run_edges<value_t<Keys>, T> edges{runs, {}, {}, {}, {}, false};
    edges.first_key.put(keys(0));
    edges.last_key.put(keys(n - 1));
    edges.first_total.put(totals[0]);
    edges.last_total.put(totals[runs - 1]);
    return edges;
  }
};

template <class Edges, class Equal>
struct mark_continuation {
  Edges* edges;
  Equal equal;

  IMPEL_INLINE void operator()(index k) const {
    edges[k].continues = k > 0 && equal(edges[k - 1].last_key.value, edges[k].first_key.value);
  }
};

template <class T, class Backend, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink>
index
reduce_runs_across(const communicator& ranks, const Backend& backend, index n, const Keys& keys, const Values& values,
                   const Equal& equal, const Op& op, const KeySink& key_sink, const ValueSink& value_sink) {
  using key = value_t<Keys>;
  using edges = run_edges<key, T>;
  mpi::require_bytewise<key, T>();
  span<key> heads{};
  span<T> totals{};
  span<edges> summary{};
  std::optional<workspace<Backend>> space;
  edges own{};
  ranks.together([&] {
    space.emplace(backend, [&](arena& memory) {
      heads.data = memory.take<key>(n);
      totals.data = memory.take<T>(n);
      summary.data = memory.take<edges>(ranks.size());
    });
    if (n == 0) return;
    const index runs = primitives::reduce_runs<T>(backend, n, keys, values, equal, op, heads, totals, to_caller{});
    primitives::map(backend, 1, edges_of_runs<Keys, T>{keys, n, totals.data, runs}, summary);
    backend.copy_bytes(&own, summary.data, sizeof(own));
  });

  std::vector<edges> all = ranks.gather(own);
  const auto is_empty = [](const edges& each) { return each.runs == 0; };
  const auto place =
      static_cast<std::size_t>(ranks.rank() - std::count_if(all.begin(), all.begin() + ranks.rank(), is_empty));
  all.erase(std::remove_if(all.begin(), all.end(), is_empty), all.end());
  index written = 0;
  ranks.together([&] {
    if (n == 0) return;
    backend.copy_bytes(summary.data, all.data(), all.size() * sizeof(edges));
    primitives::for_each_index(backend, static_cast<index>(all.size()),
                               mark_continuation<edges, Equal>{summary.data, equal});
    backend.copy_bytes(all.data(), summary.data, all.size() * sizeof(edges));

    std::vector<T> rest_of_last_run;
    for (std::size_t k = place + 1; k < all.size() && all[k].continues; ++k) {
      rest_of_last_run.push_back(all[k].first_total.value);
      if (all[k].runs > 1) break;
    }
    const maybe<T> last_total = mpi::reduce_values(backend, rest_of_last_run, maybe<T>(own.last_total.value), op);
    backend.copy_bytes(totals.data + own.runs - 1, __builtin_addressof(*last_total), sizeof(T));
    const index skipped = all[place].continues ? 1 : 0;
    written = own.runs - skipped;
    primitives::map(backend, written, detail::from(skipped, heads), key_sink);
    primitives::map(backend, written, detail::from(skipped, totals), value_sink);
  });
  return written;
}

template <class Total, class Backend, class Source, class Init, class Op>
Init
reduce_across(const communicator& ranks, const Backend& backend, index n, const Source& source, const Init& init,
              const Op& op) {
  return static_cast<Init>(*mpi::reduce_ranks(ranks, backend, n, source, maybe<Total>(static_cast<Total>(init)),
                                              detail::lower_operator<Total>(backend, op), ranks.size()));
}

}  // namespace detail::mpi

namespace mpi {

template <class Input, class F, class T, class Op>
T
transform_reduce(MPI_Comm comm, Input first, Input last, F f, T init, Op op) {
  const auto& ranks = detail::mpi::communicator::of(comm);
  const auto backend = detail::mpi::backend_over<Input>();
  using total = typename detail::transformed_reduction<Op, T, F, decltype(detail::lower(backend, first)(0))>::total;
  return detail::mpi::reduce_across<total>(ranks, backend, last - first, detail::applied<total>(backend, f, first),
                                           init, op);
}

template <class Input, class T = iterator_value_t<Input>, class Op = plus<T>>
T
reduce(MPI_Comm comm, Input first, Input last, T init = detail::zero<T>(), Op op = {}) {
  const auto& ranks = detail::mpi::communicator::of(comm);
  const auto backend = detail::mpi::backend_over<Input>();
  using total = detail::accumulator_t<Op, T, iterator_value_t<Input>>;
  return detail::mpi::reduce_across<total>(ranks, backend, last - first, detail::lower(backend, first), init, op);
}

template <class Keys, class Values, class KeyOutput, class ValueOutput, class Equal = equal_to<iterator_value_t<Keys>>,
          class Op = plus<>>
pair<KeyOutput, ValueOutput>
reduce_by_key(MPI_Comm comm, Keys keys_first, Keys keys_last, Values values_first, KeyOutput keys_result,
              ValueOutput values_result, Equal equal = {}, Op op = {}) {
  using T = iterator_value_t<Values>;
  const auto backend = detail::mpi::backend_over<Keys, Values, KeyOutput, ValueOutput>();
  const detail::index runs = detail::mpi::reduce_runs_across<T>(
      detail::mpi::communicator::of(comm), backend, keys_last - keys_first, detail::lower(backend, keys_first),
      detail::lower(backend, values_first), detail::wrap<bool>(backend, equal), detail::lower_operator<T>(backend, op),
      detail::lower(backend, keys_result), detail::lower(backend, values_result));
  return {keys_result + runs, values_result + runs};
}

}  // namespace mpi
IMPEL_NAMESPACE_END
