// The sort across ranks for any order and backend: each rank sorts its rows, sends each rank its stretch of them, and
// merges the runs that it receives.
#pragma once

#include <optional>

#include "../../detail/algorithms/common/merging.hpp"
#include "../../detail/primitives/merge.hpp"
#include "../../detail/primitives/merge_sort.hpp"
#include "../../detail/primitives/workers.hpp"
#include "../../sort.hpp"
#include "exchange.hpp"
#include "splitters.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// The comparator that agrees with a radix order, and so with the local sorts on where NaN keys go.
template <class Order, int Word = 0, bool = Word == Order::words>
struct by_words {
  decltype(std::declval<Order>().template encoder<Word>()) encode;
  by_words<Order, Word + 1> less_significant;

  explicit by_words(const Order& order) : encode(order.template encoder<Word>()), less_significant(order) {}

  template <class A, class B>
  IMPEL_INLINE bool operator()(A&& a, B&& b) const {
    return encode(a) != encode(b) ? encode(a) < encode(b) : less_significant(a, b);
  }
};
template <class Order, int Word>
struct by_words<Order, Word, true> {
  explicit by_words(const Order& /*order*/) {}

  template <class A, class B>
  IMPEL_INLINE bool operator()(A&& /*a*/, B&& /*b*/) const {
    return false;
  }
};

template <class Key, class Backend, class Compare>
auto comparator_of_sort(const Backend& backend, const Compare& before) {
  if constexpr (radix_order<Compare, Key>::exists && !(std::is_integral_v<Key> && is_standard_order_v<Compare>)) {
    const auto order = radix_order<Compare, Key>::lower(backend, before);
    return by_words<std::remove_const_t<decltype(order)>>(order);
  } else {
    return detail::lower_comparator<Key>(backend, before);
  }
}

/// What a local sort of `n` rows may take, which is also room for them and for their merges' tables.
template <class Side, class Backend>
std::size_t working_bytes([[maybe_unused]] const Backend& backend, index n) {
  const std::size_t copy =
      static_cast<std::size_t>(n) * (row_bytes_v<decltype(Side::keys)> + row_bytes_v<decltype(Side::values)>);
  std::size_t threads = 1;
  if constexpr (!Backend::is_gpu) threads = static_cast<std::size_t>(detail::host_workers(backend).size());
  return copy + copy / 2 + ((threads + 1) << 20);
}

/// Whether the order is one that only a user's comparator knows.
template <class Before>
inline constexpr bool is_users_order_v =
    !std::is_same_v<Before, known::less> && !std::is_same_v<Before, known::greater>;
template <class Order>
inline constexpr bool is_users_order_v<by_words<Order>> = false;

/// Merges the rows [first, middle) of one side with [middle, last), into the other.
template <class Backend, class Before, class Side>
void merge_two(const Backend& backend, const Before& before, index first, index middle, index last, const Side& from,
               const Side& to) {
  using values = decltype(from.values);
  if constexpr (!Backend::is_gpu && is_users_order_v<Before>) {
    // The sort's own merge, which a NaN does not lead astray.
    using rows = seq::key_value_arrays<decltype(from.keys), values>;
    const seq::run_merger<rows, Before> merger{{from.keys, from.values}, {to.keys, to.values}, before};
    cpu::parallel_merge(detail::host_workers(backend), merger, {{first, middle}, {middle, last}, first});
  } else {
    const auto merge = [&](const auto& origins) {
      primitives::merge(backend, middle - first, detail::from(first, from.keys), last - middle,
                        detail::from(middle, from.keys), before, detail::from(first, to.keys), origins);
    };
    if constexpr (is_discard_v<values>) {
      merge(discard{});
    } else {
      merge(premapped<values, values>{detail::from(first, from.values), detail::from(first, to.values)});
    }
  }
}

/// Merges level by level, back and forth, and returns the side that holds the result.
template <class Backend, class Before, class Side>
Side merge_runs(const Backend& backend, const Before& before, bounds runs, Side from, Side to) {
  runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
  for (; runs.size() > 2; std::swap(from, to)) {
    for (std::size_t r = 0; r + 1 < runs.size(); r += 2) {
      const index last = runs[detail::min(r + 2, runs.size() - 1)];
      mpi::merge_two(backend, before, runs[r], runs[r + 1], last, from, to);
      runs[r / 2 + 1] = last;
    }
    runs.resize(runs.size() / 2 + 1);
  }
  return from;
}

template <class Backend, class Keys, class Values, class Compare>
void merge_sort(communicator& ranks, const distribution& rows, const Backend& backend, Keys& keys, Values& values,
                const Compare& compare) {
  using side = decltype(mpi::views_of(backend, keys, values));
  using key = value_t<decltype(side::keys)>;

  // One block serves the local sort, and then the rows that arrive.
  const std::size_t bytes = mpi::working_bytes<side>(backend, detail::max(rows.length, rows.share));
  char* room = nullptr;
  pivot<key>* pivots = nullptr;
  std::optional<workspace<Backend>> space;
  ranks.together([&] {
    mpi::reserve_all(rows.share, keys, values);
    exchange<Backend>::prepare(ranks, backend);
    space.emplace(backend, [&](arena& memory) {
      pivots = memory.take<pivot<key>>(ranks.size() + 1);
      room = memory.take<char>(static_cast<index>(bytes));
    });
  });
  const side home = mpi::views_of(backend, keys, values);
  constexpr bool compares_on_gpu = Backend::is_gpu && !radix_order<Compare, key>::exists;
  ranks.together([&] {
    lent_scratch<Backend> lent(backend, room, bytes);
    Backend sorter = lent.borrower();
    // The comparison sorts that need the host's help also need more memory.
    if constexpr (compares_on_gpu) sorter.ends = decltype(sorter.ends)::queued;
    detail::sort_views(sorter, rows.length, home.keys, home.values, compare);
    if constexpr (Backend::is_gpu) backend.wait();
  });

  const auto before = mpi::comparator_of_sort<key>(backend, compare);
  exchange route(ranks, backend, splitter(ranks, rows, backend, home.keys, before, pivots).run());
  arena layout(room);
  const side arrived{layout.take_like(home.keys, rows.share), layout.take_like(home.values, rows.share)};
  route.run(home.keys, arrived.keys);
  route.run(home.values, arrived.values);

  const auto bring_home = [&](const side& held) {
    bool is_home = true;
    detail::for_each_column([&](auto* column, auto* users) { is_home = column == users; }, held.keys, home.keys);
    if (is_home) return;
    mpi::copy_columns_back(backend, rows.share, held.keys, home.keys);
    mpi::copy_columns_back(backend, rows.share, held.values, home.values);
  };
  ranks.together([&] {
    mpi::resize_all(rows.share, keys, values);
    lent_scratch<Backend> lent(backend, room + layout.used(), bytes - layout.used());
    bring_home(mpi::merge_runs(lent.borrower(), before, std::move(route).received(), arrived, home));
  });
}

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
