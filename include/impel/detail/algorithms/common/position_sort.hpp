// The indirect sort, for keys or values that are wide or have constructors. Host code only.
#pragma once

#include <cstdint>

#include "../../primitives/merge_sort.hpp"
#include "../../primitives/radix_sort.hpp"
#include "../../views/composed_views.hpp"
#include "sort_order.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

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

/// An indirect sort. It sorts the positions of the elements, then gathers the values, and also the keys if they could
/// not be sorted in place. The sort and the gathers reuse the same scratch.
template <class Position, class Backend, class Keys, class Values, class Order>
class position_sort {
  static constexpr bool sorts_keys = is_narrow_columns_v<Keys, widest_key_v<Backend, Order>>;
  static constexpr bool sorts_codes = !sorts_keys && Order::words > 0;

 public:
  position_sort(const Backend& backend, index n, const Keys& keys, const Values& values)
      : backend_(backend), n_(n), keys_(keys), values_(values), space_(backend, [this](arena& memory) {
          positions_.data = memory.take<Position>(n_);
          storage_ = memory.take<char>(static_cast<index>(storage_bytes(n_, keys_, values_)));
        }) {}

  static std::size_t scratch_bytes(index n, const Keys& keys, const Values& values) {
    return static_cast<std::size_t>(n) * sizeof(Position) + storage_bytes(n, keys, values);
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

  static std::size_t storage_bytes(index n, const Keys& keys, const Values& values) {
    const std::size_t key_bytes = sorts_keys ? element_bytes_v<Keys> : sorts_codes ? sizeof(std::uint64_t) : 0;
    const std::size_t to_sort = code_bytes(n) + detail::sort_scratch_bytes(n, key_bytes + sizeof(Position));
    return detail::max(to_sort,
                       detail::max(sorts_keys ? 0 : detail::bytes_of_copy(n, keys), detail::bytes_of_copy(n, values)));
  }

  void sort_positions(const Order& order) {
    scratch_suballocator<Backend> nested(backend_, storage_ + code_bytes(n_),
                                         storage_bytes(n_, keys_, values_) - code_bytes(n_));
    const Backend sorter = nested.backend();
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
    const span<bits> codes{reinterpret_cast<bits*>(storage_)};
    primitives::map(space_.without_waiting(), n_, detail::map_over(encode, detail::gathered(keys_, positions_)), codes);
    primitives::radix_sort(sorter, n_, codes, positions_, arithmetic_encoder<bits, direction::ascending>{});
  }

  template <class View>
  void gather(const View& view) const {
    arena memory(storage_);
    const auto sorted = detail::take_scratch_for(memory, view, n_);
    detail::with_cleanup(backend_, n_, sorted, [&] {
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
  char* storage_ = nullptr;
  workspace<Backend> space_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
