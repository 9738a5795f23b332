// The host side of a hash table: its memory, its growth, and the bulk operations on ranges.
#pragma once

#include "../../count.hpp"
#include "../../detail/algorithms/common/filters.hpp"
#include "../../detail/primitives/select.hpp"
#include "../../device_vector.hpp"
#include "../../devices.hpp"
#include "../../fill.hpp"
#include "../hash.hpp"
#include "bulk_insert.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::concurrent {

namespace adl {
/// The operations that the views of the set, the map and the multimap share.
template <class Key, class Table>
class table_view {
 public:
  explicit table_view(const Table& table) : table_(table) {}

  IMPEL_INLINE bool contains(const Key& key) const {
    return table_.find(key, [](const auto& /*entry*/) {}) != 0;
  }

 protected:
  Table table_;
};
}  // namespace adl

template <class Table>
struct used_slots {
  Table table;
  IMPEL_INLINE bool operator()(index i) const { return table.is_used_unsynchronized(static_cast<slot_id>(i + 1)); }
};

template <class Table>
struct slot_entries {
  Table table;
  IMPEL_INLINE const typename Table::entry_type& operator()(index i) const {
    return table.entry_at(static_cast<slot_id>(i + 1));
  }
};

/// A sink that takes a slot's index, and writes that slot's key and value.
template <class Table, class Keys, class Values>
struct entry_writer {
  slot_entries<Table> entries;
  Keys keys;
  Values values;

  IMPEL_INLINE void operator()(index i, index slot) const {
    keys(i, entries(slot).key.get());
    values(i, concurrent::value_in(entries(slot)));
  }
};

template <class Table>
struct rehash {
  used_slots<Table> is_used;
  Table to;

  IMPEL_INLINE void operator()(index i) const {
    if (!is_used(i)) return;
    const auto& stored = slot_entries<Table>{is_used.table}(i);
    to.template insert<false>(stored.key.get(), concurrent::value_in(stored));
  }
};

template <class Key, class Table>
struct presence_of {
  Table table;
  IMPEL_INLINE bool operator()(const Key& key) const { return table.find_unsynchronized(key) != nullptr; }
};

template <class Key, class Value, class Table>
struct value_or_missing {
  Table table;
  Value missing;

  IMPEL_INLINE Value operator()(const Key& key) const {
    const auto* const found = table.find_unsynchronized(key);
    return found != nullptr ? found->value.get() : missing;
  }
};

namespace adl {
template <bool Unique, class Key, class Value, class Hash, class Equal>
class table_owner {
 protected:
  using table_type = hash_table<Key, Value, Hash, Equal>;

 public:
  using key_type = Key;
  using size_type = std::size_t;

  /// A table is fastest while it is at most about half full.
  explicit table_owner(size_type capacity, const Hash& hash = {}, const Equal& equal = {})
      : words_(words_for(capacity)), hash_(hash), equal_(equal) {}

  /// The exact number of entries that fit.
  size_type capacity() const { return bucket_count() * bucket_type::slot_count; }

  /// Counts the entries, in a pass over the table.
  size_type size() const {
    const on_own_device scope(words_.device());
    return static_cast<size_type>(detail::count_where(backend{}, slot_count(), used_slots<table_type>{table()}));
  }
  bool empty() const { return size() == 0; }

  void clear() {
    const on_own_device scope(words_.device());
    impel::fill(words_.begin(), words_.end(), std::uint64_t{0});
  }

  /// Growing the table invalidates existing views.
  void reserve(size_type n) {
    if (n <= capacity()) return;
    const on_own_device scope(words_.device());
    table_owner larger(n, hash_, equal_);
    primitives::for_each_index(backend{}, slot_count(), rehash<table_type>{{table()}, larger.table()});
    words_.swap(larger.words_);
  }

  /// Writes, for each key, whether it is in the table.
  template <class Keys, class Output>
  Output contains(Keys first, Keys last, Output result) const {
    return look_up(first, last, result, presence_of<Key, table_type>{table()});
  }

 protected:
  table_type table() const {
    auto* const first = const_cast<std::uint64_t*>(impel::raw_pointer_cast(words_.data()));
    auto* const buckets = reinterpret_cast<bucket_type*>(first + preamble);
    auto* const links = reinterpret_cast<std::uint64_t*>(buckets + bucket_count());
    return {first, buckets, links, static_cast<std::uint32_t>(bucket_count()), hash_, equal_};
  }

