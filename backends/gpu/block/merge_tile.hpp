// What the kernels that merge have in common: finding a tile's two inputs, and merging them on chip.
#pragma once

#include "../../base/merge_path.hpp"
#include "arrays.hpp"
#include "tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Two sorted ranges. `first` is where their merge starts in the output.
template <class A, class B>
struct sorted_pair {
  A a;
  index a_count;
  B b;
  index b_count;
  index first;
};

template <class Sink, class Origins>
struct merge_sinks {
  Sink keys;
  Origins origins;
};

/// first_failure by teams of 2^log_team adjacent lanes, which narrow the range that many times with each trip to
/// memory.
template <class Group, class Predicate>
IMPEL_KERNEL_CODE index warp_partition_point(const Group& group, int log_team, index low, index high,
                                             const Predicate& holds) {
  using mask = typename Group::mask;
  const int member = group.lane() & ((1 << log_team) - 1);
  const mask team = ~mask{0} >> (8 * sizeof(mask) - (1 << log_team)) << (group.lane() - member);
  while (group.ballot(low < high) != 0) {
    const index step = ((high - low) >> log_team) + 1;
    const index probe = low + (member + 1) * step - 1;
    low += step * Group::popcount(group.ballot(probe < high && holds(probe)) & team);
    high = detail::min(high, low + step - 1);
  }
  return low;
}

template <class Group, class A, class B, class Compare>
IMPEL_KERNEL_CODE index warp_merge_path(const Group& group, int log_team, const sorted_pair<A, B>& pair, index diagonal,
                                        const Compare& before) {
  const diagonal_search<index, A, B, Compare> search{pair.a, pair.a_count, pair.b, pair.b_count, diagonal, before};
  index low = search.low();
  index high = search.high();
  // Ranges that interleave at random are cut within a few square roots of their proportional shares. Testing that costs
  // one trip to memory, and saves half of them, the farthest.
  const index reach = index{2} << Group::highest_bit(static_cast<std::uint64_t>(high - low) | 1) / 2;  // H100
  if (high - low > 16 * reach) {
    const float share = static_cast<float>(pair.a_count) / static_cast<float>(pair.a_count + pair.b_count);
    const auto guess = static_cast<index>(share * static_cast<float>(diagonal));
    const index below = detail::clamp(guess - reach, low, high - 1);
    const index above = detail::clamp(guess + reach, low, high - 1);
    const bool passes_below = search(below);
    const bool passes_above = search(above);
    if (passes_below) low = (passes_above ? above : below) + 1;
    if (!passes_below || !passes_above) high = passes_below ? above : below;
  }
  return gpu::warp_partition_point(group, log_team, low, high, search);
}

/// The range from which a thread takes its first output without asking the comparator.
enum class forced_first { neither, a, b };

