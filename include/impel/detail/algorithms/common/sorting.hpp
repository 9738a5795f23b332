// From any keys and values to the narrow columns that a backend sorts (backends/base/columns.hpp). Host code only.
//
// Narrow rows that are not stored in columns are sorted in a copy. Rows that are wide, or that have constructors, stay
// where they are while their positions are sorted, and then move once. Both can take more than the one copy that
// Thrust needs, so where memory is short they work on a part of the rows at a time.
#pragma once

#include <cstdint>
#include <new>

#include "../../primitives/merge_sort.hpp"
#include "../../primitives/radix_sort.hpp"
#include "../../primitives/sort_in_place.hpp"
#include "../../views/composed_views.hpp"
#include "radix_keys.hpp"
#include "workspace.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The order that only a comparator knows. Every other order is one of radix_keys.hpp.
template <class Compare>
struct compared_order {
  static constexpr int words = 0;
  Compare before;
};

template <class T, class Backend, class Compare>
auto lower_order(const Backend& backend, const Compare& before) {
  if constexpr (radix_order<Compare, T>::exists) {
    return radix_order<Compare, T>::lower(backend, before);
  } else {
    return compared_order<decltype(detail::lower_comparator<T>(backend, before))>{
        detail::lower_comparator<T>(backend, before)};
  }
}

/// Calls f(encoder) for each word, the least significant first: stable sorts in that order sort by the whole key.
template <class Order, class F, int Word = Order::words - 1>
void for_each_word(const Order& order, const F& f) {
  f(order.template encoder<Word>());
  if constexpr (Word > 0) detail::for_each_word<Order, F, Word - 1>(order, f);
}

/// What a backend needs to sort `n` rows: one copy of them, and its tables.
inline std::size_t sort_scratch_bytes(index n, std::size_t row_bytes) {
  const std::size_t copy = static_cast<std::size_t>(n) * row_bytes;
  return copy + copy / 16 + (std::size_t{768} << 10);
}

/// The room for a copy of `n` elements of a view.
template <class View>
std::size_t bytes_of_copy([[maybe_unused]] index n, [[maybe_unused]] const View& view) {
  arena measure;
  if constexpr (!is_discard_v<View>) detail::take_room_for(measure, view, n);
  return measure.used();
}

template <class Backend, class Keys, class Values, class Order>
void sort_columns(const Backend& backend, index n, const Keys& keys, const Values& values, const Order& order) {
  if constexpr (Order::words == 0) {
    primitives::merge_sort(backend, n, keys, values, order.before);
  } else if constexpr (Order::words == 1) {
    primitives::radix_sort(backend, n, keys, values, order.template encoder<0>());
  } else {
    const std::size_t bytes = detail::sort_scratch_bytes(n, row_bytes_v<Keys> + row_bytes_v<Values>);
    const scratch_block room = backend.scratch(bytes);
    lent_scratch<Backend> lent(backend, static_cast<char*>(room.data()), bytes);
    detail::for_each_word(
        order, [&](const auto& encode) { primitives::radix_sort(lent.borrower(), n, keys, values, encode); });
  }
}

template <class Backend, class Order>
inline constexpr std::size_t widest_key_v =
    !Backend::is_gpu && Order::words == 0 ? widest_key_compared_on_cpu : widest_sorted_key;

/// A position is wider than a short key, so sorting positions saves no scratch until the values are wider still.
template <class Keys, class Order>
inline constexpr std::size_t widest_value_v = Order::words > 0 && sizeof(value_t<Keys>) < sizeof(std::uint32_t)
                                                  ? 2 * widest_sorted_value
                                                  : widest_sorted_value;

template <class View, std::size_t Widest, bool = is_columns_v<View>>
inline constexpr bool is_narrow_but_scattered_v = false;
template <class View, std::size_t Widest>
inline constexpr bool is_narrow_but_scattered_v<View, Widest, false> =
    is_bytewise_v<value_t<View>> && sizeof(value_t<View>) <= Widest;

/// Compares two positions by the keys there.
template <class Keys, class Compare>
struct by_key_at {
  Keys keys;
  Compare before;

  IMPEL_INLINE bool operator()(index i, index j) const {
    auto&& left = keys(i);
    auto&& right = keys(j);
    return before(left, right);
  }
};

/// Sorts the positions of the rows, then gathers the values, and the keys if they could not be sorted where they are.
/// The sort and the gathers take turns in the same room.
template <class Position, class Backend, class Keys, class Values, class Order>
class position_sort {
  static constexpr bool sorts_keys = is_narrow_columns_v<Keys, widest_key_v<Backend, Order>>;
  static constexpr bool sorts_codes = !sorts_keys && Order::words > 0;

 public:
  position_sort(const Backend& backend, index n, const Keys& keys, const Values& values)
      : backend_(backend), n_(n), keys_(keys), values_(values), space_(backend, [this](arena& memory) {
          positions_.data = memory.take<Position>(n_);
          room_ = memory.take<char>(static_cast<index>(room_bytes(n_, keys_, values_)));
        }) {}