  /// Inserts a range, growing the table as needed.
  template <class Keys, class Values>
  void insert_range(Keys first, Keys last, Values values) {
    require_reach<Keys, Values>();
    const on_own_device scope(words_.device());
    const backend runner{};
    const auto n = static_cast<size_type>(last - first);
    reserve(1);  // a moved-from table has no buckets
    if constexpr (!Unique) {
      if (const size_type needed = size() + n; needed > capacity()) reserve(2 * needed);
    }
    const entries_from<table_type, lowered_t<backend, Keys>, lowered_t<backend, Values>> entries{
        detail::lower(runner, first), detail::lower(runner, values)};
    check_ranges("insert", last - first, entries.keys, 0, discard{});
    check_ranges("insert", last - first, entries.values, 0, discard{});
    // Retrying the whole range is safe: only tables with unique keys can fill up here, and they ignore repeated keys.
    // The range may be mostly duplicates, so its length is only an upper bound on the growth.
    for (;; reserve(2 * (capacity() + detail::min(n, 4 * capacity())))) {
      concurrent::bulk_insert<Unique>(runner, table(), last - first, entries,
                                      impel::raw_pointer_cast(words_.data()) + was_full);
      if (words_[was_full] == 0) return;
      words_[was_full] = 0;
    }
  }

  template <class Keys, class Output, class Answer>
  Output look_up(Keys first, Keys last, Output result, const Answer& answer) const {
    require_reach<Keys, Output>();
    const on_own_device scope(words_.device());
    const backend runner{};
    const auto answers = detail::map_over(answer, detail::lower(runner, first));
    check_ranges("find", last - first, answers, last - first, detail::lower(runner, result));
    primitives::for_each_index(
        runner, last - first,
        transfer_element<decltype(answers), lowered_t<backend, Output>>{answers, detail::lower(runner, result)});
    return result + (last - first);
  }

  template <class Keys, class Values>
  index copy_entries(Keys keys, Values values) const {
    require_reach<Keys, Values>();
    const on_own_device scope(words_.device());
    const backend runner{};
    const entry_writer<table_type, lowered_t<backend, Keys>, lowered_t<backend, Values>> writer{
        {table()}, detail::lower(runner, keys), detail::lower(runner, values)};
    if constexpr (is_checked) {
      const auto entries = static_cast<index>(size());
      check_ranges("copy_to", 0, indices{}, entries, writer.keys);
      check_ranges("copy_to", 0, indices{}, entries, writer.values);
    }
    return primitives::select<aliasing::none>(runner, slot_count(), indices{},
                                              detail::if_position(used_slots<table_type>{table()}), writer, discard{},
                                              to_caller{});
  }

 private:
  using backend = std::conditional_t<never_v<Key>, void, backend_t<device_t>>;
  using bucket_type = typename table_type::bucket_type;
  using on_own_device = gpu::device_scope<device_vendor>;

  // The layout, in words: the table's counters and the `was_full` flag of a bulk insertion, the buckets, and their
  // links.
  static constexpr std::size_t was_full = 16;
  static constexpr std::size_t preamble = 32;
  static constexpr std::size_t words_per_bucket = sizeof(bucket_type) / sizeof(std::uint64_t) + 8;

  static size_type words_for(size_type capacity) {
    if (capacity > table_type::most_buckets * bucket_type::slot_count) {
      throw std::length_error("impel: a concurrent table holds at most " +
                              std::to_string(table_type::most_buckets * bucket_type::slot_count) + " entries");
    }
    return preamble + words_per_bucket *
                          detail::divide_up<size_type>(detail::max<size_type>(capacity, 1), bucket_type::slot_count);
  }

  template <class... Iterators>
  static void require_reach() {
    static_assert(!is_mixed_v<system_for_t<device_ptr<Key>, Iterators...>>,
                  "impel: a concurrent container's ranges must be on the device. Copy host data to a device_vector, or "
                  "wrap a raw pointer to device memory in device_pointer_cast");
  }

  template <class... Ranges>
  static void check_ranges([[maybe_unused]] const char* call, [[maybe_unused]] const Ranges&... ranges) {
#if IMPEL_DETAIL_CHECKED
    const checked::algorithm_scope named(call);
    checked::backend<backend>{backend{}}.check_ranges(ranges...);
#endif
  }

  size_type bucket_count() const { return words_.empty() ? 0 : (words_.size() - preamble) / words_per_bucket; }
  index slot_count() const { return static_cast<index>(8 * bucket_count()); }

  device_vector<dependent_t<std::uint64_t, Key>> words_;
  Hash hash_;
  Equal equal_;
};
}  // namespace adl

}  // namespace detail::concurrent
IMPEL_NAMESPACE_END
