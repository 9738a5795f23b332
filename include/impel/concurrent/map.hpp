/// \file
/// Hash maps that all threads of a kernel share. The host object owns the memory; kernels get its view().
///
/// Keys and values are trivially copyable, and no value is reserved as a sentinel. A view's calls may run concurrently,
/// except that an update or a for_each of a key must not overlap an erase of that key. No call waits for a thread of
/// its own warp. The host object's calls must not overlap work that uses a view.
///
/// ```cpp
/// impel::device_vector<int> words = {7, 3, 7}, wanted = {7, 5}, found(2);
/// impel::concurrent_map<int, int> counts(8);
/// auto map = counts.view();
/// impel::for_each(words.begin(), words.end(), [=] IMPEL_HOST_DEVICE(int word) {
///   map.insert_or_update(word, 1, impel::plus<int>());
/// });
/// counts.find(wanted.begin(), wanted.end(), found.begin(), 0);
/// for (int n : found) std::cout << n << ' ';  // Prints: 2 0
/// ```
#pragma once

#include "../optional.hpp"
#include "detail/table_owner.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::concurrent {

template <class T, class F>
IMPEL_INLINE void
update_atomically(atomic_words<T>& value, F& change) {
  static_assert(atomic_words<T>::count == 1, "impel: an atomic update needs a value of at most 8 bytes");
  for (unsigned retries = 0;; this_thread::back_off(++retries)) {
    const atomic_words<T> old{{this_thread::load(value.words)}};
    if (this_thread::replace(value.words, old.words[0], atomic_words<T>::of(change(old.get())).words[0])) return;
  }
}

template <class T, class Op>
IMPEL_INLINE void
combine_atomically(atomic_words<T>& value, const T& operand, [[maybe_unused]] Op& op) {
  if constexpr (std::is_integral_v<T> && sizeof(T) >= 4 && is_standard_on_v<Op, T> &&
                std::is_same_v<known_t<Op>, known::plus>) {
    this_thread::add(value.words, static_cast<typename atomic_words<T>::word>(operand));
  } else {
    IMPEL_DETAIL_DEVICE_CHECK(device_is_gpu, functor<Op, const T&, const T&>);
    auto change = [&](const T& old) -> T { return op(old, operand); };
    concurrent::update_atomically(value, change);
  }
}

namespace adl {
template <bool Unique, class Key, class T, class Table>
class map_view : public table_view<Key, Table> {
 public:
  using table_view<Key, Table>::table_view;

  IMPEL_INLINE insertion insert(const Key& key, const T& value) const {
    return this->table_.template insert<Unique>(key, value).outcome;
  }

  /// Returns the key's value, if it is present. A multimap returns any one of the key's values.
  IMPEL_INLINE optional<T> find(const Key& key) const {
    slot<T> value;
    gpu::zero_fill(value);
    if (this->table_.find(key, [&](const entry<Key, T>& found) { value.put(found.value.load()); }) == 0) return {};
    return value.value;
  }
};

template <bool Unique, class Key, class T, class Hash, class Equal>
class map_owner : public table_owner<Unique, Key, T, Hash, Equal> {
  using owner = table_owner<Unique, Key, T, Hash, Equal>;

 public:
  using mapped_type = T;
  using owner::owner;

  /// Inserts a range, growing the map if the entries do not fit. A map keeps the value of a key that is already
  /// present, and any one of the values of a key that is repeated in the range.
  template <class Keys, class Values>
  void insert(Keys first, Keys last, Values values) {
    this->insert_range(first, last, values);
  }

  /// Writes each key's value, or `missing` for a key that is not present.
  template <class Keys, class Output>
  Output find(Keys first, Keys last, Output result, const T& missing) const {
    return this->look_up(first, last, result,
                         value_or_missing<Key, T, typename owner::table_type>{this->table(), missing});
  }