/// One thread's share of a merge within a tile: up to Items outputs from keys [a, a_end) and [b, b_end), each handed to
/// emit(k, key, position). Returns where it stopped in the first range.
template <int Items, class Keys, class Compare, class Emit>
IMPEL_KERNEL_CODE int merge_serially(const Keys& keys, int a, int a_end, int b, int b_end, forced_first first,
                                     int outputs, const Compare& before, const Emit& emit) {
  using T = value_t<Keys>;
  if (outputs == 0) return a;
  // An exhausted range holds a real key that is never compared, which spares each step a branch.
  T left = keys(detail::min(a, b_end - 1));
  T right = keys(detail::min(b, b_end - 1));
  IMPEL_UNROLL
  for (int k = 0; k < Items; ++k) {
    if (k >= outputs) continue;
    const bool from_b =
        b < b_end &&
        (a >= a_end || (k == 0 && first != forced_first::neither ? first == forced_first::b : before(right, left)));
    const int taken = from_b ? b : a;
    emit(k, from_b ? T(right) : T(left), taken);
    const T next = keys(detail::min(taken + 1, b_end - 1));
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

/// A NaN, or a key that is too great for its place, holds up its range: the keys behind it would go, but it has to
/// wait. Returns the range of such a merge whose head does that.
template <class Keys, class Compare>
IMPEL_KERNEL_CODE forced_first blocked_range(const Keys& keys, int a, int a_end, int b, int b_end,
                                             const Compare& before) {
  constexpr int reach = 8;  // past a few such keys in a row
  const auto precedes = [&](value_t<Keys> left, value_t<Keys> right) -> bool { return before(left, right); };
  if (a == a_end || b == b_end) return forced_first::neither;
  if (precedes(keys(b), keys(a))) {
    return precedes(keys(detail::min(a + reach, a_end - 1)), keys(b)) ? forced_first::a : forced_first::neither;
  }
  return precedes(keys(detail::min(b + reach, b_end - 1)), keys(a)) ? forced_first::b : forced_first::neither;
}

/// Makes the threads of a merge agree. Each finds its start by a search, and under a comparator that is no strict weak
/// order that need not be where the thread before it stopped. Such a thread merges again from there, until none is
/// left. The result is that of a serial merge, so no row is lost and one bad answer moves few.
template <int Threads>
class merge_boundaries {
 public:
  /// Call it after each attempt, with this thread's positions in the first range. `follows` is false for the first
  /// thread of a merge and for one with no outputs. Returns whether any thread has a new `start`, and is a barrier.
  template <class Group>
  IMPEL_KERNEL_CODE bool realign_block(const Group& group, bool follows, int& start, int stop) {
    stops_[group.rank()] = static_cast<std::uint16_t>(stop);
    if (group.rank() == 0) realigned_ = 0;
    group.sync();
    if (realign(group, follows, start)) group.add_shared(&realigned_, 1);
    group.sync();
    if (realigned_ == 0) return false;
    group.sync();
    return true;
  }

  /// The same for merges that each lie within one warp.
  template <class Group>
  IMPEL_KERNEL_CODE bool realign_warp(const Group& group, bool follows, int& start, int stop) {
    stops_[group.rank()] = static_cast<std::uint16_t>(stop);
    group.sync_warp();
    if (group.ballot(realign(group, follows, start)) == 0) return false;
    group.sync_warp();
    return true;
  }

  IMPEL_KERNEL_CODE int stop_of(int rank) const { return stops_[rank]; }

 private:
  template <class Group>
  IMPEL_KERNEL_CODE bool realign(const Group& group, bool follows, int& start) const {
    if (!follows || stops_[group.rank() - 1] == start) return false;
    start = stops_[group.rank() - 1];
    return true;
  }

  std::uint16_t stops_[Threads];
  std::uint32_t realigned_;
};

/// The shape in which a source's elements wait in shared memory. Columns stay apart, which saves a tuple's padding.
template <class Source>
struct staged_shape {
  using type = span<value_t<Source>>;
};
template <class Value, class Reference, class... Ts>
struct staged_shape<shifted<zipped<Value, Reference, span<Ts>...>>> {
  using type = zipped<Value, Reference, span<Ts>...>;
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
  using stage = std::conditional_t<is_staged, shared_columns<Rows, shape>, no_storage>;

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

/// A block's merge of one tile, and the shared memory for it.
template <class Inputs, int Threads, int Items, bool MayContradict>
class tile_merge {
 public:
  static constexpr int tile = Threads * Items;

  /// Writes the first `outputs` elements of the merge of `piece`, from position `first` on.
  template <class Group, class Compare, class Sinks>
  IMPEL_KERNEL_CODE void operator()(const Group& group, const Inputs& piece, int outputs, const Compare& before,
                                    const Sinks& sinks, index first) {
    piece.template load<Threads, Items>(group, keys_);
    const int own_first = detail::min(group.rank() * Items, outputs);
    const int own_count = detail::min(Items, outputs - own_first);
    int start = detail::merge_path(piece.a(keys_), piece.a_count, piece.b(keys_), piece.count - piece.a_count,
                                   own_first, before);
    if constexpr (MayContradict) {
      forced_first leader = forced_first::neither;
      IMPEL_NO_UNROLL
      while (true) {
        const int tried = start;
        const int stop = merge_own(piece, start, leader, own_first, own_count, before);
        if (!seams_.realign_block(group, own_first > 0 && own_count > 0, start, stop)) break;
        if constexpr (Inputs::is_staged) {
          if (start == tried) continue;
          leader = gpu::blocked_range(piece.a(keys_), start, piece.a_count, piece.a_count + own_first - start,
                                      piece.count, before);
        }
      }
    } else {
      merge_own(piece, start, forced_first::neither, own_first, own_count, before);
      group.sync();
    }
    piece.template write<Threads, Items>(group, keys_, positions_, outputs, sinks.keys, sinks.origins, first);
  }

  /// Afterwards, if MayContradict: how many of the outputs came from the first range.
  IMPEL_KERNEL_CODE int taken_from_a(int outputs) const { return seams_.stop_of((outputs - 1) / Items); }

 private:
  /// Notes the positions of this thread's outputs. It starts at `i` in the first range, and returns where it stopped.
  template <class Compare>
  IMPEL_KERNEL_CODE int merge_own(const Inputs& piece, int i, [[maybe_unused]] forced_first leader, int own_first,
                                  int outputs, const Compare& before) {
    const auto a = piece.a(keys_);
    std::uint16_t* positions = positions_ + own_first;
    if constexpr (Inputs::is_staged) {
      const auto note = [&](int k, const auto& /*key*/, int position) {
        positions[k] = static_cast<std::uint16_t>(position);
      };
      return gpu::merge_serially<Items>(a, i, piece.a_count, piece.a_count + own_first - i, piece.count, leader,
                                        outputs, before, note);
    } else {
      const auto b = piece.b(keys_);
      for (int k = 0; k < outputs; ++k) {
        const int j = own_first + k - i;
        const auto b_is_less = [&](auto&& left, auto&& right) { return before(right, left); };
        const bool from_b = j < piece.count - piece.a_count && (i == piece.a_count || b_is_less(a(i), b(j)));
        positions[k] = static_cast<std::uint16_t>(from_b ? piece.a_count + j : i++);
      }
      return i;
    }
  }

  typename Inputs::template stage<tile> keys_;
  std::uint16_t positions_[tile];
  merge_boundaries<MayContradict ? Threads : 1> seams_;
};

/// The most items a thread, and odd against bank conflicts, for which a tile with its 16-bit positions fits in `bytes`.
constexpr int odd_items(int threads, int row_bytes, int bytes, int most) {
  return (detail::clamp(bytes / (threads * (row_bytes + 2)), 1, most) - 1) | 1;
}

IMPEL_TUNED_NAMESPACE_END
