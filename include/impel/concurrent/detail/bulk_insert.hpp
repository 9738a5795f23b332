// Inserting a whole range into a table that no other thread uses.
//
// A long range is sorted by home bucket first. One thread then owns each bucket and fills it with plain stores, in the
// order of memory, where the general insertion takes two compare-and-swaps and a fence at a random address. Only what
// its home has no room for goes the general way.
#pragma once

#include "../../detail/algorithms/common/filters.hpp"
#include "../../detail/primitives/select.hpp"
#include "../../sort.hpp"
#include "hash_table.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::concurrent {

template <class Table, class Keys, class Values>
struct entries_from {
  Keys keys;
  Values values;

  IMPEL_INLINE typename Table::entry_type operator()(index i) const { return Table::entry_of(keys(i), values(i)); }
};

template <class Table>
struct arrivals {
  using entry_type = typename Table::entry_type;
  span<std::uint32_t> homes;
  span<entry_type> entries;
  span<bool> are_left;
};

template <class Table, class Entries>
struct address_entries : arrivals<Table> {
  Table table;
  Entries source;

  IMPEL_INLINE void operator()(index i) const {
    const auto own = source(i);
    this->homes(i, table.home_of(own.key.get()));
    this->entries(i, own);
    this->are_left(i, true);
  }
};

/// The thread of a bucket's first arrival places the first few, so that a common key makes no long loop.
template <bool Unique, class Table>
struct fill_homes : arrivals<Table> {
  static constexpr index most_placed = 16;
  Table table;
  index n;

  IMPEL_INLINE void operator()(index i) const {
    const std::uint32_t home = this->homes(i);
    if (i > 0 && this->homes(i - 1) == home) return;
    for (const index last = detail::min(i + most_placed, n); i < last && this->homes(i) == home; ++i) {
      if (!table.template insert_at_rest<Unique>(home, this->entries(i))) return;
      this->are_left(i, false);
    }
  }
};

template <bool Unique, class Table, class Entries>
struct insert_each {
  Table table;
  Entries entries;
  std::uint64_t* was_full;

  IMPEL_INLINE void operator()(index i) const {
    const auto own = entries(i);
    const insertion outcome = table.template insert<Unique>(own.key.get(), concurrent::value_in(own)).outcome;
    if (outcome == insertion::full) this_thread::store(was_full, 1);
  }
};

/// Sets `was_full` if some entry found no room.
template <bool Unique, class Backend, class Table, class Entries>
void bulk_insert(const Backend& backend, const Table& table, index n, const Entries& entries, std::uint64_t* was_full) {
  using entry_type = typename Table::entry_type;
  constexpr index shortest_sorted = 1 << 17;  // H200
  // A range that outnumbers the slots could need far more scratch than the table has memory.
  if (n < shortest_sorted || n > table.capacity()) {
    return primitives::for_each_index(backend, n, insert_each<Unique, Table, Entries>{table, entries, was_full});
  }

  arrivals<Table> all{};
  const workspace space(backend, [&](arena& memory) {
    all = {{memory.take<std::uint32_t>(n)}, {memory.take<entry_type>(n)}, {memory.take<bool>(n)}};
  });
  const auto& queued = space.without_waiting();
  primitives::for_each_index(queued, n, address_entries<Table, Entries>{all, table, entries});
  detail::sort_views(backend, n, all.homes, all.entries, less<std::uint32_t>());
  primitives::for_each_index(queued, n, fill_homes<Unique, Table>{all, table, n});
  const index left = primitives::select<aliasing::in_place>(backend, n, all.entries, detail::if_position(all.are_left),
                                                            all.entries, discard{}, to_caller{});
  primitives::for_each_index(backend, left, insert_each<Unique, Table, span<entry_type>>{table, all.entries, was_full});
}

}  // namespace detail::concurrent
IMPEL_NAMESPACE_END
