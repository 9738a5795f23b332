// What the kernels that merge have in common: finding a tile's two inputs, and merging them on chip.
#pragma once

#include "../base/merge_path.hpp"
#include "arrays.hpp"
#include "tile.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Two sorted ranges. `first` is where their merge starts in the output.
template <class A, class B>
struct sorted_pair {
  A a;
  index a_count;
  B b;
  index b_count;
  index first;
};

/// first_failure by teams of 2^log_team adjacent lanes, which narrow the range that many times with each trip to
/// memory.
template <class Group, class Predicate>
IMPEL_KERNEL_CODE index first_failure_together(const Group& group, int log_team, index low, index high,
                                               const Predicate& holds) {
  using mask = typename Group::mask;
  const int member = group.lane() & ((1 << log_team) - 1);
  const mask team = ~mask{0} >> (8 * sizeof(mask) - (1 << log_team)) << (group.lane() - member);
  while (group.ballot(low < high) != 0) {
    const index step = ((high - low) >> log_team) + 1;
    const index probe = low + (member + 1) * step - 1;
    low += step * Group::count(group.ballot(probe < high && holds(probe)) & team);
    high = detail::smaller(high, low + step - 1);
  }
  return low;
}

template <class Group, class A, class B, class Compare>
IMPEL_KERNEL_CODE index merge_path_together(const Group& group, int log_team, const sorted_pair<A, B>& pair,
                                            index diagonal, const Compare& before) {
  const diagonal_search<index, A, B, Compare> search{pair.a, pair.a_count, pair.b, pair.b_count, diagonal, before};
  index low = search.low();
  index high = search.high();
  // Ranges that interleave at random are cut within a few square roots of their proportional shares. Testing that costs
  // one trip to memory, and saves half of them, the farthest.
  const index reach = index{2} << Group::highest(static_cast<std::uint64_t>(high - low) | 1) / 2;  // H100
  if (high - low > 16 * reach) {
    const float share = static_cast<float>(pair.a_count) / static_cast<float>(pair.a_count + pair.b_count);
    const auto guess = static_cast<index>(share * static_cast<float>(diagonal));
    const index below = detail::clamped(guess - reach, low, high - 1);
    const index above = detail::clamped(guess + reach, low, high - 1);
    const bool passes_below = search(below);
    const bool passes_above = search(above);
    if (passes_below) low = (passes_above ? above : below) + 1;
    if (!passes_below || !passes_above) high = passes_below ? above : below;
  }
  return gpu::first_failure_together(group, log_team, low, high, search);
}

/// One thread's share of a merge within a tile: up to Items outputs from keys [a, a_end) and [b, b_end), each handed to
/// emit(k, key, position). Returns where it stopped in the first range.
template <int Items, class Keys, class Compare, class Emit>
IMPEL_KERNEL_CODE int merge_serially(const Keys& keys, int a, int a_end, int b, int b_end, int outputs,
                                     const Compare& before, const Emit& emit) {
  using T = value_t<Keys>;
  if (outputs == 0) return a;
  // An exhausted range holds a real key that is never compared, which spares each step a branch.
  T left = keys(detail::smaller(a, b_end - 1));
  T right = keys(detail::smaller(b, b_end - 1));
  IMPEL_UNROLL
  for (int k = 0; k < Items; ++k) {
    if (k >= outputs) continue;
    const bool from_b = b < b_end && (a >= a_end || before(right, left));
    const int taken = from_b ? b : a;
    emit(k, from_b ? T(right) : T(left), taken);
    const T next = keys(detail::smaller(taken + 1, b_end - 1));
    if (from_b) {
      right = next;
      ++b;
    } else {
      left = next;
      ++a;
    }
  }
  return a;
}

/// The shape in which a source's elements wait in shared memory. Columns stay apart, which saves a tuple's padding.
template <class Source>
struct staged_shape {
  using type = memory<value_t<Source>>;
};
template <class Value, class Reference, class... Ts>
struct staged_shape<shifted<zipped<Value, Reference, memory<Ts>...>>> {
  using type = zipped<Value, Reference, memory<Ts>...>;
};

/// A tile's piece of each of two ranges. If their elements are alike and narrow, both are copied to shared memory, one
/// after the other; if not, they stay where they are.
template <class A, class B>
struct tile_inputs {
  using T = value_t<A>;
  using shape = typename staged_shape<A>::type;
  static constexpr bool is_staged = std::is_same_v<T, value_t<B>> && is_bytewise_v<T> && std::is_copy_assignable_v<T> &&
                                    row_bytes_v<shape> <= widest_staged_value;
  static constexpr int staged_bytes = is_staged ? row_bytes_v<shape> : 0;
  template <int Rows>
  using stage = std::conditional_t<is_staged, shared_rows<Rows, shape>, no_storage>;

  const sorted_pair<A, B>& pair;
  cut<index> from;
  int a_count;
  int count;

  /// Where a position of the tile comes from, as the `origins` of a merge count.
  IMPEL_KERNEL_CODE index origin(int position) const {
    return position < a_count ? from.a + position : pair.a_count + from.b + (position - a_count);
  }

  template <int Threads, int Items, class Group, class Stage>
  IMPEL_KERNEL_CODE void load(const Group& group, Stage& shared) const {
    if constexpr (is_staged) {
      const auto joined = [&](int p) { return p < a_count ? T(pair.a(from.a + p)) : T(pair.b(from.b - a_count + p)); };
      gpu::copy_tile<T, Threads, Items>(group, count, joined, shared.template as<shape>());
      group.sync();
    }
  }

  template <class Stage>
  IMPEL_KERNEL_CODE auto a(Stage& shared) const {
    if constexpr (is_staged) {
      return shared.template as<shape>();
    } else {
      return shifted<A>{pair.a, from.a};
    }
  }

  template <class Stage>
  IMPEL_KERNEL_CODE auto b(Stage& shared) const {
    if constexpr (is_staged) {
      return shifted<shape>{shared.template as<shape>(), a_count};
    } else {
      return shifted<B>{pair.b, from.b};
    }
  }

  /// Writes the elements at the first `outputs` of `positions`, and their origins, from `first` on.
  template <int Threads, int Items, class Group, class Stage, class Sink, class Origins>
  IMPEL_KERNEL_CODE void write(const Group& group, Stage& shared, const std::uint16_t* positions, int outputs,
                               const Sink& sink, const Origins& origins, index first) const {
    const auto origin_of = [&](int p) { return origin(positions[p]); };
    gpu::write_tile<Threads, Items>(group, outputs, origin_of, origins, first);
    if constexpr (is_staged) {
      const auto key_of = [&, keys = a(shared)](int p) -> T { return keys(positions[p]); };
      gpu::copy_tile<T, Threads, Items>(group, outputs, key_of, shifted<Sink>{sink, first});
    } else {
      for (int p = group.rank(); p < outputs; p += Threads) {
        const int position = positions[p];
        if (position < a_count) sink(first + p, a(shared)(position));
        if (position >= a_count) sink(first + p, b(shared)(position - a_count));
      }
    }
  }
};

/// The most items a thread, and odd against bank conflicts, for which a tile with its 16-bit positions fits in `bytes`.
constexpr int odd_items(int threads, int row_bytes, int bytes, int most) {
  return (detail::clamped(bytes / (threads * (row_bytes + 2)), 1, most) - 1) | 1;
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