  static std::size_t scratch_bytes(index n, const Keys& keys, const Values& values) {
    return static_cast<std::size_t>(n) * sizeof(Position) + room_bytes(n, keys, values);
  }

  void run(const Order& order) {
    primitives::map(space_.without_waiting(), n_, indices{}, positions_);
    sort_positions(order);
    if constexpr (!sorts_keys) gather(keys_);
    if constexpr (!is_discard_v<Values>) gather(values_);
  }

 private:
  static std::size_t code_bytes(index n) {
    return sorts_codes ? static_cast<std::size_t>(n) * sizeof(std::uint64_t) : 0;
  }

  static std::size_t room_bytes(index n, const Keys& keys, const Values& values) {
    const std::size_t key_bytes = sorts_keys ? row_bytes_v<Keys> : sorts_codes ? sizeof(std::uint64_t) : 0;
    const std::size_t to_sort = code_bytes(n) + detail::sort_scratch_bytes(n, key_bytes + sizeof(Position));
    return detail::max(to_sort,
                       detail::max(sorts_keys ? 0 : detail::bytes_of_copy(n, keys), detail::bytes_of_copy(n, values)));
  }

  void sort_positions(const Order& order) {
    lent_scratch<Backend> lent(backend_, room_ + code_bytes(n_), room_bytes(n_, keys_, values_) - code_bytes(n_));
    const Backend sorter = lent.borrower();
    if constexpr (Order::words == 0 && sorts_keys) {
      primitives::merge_sort(sorter, n_, keys_, positions_, order.before);
    } else if constexpr (Order::words == 0) {
      primitives::merge_sort(sorter, n_, positions_, discard{},
                             by_key_at<Keys, decltype(order.before)>{keys_, order.before});
    } else if constexpr (sorts_keys) {
      detail::for_each_word(order,
                            [&](const auto& encode) { primitives::radix_sort(sorter, n_, keys_, positions_, encode); });
    } else {
      detail::for_each_word(order, [&](const auto& encode) { this->sort_by_code(sorter, encode); });
    }
  }

  template <class Encoder>
  void sort_by_code(const Backend& sorter, const Encoder& encode) const {
    using bits = typename Encoder::bits;
    const span<bits> codes{reinterpret_cast<bits*>(room_)};
    primitives::map(space_.without_waiting(), n_, detail::map_over(encode, detail::gathered(keys_, positions_)), codes);
    primitives::radix_sort(sorter, n_, codes, positions_, arithmetic_encoder<bits, direction::ascending>{});
  }

  template <class View>
  void gather(const View& view) const {
    arena memory(room_);
    const auto sorted = detail::take_room_for(memory, view, n_);
    detail::occupy(backend_, n_, sorted, [&] {
      using in_order = permuted<value_t<View>, View, detail::span<Position>>;
      primitives::map(space_.without_waiting(), n_, detail::moved_from(in_order{view, positions_}), sorted);
      primitives::map(backend_, n_, detail::moved_from(sorted), view);
    });
  }

  Backend backend_;
  index n_;
  Keys keys_;
  Values values_;
  span<Position> positions_{};
  char* room_ = nullptr;
  workspace<Backend> space_;
};

/// Calls sort(copy) on a contiguous copy of `view`, and writes that back.
template <class Backend, class View, class Sort>
void sort_in_a_copy(const Backend& backend, index n, const View& view, const Sort& sort) {
  room_for_t<View> copy{};
  const workspace<Backend> space(backend, [&](arena& memory) { copy = detail::take_room_for(memory, view, n); });
  primitives::map(space.without_waiting(), n, view, copy);
  sort(copy);
  primitives::map(backend, n, copy, view);
}

/// The way from rows of these types to columns that a backend sorts.
template <class Backend, class Keys, class Values, class Order>
struct pair_sorter {
  static constexpr std::size_t widest_key = widest_key_v<Backend, Order>;
  static constexpr std::size_t widest_value = widest_value_v<Keys, Order>;
  static constexpr bool copies_keys = is_narrow_but_scattered_v<Keys, widest_key>;
  static constexpr bool copies_values = is_narrow_but_scattered_v<Values, widest_value>;
  static constexpr bool is_direct = is_narrow_columns_v<Keys, widest_key> && is_narrow_columns_v<Values, widest_value>;
  static constexpr bool sorts_positions = !is_direct && !(is_narrow_columns_v<Keys, widest_key> && copies_values);
  template <class Position>
  using by_position = position_sort<Position, Backend, Keys, Values, Order>;