  /// Writes size() entries, in no particular order, and returns their ends.
  template <class Keys, class Values>
  pair<Keys, Values> copy_to(Keys keys, Values values) const {
    const index n = this->copy_entries(keys, values);
    return {keys + n, values + n};
  }
};
}  // namespace adl

}  // namespace detail::concurrent

template <class Key, class T, class Hash = hash<Key>, class Equal = equal_to<Key>>
class concurrent_map : public detail::concurrent::map_owner<true, Key, T, Hash, Equal> {
  using owner = detail::concurrent::map_owner<true, Key, T, Hash, Equal>;

 public:
  class view_type : public detail::concurrent::map_view<true, Key, T, typename owner::table_type> {
   public:
    using view_type::map_view::map_view;

    /// Returns whether the key was present.
    IMPEL_INLINE bool erase(const Key& key) const { return this->table_.erase(key); }

    /// Atomically replaces the key's value by change(value). `change` may be called more than once. Returns false if
    /// there is no such key.
    template <class F>
    IMPEL_INLINE bool update(const Key& key, F change) const {
      IMPEL_DETAIL_DEVICE_CHECK(detail::device_is_gpu, functor<F, T>);
      const auto at = this->table_.find(key, [](const auto& /*entry*/) {});
      if (at != 0) detail::concurrent::update_atomically(this->table_.entry_at(at).value, change);
      return at != 0;
    }

    /// Inserts the entry or, if the key is present, atomically replaces its value by op(old value, value).
    template <class Op>
    IMPEL_INLINE insertion insert_or_update(const Key& key, const T& value, Op op) const {
      const auto placed = this->table_.template insert<true>(key, value);
      if (placed.outcome == insertion::present) {
        detail::concurrent::combine_atomically(this->table_.entry_at(placed.at).value, value, op);
      }
      return placed.outcome;
    }
  };

  using owner::owner;
  view_type view() { return view_type(this->table()); }
};

template <class Key, class T, class Hash = hash<Key>, class Equal = equal_to<Key>>
class concurrent_multimap : public detail::concurrent::map_owner<false, Key, T, Hash, Equal> {
  using owner = detail::concurrent::map_owner<false, Key, T, Hash, Equal>;

 public:
  class view_type : public detail::concurrent::map_view<false, Key, T, typename owner::table_type> {
   public:
    using view_type::map_view::map_view;

    /// Erases all of the key's entries, and returns their number.
    IMPEL_HOST_DEVICE std::size_t erase(const Key& key) const {
      std::size_t erased = 0;
      while (this->table_.erase(key)) ++erased;
      return erased;
    }

    IMPEL_HOST_DEVICE std::size_t count(const Key& key) const {
      return visit(key, [](const auto& /*value*/) {});
    }

    /// Calls f(value) for each of the key's values, and returns their number.
    template <class F>
    IMPEL_HOST_DEVICE std::size_t for_each(const Key& key, F f) const {
      return visit(key, [&](const auto& value) { f(value.load()); });
    }

    /// Atomically replaces each of the key's values by change(value). `change` may be called more than once.
    template <class F>
    IMPEL_HOST_DEVICE std::size_t update(const Key& key, F change) const {
      return visit(key, [&](auto& value) { detail::concurrent::update_atomically(value, change); });
    }

   private:
    /// If the erasure of another key invalidates the iteration, it restarts and skips the entries up to the last one
    /// visited.
    template <class F>
    IMPEL_HOST_DEVICE std::size_t visit(const Key& key, const F& f) const {
      const auto& table = this->table_;
      std::size_t visited = 0;
      detail::concurrent::slot_id last = 0;
      for (;;) {
        auto walk = table.start(key);
        bool is_new = last == 0;
        while (table.advance(walk, key) && table.is_current(walk)) {
          if (is_new) {
            f(table.entry_at(last = walk.at).value);
            ++visited;
          }
          is_new |= walk.at == last;
        }
        if (!walk.is_stale) return visited;
      }
    }
  };

  using owner::owner;
  view_type view() { return view_type(this->table()); }
};

IMPEL_NAMESPACE_END
