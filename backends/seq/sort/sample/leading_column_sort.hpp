// Most comparators look first at the first column: a cell, a time, or the key itself. If that is a number, one counting
// pass over it does the work of many levels of merging. It is only a guess, so the comparator sorts each bin, and must
// agree that each bin strictly precedes the next. The source is left whole, in case it does not. A long bin of several
// values gets a counting pass of its own.
#pragma once

#include "../../../base/key_encoding.hpp"
#include "../counting_pass.hpp"
#include "../merge/merge_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

template <class T>
T* leading_column(const span<T>& keys) {
  return keys.data;
}
template <class Value, class Reference, class... Columns>
auto* leading_column(const zipped<Value, Reference, Columns...>& keys) {
  return seq::leading_column(detail::view_at<0>(keys.columns));
}

template <class Keys>
using leading_t = std::remove_pointer_t<decltype(seq::leading_column(std::declval<Keys>()))>;

enum class guess { right, crowded, wrong };

/// What one thread needs for such a sort, which is too much for a small stack.
struct leading_column_scratch {
  static constexpr int most_bin_bits = 13;
  static constexpr std::size_t spare_bytes = 16 << 10;

  std::uint32_t ends[1 << most_bin_bits];
  alignas(128) char spare[spare_bytes];
};

template <class Rows, class Compare>
class leading_column_sorter {
  using encoder = arithmetic_encoder<leading_t<decltype(Rows::keys)>, direction::ascending>;
  using bits = typename encoder::bits;
  using counter = std::uint32_t;
  static constexpr int most_bin_bits = leading_column_scratch::most_bin_bits;
  static constexpr std::size_t row_bytes = row_bytes_v<decltype(Rows::keys)> + row_bytes_v<decltype(Rows::values)>;
  static constexpr index largest_bin = leading_column_scratch::spare_bytes / row_bytes * 3 / 4;

 public:
  /// `least` and `greatest` are rows of `from` that the comparator puts far apart.
  leading_column_sorter(const Rows& from, const Rows& to, const Compare& before, index least, index greatest)
      : from_(from), to_(to), before_(before) {
    if (code(greatest) < code(least)) flip_ = static_cast<bits>(~bits{0});
  }

  /// Unless the guess is right, it leaves anything in those rows of `to`.
  __attribute__((noinline)) guess sort(range rows, leading_column_scratch& scratch) const {
    if (rows.size() > largest_bin << most_bin_bits) return guess::crowded;
    const leading_column_sorter local{from_.from(rows.first), to_.from(rows.first), before_, flip_};
    const binning bins = local.distribute(rows.size(), scratch.ends, most_bin_bits);
    if (bins.count == 0) return guess::crowded;
    arena memory(scratch.spare, 1);
    return local.sort_bins(bins, Rows::take(memory, to_, largest_bin));
  }

 private:
  struct binning {
    const counter* ends;
    int count;
    bool is_exact;  // whether each bin holds one value
  };

  leading_column_sorter(const Rows& from, const Rows& to, const Compare& before, bits flip)
      : from_(from), to_(to), before_(before), flip_(flip) {}

  bits code(index i) const { return encoder()(seq::leading_column(from_.keys)[i]) ^ flip_; }

  /// Makes no bins if one of them would be too large.
  __attribute__((noinline, flatten)) binning distribute(index n, counter* next, int most_bits) const {
    bits least = code(0);
    bits greatest = least;
    for (index i = 0; i < n; ++i) {
      least = detail::min(least, code(i));
      greatest = detail::max(greatest, code(i));
    }
    const int bin_bits = detail::min(seq::bit_width(static_cast<std::uint64_t>(n)), most_bits);
    const int shift = detail::max(seq::bit_width(greatest - least) - bin_bits, 0);
    const int bins = static_cast<int>((greatest - least) >> shift) + 1;
    const auto bin_at = [&](index i) { return static_cast<std::size_t>((code(i) - least) >> shift); };
    const auto fetch_destination = [&](index i) {
      seq::prefetch<purpose::writing>(to_.keys, i);
      seq::prefetch<purpose::writing>(to_.values, i);
    };
    std::memset(next, 0, sizeof(counter) * static_cast<std::size_t>(bins));
    seq::count_rows({0, n}, next, fetch_destination, bin_at);
    counter total = 0;
    for (int bin = 0; bin < bins; ++bin) {
      if (next[bin] > largest_bin) return {};
      total += std::exchange(next[bin], total);
    }
    seq::bin_rows({0, n}, next, [](index /*i*/) {}, bin_at, [&](index i, index place) { to_.set(place, from_, i); });
    return {next, bins, shift == 0};
  }

  /// Each level of this recursion settles five bits of the code or more.
  __attribute__((noinline)) guess split_bin(range bin, const Rows& spare) const {
    constexpr int bin_bits = 8;
    counter ends[1 << bin_bits];
    spare.set(0, to_, bin);
    const leading_column_sorter inner{spare, to_.from(bin.first), before_, flip_};
    return inner.sort_bins(inner.distribute(bin.size(), ends, bin_bits), spare);
  }

  __attribute__((noinline, flatten)) guess sort_bins(const binning bins, const Rows spare) const {
    constexpr index longest_insertion = 32;
    constexpr index longest_mixed = 16;
    const auto precedes = [&](const Rows& left_rows, index i, index j) {
      auto&& left = left_rows.keys(i);
      auto&& right = to_.keys(j);
      return before_(left, right);
    };
    range bin{0, 0};
    for (int k = 0; k < bins.count; ++k) {
      bin = {bin.last, bins.ends[k]};
      if (bin.size() > longest_mixed && !bins.is_exact) {
        if (split_bin(bin, spare) == guess::wrong) return guess::wrong;
      } else if (bin.size() > longest_insertion) {
        merge_sorter<Rows, Compare>{to_.from(bin.first), spare, before_}.sort_into(side::home, {0, bin.size()});
      } else {
        for (index i = bin.first + 1; i < bin.last; ++i) {
          if (!precedes(to_, i, i - 1)) continue;
          spare.set(0, to_, i);
          index at = i;
          do {
            to_.set(at, to_, at - 1);
            --at;
          } while (at > bin.first && precedes(spare, 0, at - 1));
          to_.set(at, spare, 0);
        }
      }
      if (bin.first > 0 && bin.size() > 0 && !precedes(to_, bin.first - 1, bin.first)) return guess::wrong;
    }
    return guess::right;
  }

  Rows from_;
  Rows to_;
  Compare before_;
  bits flip_ = 0;
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
