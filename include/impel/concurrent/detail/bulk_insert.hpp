// Inserting a whole range into a table that no other thread uses.
//
// A long range is first sorted by home bucket. One thread then owns each bucket and fills it with plain stores, in
// memory order, whereas the concurrent insertion takes two compare-and-swaps and a fence at a random address. Only
// entries that do not fit in their home bucket use the concurrent insertion.
#pragma once

#include "../../detail/algorithms/common/filters.hpp"
#include "../../detail/primitives/preferences.hpp"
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

/// The entries to insert, each with its home bucket and whether it still has to be inserted.
template <class Table>
struct pending_entries {
  using entry_type = typename Table::entry_type;
  span<std::uint32_t> homes;
  span<entry_type> entries;
  span<bool> is_pending;
};

/// Fills a pending_entries from the input.
template <class Table, class Entries>
struct hash_entries : pending_entries<Table> {
  Table table;
  Entries source;

  IMPEL_INLINE void operator()(index i) const {
    const auto own = source(i);
    this->homes(i, table.home_of(own.key.get()));
    this->entries(i, own);
    this->is_pending(i, true);
  }
};

/// Fills the home buckets from the sorted entries. The thread of a bucket's first entry places at most `most_placed` of
/// them, so that a frequent key does not cause a long loop.
template <bool Unique, class Table>
struct fill_home_buckets : pending_entries<Table> {
  static constexpr index most_placed = 16;
  Table table;
  index n;

  IMPEL_INLINE void operator()(index i) const {
    const std::uint32_t home = this->homes(i);
    if (i > 0 && this->homes(i - 1) == home) return;
    for (const index last = detail::min(i + most_placed, n); i < last && this->homes(i) == home; ++i) {
      if (!table.template insert_unsynchronized<Unique>(home, this->entries(i))) return;
      this->is_pending(i, false);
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

/// Inserts `n` entries, and sets `was_full` if any of them did not fit.
template <bool Unique, class Backend, class Table, class Entries>
void bulk_insert(const Backend& backend, const Table& table, index n, const Entries& entries, std::uint64_t* was_full) {
  using entry_type = typename Table::entry_type;
  // Sorting a range with more entries than the table has slots could need far more scratch than the table itself.
  if (n < primitives::min_sorted_insertion || n > table.capacity()) {
    return primitives::for_each_index(backend, n, insert_each<Unique, Table, Entries>{table, entries, was_full});
  }

  pending_entries<Table> all{};
  const workspace space(backend, [&](arena& memory) {
    all = {{memory.take<std::uint32_t>(n)}, {memory.take<entry_type>(n)}, {memory.take<bool>(n)}};
  });
  const auto& queued = space.without_waiting();
  primitives::for_each_index(queued, n, hash_entries<Table, Entries>{all, table, entries});
  detail::sort_views(backend, n, all.homes, all.entries, less<std::uint32_t>());
  primitives::for_each_index(queued, n, fill_home_buckets<Unique, Table>{all, table, n});
  const index left = primitives::select<aliasing::in_place>(
      backend, n, all.entries, detail::if_position(all.is_pending), all.entries, discard{}, to_caller{});
  primitives::for_each_index(backend, left, insert_each<Unique, Table, span<entry_type>>{table, all.entries, was_full});
}

}  // namespace detail::concurrent
IMPEL_NAMESPACE_END
