// The table in which one worker of scatter_reduce.hpp reduces some consecutive slots, with a reducer of
// base/reducers.hpp. Items arrive in blocks, so that all the arithmetic vectorises, and only the accesses to the table
// take one item at a time.
#pragma once

#include <algorithm>
#include <cstring>

#include "../../../base/reducers.hpp"
#include "../../../base/slot_window.hpp"
#include "../../../seq/branchless.hpp"
#include "../../../seq/prefetch.hpp"
#include "../../../seq/range.hpp"
#include "../../runtime/wide_vectors.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// An item that is missing, or belongs to no slot, has the value zero and a dummy slot after the real ones.
template <class T>
struct alignas(seq::tuning::cache_line_bytes) item_block {
  static constexpr int size = seq::tuning::scatter_reduce::block;
  std::uint32_t slot_ids[size];
  T values[size];

  /// A vector gather takes signed indices.
  std::int32_t slot(int k) const { return static_cast<std::int32_t>(slot_ids[k]); }

  /// Calls combine(table[slot_ids[k]], terms[k]) for each item.
  template <class Term, class Combine>
  void combine_into(Term* table, const Term* terms, const Combine& combine) const {
    // In a run of one slot, each item would wait for the store of the last. The runs are taken to be long if three
    // samples of four items each have the same slot at both ends.
    const auto difference = [this](int first) { return slot_ids[first] ^ slot_ids[first + 3]; };
    if ((difference(0) | difference(size / 2) | difference(size - 4)) != 0) {
      IMPEL_DETAIL_HOST_UNROLL(8)
      for (int k = 0; k < size; ++k) combine(table[slot_ids[k]], terms[k]);
      return;
    }
    for (int k = 0; k < size;) {
      const std::uint32_t own = slot_ids[k];
      Term total = table[own];
      for (; k < size && slot_ids[k] == own; ++k) combine(total, terms[k]);
      table[own] = total;
    }
  }
};

/// The caller's items, as blocks whose slots count from the start of a window.
template <class T, class Map, class Values>
struct input_blocks {
  using block = item_block<T>;
  index n;
  Map map;
  Values values;
  slot_window window;

  index count() const { return detail::divide_up<index>(n, block::size); }

  /// Calls visit(block) for some of the blocks, and returns whether all their indices are in range.
  template <class Visit>
  bool for_each(seq::range numbers, const Visit& visit) const {
    using word = index_word_t<value_t<Map>>;
    const input_blocks own = *this;  // No store can change a local copy.
    word greatest = 0;
    block items;
    const auto load = [&](index first, int k) {
      const auto position = static_cast<word>(own.map(first + k));
      const auto value = static_cast<T>(own.values(first + k));
      const word slot = position - static_cast<word>(own.window.first);
      greatest = detail::max(greatest, position);
      items.slot_ids[k] = static_cast<std::uint32_t>(detail::min<word>(slot, own.window.count));
      items.values[k] = seq::branchless_select(slot < own.window.count, value, T{0});
    };
    for (index first = numbers.first * block::size; first < numbers.last * block::size; first += block::size) {
      if (first + block::size <= own.n) {
        seq::prefetch<seq::access::read, block::size>(own.map, first + seq::tuning::prefetch::distance);
        seq::prefetch<seq::access::read, block::size>(own.values, first + seq::tuning::prefetch::distance);
        for (int k = 0; k < block::size; ++k) load(first, k);
      } else {
        std::fill_n(items.slot_ids, block::size, own.window.count);
        std::fill_n(items.values, block::size, T{0});
        for (int k = 0; k < own.n - first; ++k) load(first, k);
      }
      visit(items);
    }
    return numbers.size() == 0 || greatest < window.limit;
  }
};

template <class Reducer>
struct slot_table {
  using T = typename Reducer::value_type;
  using key_type = typename Reducer::key_type;
  using partial_sum = typename Reducer::partial_sum;
  using block = item_block<T>;
  static constexpr bool has_sums = Reducer::sum_words > 0;

  key_type* keys;
  partial_sum* sums;

  key_type key(index slot) const { return Reducer::has_keys ? keys[slot] : 0; }

  void clear(index first, index count) const {
    if constexpr (Reducer::has_keys) std::memset(keys + first, 0, count * sizeof(key_type));
    if constexpr (has_sums) std::memset(sums + first, 0, count * sizeof(partial_sum));
  }