  static void run(const Backend& backend, index n, const Keys& keys, const Values& values, const Order& order) {
    if constexpr (copies_keys) {
      detail::sort_in_a_copy(backend, n, keys, [&](const auto& copy) {
        pair_sorter<Backend, room_for_t<Keys>, Values, Order>::run(backend, n, copy, values, order);
      });
    } else if constexpr (sorts_positions) {
      if (n <= UINT32_MAX) return by_position<std::uint32_t>(backend, n, keys, values).run(order);
      by_position<index>(backend, n, keys, values).run(order);
    } else if constexpr (copies_values) {
      detail::sort_in_a_copy(backend, n, values,
                             [&](const auto& copy) { detail::sort_columns(backend, n, keys, copy, order); });
    } else {
      detail::sort_columns(backend, n, keys, values, order);
    }
  }

  /// The least that `run` needs.
  static std::size_t scratch_bytes(index n, [[maybe_unused]] const Keys& keys, const Values& values) {
    constexpr std::size_t padding = 4 << 10;  // each block that is lent loses a little to alignment
    if constexpr (copies_keys) {
      return padding + detail::bytes_of_copy(n, keys) +
             pair_sorter<Backend, room_for_t<Keys>, Values, Order>::scratch_bytes(n, {}, values);
    } else if constexpr (sorts_positions) {
      return padding + (n <= UINT32_MAX ? by_position<std::uint32_t>::scratch_bytes(n, keys, values)
                                        : by_position<index>::scratch_bytes(n, keys, values));
    } else if constexpr (copies_values) {
      return padding + detail::bytes_of_copy(n, values) +
             detail::sort_scratch_bytes(n, row_bytes_v<Keys> + sizeof(value_t<Values>));
    } else {
      return padding + detail::sort_scratch_bytes(n, row_bytes_v<Keys> + row_bytes_v<Values>);
    }
  }
};

/// The size of one row in the user's memory.
template <class View>
constexpr std::size_t stored_bytes() {
  if constexpr (is_columns_v<View>) {
    return row_bytes_v<View>;
  } else {
    return sizeof(value_t<View>);
  }
}

/// Sorts rows that need a copy or positions, in one block of scratch. If that much is not to be had, it cuts them into
/// parts of which any two fit in about one copy of the rows. An odd-even transposition sort then works on the parts,
/// with a stable sort of two neighbours in place of each exchange. That is stable too, and takes longer by a factor of
/// the number of parts: three or four for most types.
template <class Backend, class Keys, class Values, class Order>
void sort_in_parts(const Backend& backend, index n, const Keys& keys, const Values& values, const Order& order) {
  using sorter = pair_sorter<Backend, decltype(detail::from(0, keys)), decltype(detail::from(0, values)), Order>;
  index parts = 1;
  const auto part_length = [&] { return detail::divide_up(n, parts); };
  const auto bytes = [&] {
    return sorter::scratch_bytes(detail::min(2 * part_length(), n), detail::from(0, keys), detail::from(0, values));
  };
  scratch_block room;
  try {
    room = backend.scratch(bytes());
  } catch (const std::bad_alloc&) {
    const std::size_t copy =
        static_cast<std::size_t>(n) * (detail::stored_bytes<Keys>() + detail::stored_bytes<Values>());
    while (bytes() > copy + copy / 5 + (std::size_t{900} << 10)) ++parts;
    if (parts == 1) throw;
    room = backend.scratch(bytes());
  }

  lent_scratch<Backend> lent(backend, static_cast<char*>(room.data()), bytes());
  const index length = part_length();
  for (index round = 0; round < parts; ++round) {
    for (index first = round % 2 * length; first < n - (parts == 1 ? 0 : length); first += 2 * length) {
      sorter::run(lent.borrower(), detail::min(2 * length, n - first), detail::from(first, keys),
                  detail::from(first, values), order);
    }
  }
}

template <class Backend, class Keys, class Values, class Order>
void sort_pairs(const Backend& backend, index n, const Keys& keys, const Values& values, const Order& order) {
  if constexpr (pair_sorter<Backend, Keys, Values, Order>::is_direct) {
    detail::sort_columns(backend, n, keys, values, order);
  } else {
    detail::sort_in_parts(backend, n, keys, values, order);
  }
}

/// Where every sort starts, once its iterators are views.
template <class Backend, class Keys, class Values, class Compare>
IMPEL_HOST_DEVICE void sort_views(const Backend& backend, index n, const Keys& keys, const Values& values,
                                  const Compare& before) {
  static_assert(!has_const_column_v<Keys> && !has_const_column_v<Values>,
                "impel: this call sorts a range that is const");
  if constexpr (is_checking_v<Backend>) {
    if (!backend.allows_sort(n, keys, values, detail::wrap<bool>(backend, before))) return;
    detail::sort_views<unchecked_t<Backend>>(backend, n, keys, values, before);
  } else if (n < 2) {
    return;
  } else if constexpr (is_team_v<Backend>) {
    backend.sort(n, keys, values, before);
  } else if constexpr (runs_in_kernel_v<Backend>) {
    seq::sort_in_place(n, keys, values, detail::wrap<bool>(backend, before));
  } else {
    detail::sort_pairs(backend, n, keys, values, detail::lower_order<value_t<Keys>>(backend, before));
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