  /// This and add_terms return whether all the indices are in range.
  template <class Blocks>
  bool raise_keys(const Blocks& blocks, seq::range numbers, index slot_count) const {
    // Once each slot has seen many items, most blocks raise no key. To find that out takes no stores.
    index unchecked = slot_count * seq::tuning::scatter_reduce::settling_items / block::size;
    return blocks.for_each(numbers, [&](const block& items) {
      cpu::with_wide_vectors(raise_keys_of_block{keys, &items, --unchecked < 0});
    });
  }

  template <class Blocks>
  bool add_terms(const Blocks& blocks, seq::range numbers) const {
    return blocks.for_each(
        numbers, [this](const block& items) { cpu::with_wide_vectors(add_terms_of_block{keys, sums, &items}); });
  }

 private:
  struct raise_keys_of_block {
    key_type* table;
    const block* items;
    bool checks_first;

    template <class Convert>
    void operator()(Convert /*conversions*/) const {
      alignas(block) key_type own[block::size];
      for (int k = 0; k < block::size; ++k) own[k] = Reducer::key_of(items->values[k]);
      if (checks_first) {
        key_type rises = 0;
        for (int k = 0; k < block::size; ++k) rises |= own[k] > table[items->slot(k)] ? 1 : 0;
        if (rises == 0) return;
      }
      items->combine_into(table, own, [](key_type& greatest, key_type key) { greatest = detail::max(greatest, key); });
    }
  };

  struct add_terms_of_block {
    const key_type* keys;
    partial_sum* sums;
    const block* items;

    template <class Convert>
    void operator()(Convert /*conversions*/) const {
      alignas(block) key_type own[block::size];
      alignas(block) partial_sum terms[block::size];
      for (int k = 0; k < block::size; ++k) own[k] = Reducer::has_keys ? keys[items->slot(k)] : 0;
      Reducer::template terms_of<block::size, Convert>(items->values, own, terms);
      items->combine_into(sums, terms, [](partial_sum& sum, const partial_sum& term) { add(sum, term); });
    }
  };

  static void add(partial_sum& sum, const partial_sum& term) {
#if defined(__SIZEOF_INT128__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    // This form compiles to an addition with a carry.
    if constexpr (sizeof(partial_sum) == 16) {
      sum = detail::bit_cast<partial_sum>(detail::bit_cast<__uint128_t>(sum) + detail::bit_cast<__uint128_t>(term));
      return;
    }
#endif
    sum += term;
  }
};

template <class Reducer, int Count, class Sum>
struct finish_slots {
  typename Reducer::value_type* __restrict values;
  const typename Reducer::key_type* keys;
  const Sum* sums;

  template <class Convert>
  void operator()(Convert /*conversions*/) const {
    Reducer::template finish<Count, Convert>(values, keys, sums);
  }
};

/// The steps that read the result, for Count slots from `first` on.
template <class Reducer, class Result>
struct result_slots {
  using T = typename Reducer::value_type;
  using key_type = typename Reducer::key_type;
  /// An array of T is written without branches. A slot that does not change gets its own bits back.
  static constexpr bool is_array = std::is_same_v<Result, span<T>>;

  Result result;

  /// Raises the keys to cover their slots' initial values.
  template <int Count>
  IMPEL_FLATTEN void include_initial_values(index first, key_type* __restrict keys) const {
    const Result own = result;
    for (int k = 0; k < Count; ++k) keys[k] = detail::max(keys[k], Reducer::key_of(static_cast<T>(own(first + k))));
  }

  /// `keys` or `sums` is not read if the reducer has none.
  template <int Count, class Sum>
  IMPEL_FLATTEN void finish(index first, const key_type* keys, const Sum* sums) const {
    const Result own = result;
    T initial[Count];
    T values[Count];
    for (int k = 0; k < Count; ++k) values[k] = initial[k] = static_cast<T>(own(first + k));
    cpu::with_wide_vectors(finish_slots<Reducer, Count, Sum>{values, keys, sums});
    for (int k = 0; k < Count; ++k) {
      if (is_array || detail::is_changed(initial[k], values[k])) own(first + k, values[k]);
    }
  }
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
