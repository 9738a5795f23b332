// What each stage of a fused pass (base/pipeline/pass.hpp) does to one tile. A stage is a loop of its own from one
// buffer to the next, so most of the loops vectorise, and none branches on whether an element was dropped.
#pragma once

#include <algorithm>

#include "../../../base/merge_path.hpp"
#include "../../../base/pipeline/pass.hpp"
#include "../bitmask.hpp"
#include "../compress.hpp"
#include "tile_buffer.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class T>
inline constexpr bool is_word_sized_v = is_bytewise_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

/// Which part of a pass a tile is.
struct pass_tile {
  index first;        // Its first position.
  index count;        // Its number of positions.
  index groups;       // Its number of groups, with those in which stages flush.
  index flush_group;  // The group in which the first stage flushes. It may lie outside this tile.
  bool is_last;
};

/// The input of a stage: `count` elements of type T, which `elements` gives.
template <class T, class Elements, int GroupSize, bool IsDense>
struct tile_input {
  using value_type = T;
  Elements elements;
  index count;
  const std::uint32_t* group_ends;

  index group_end(index group) const {
    return IsDense ? detail::min((group + 1) * GroupSize, count) : index{group_ends[group]};
  }

  /// The group of element i, which is not before group `from`.
  index group_of(index i, index from) const {
    if (IsDense) return i / GroupSize;
    while (group_end(from) <= i) ++from;
    return from;
  }

  /// Calls f(part) for consecutive parts, and prefetches ahead of each, in case the elements are not in a buffer.
  template <class F>
  void for_each_part(const F& f) const {
    constexpr int length = tuning::pipeline::part;
    for (index first = 0; first < count; first += length) {
      if (IsDense) seq::prefetch<seq::access::read, length>(elements, first + tuning::pipeline::prefetch_distance);
      f(range{first, detail::min(first + length, count)});
    }
  }
};

/// Assigns to a carry. A `maybe` would branch on whether it has a value.
template <class T>
void overwrite(T& target, const T& value) {
  if constexpr (is_bytewise_v<T>) {
    ::new (static_cast<void*>(__builtin_addressof(target))) T(value);
  } else {
    target = value;
  }
}

/// Writes the outputs `numbers` of one element. With `restrict`, a compiler can hoist the functor's own loads.
template <class T, class Element, class F>
void expand_element(const F& f, const Element element, range numbers, T* __restrict output) {
  for (index k = numbers.first; k < numbers.last; ++k) ::new (static_cast<void*>(output++)) T(f(element, k));
}

template <class T, class Element, class F>
void expand_tile(const expansion<Element, F> source, const pass_tile& tile, tile_buffer<T>& output) {
  tile_writer<T> write(output);
  const index segments = source.size->segments;
  const index last = tile.first + tile.count;
  index s = detail::bisect(index{0}, segments, [&](index any) { return source.segments[any].start <= tile.first; });
  index primed = s;
  for (index position = tile.first; position < last; ++s) {
    const expanded_segment<Element> segment = source.segments[s - 1];
    const index end = s < segments ? detail::min(source.segments[s].start, last) : last;
    range numbers{position - segment.start, end - segment.start};
    if constexpr (is_bytewise_v<T>) {
      // The first outputs of the next elements are made together, so that their cache misses overlap.
      const index batch = s > primed ? primed + tuning::pipeline::primed_elements : primed;
      for (; primed < detail::min(batch, segments) && source.segments[primed].start < last; ++primed) {
        const auto& later = source.segments[primed];
        cpu::expand_element(source.f, later.element, {0, 1}, output.data + (later.start - tile.first));
      }
      if (position > tile.first && s <= primed) ++numbers.first;
      cpu::expand_element(source.f, segment.element, numbers,
                          output.data + (segment.start + numbers.first - tile.first));
      write.skip(end - position);
    } else {
      for (index k = numbers.first; k < numbers.last; ++k) write(true, source.f(segment.element, k));
    }
    position = end;
  }
}

/// Calls f(position, x) for each element, and appends the results to `output`.
template <class F, class Input, class T>
void transform_tile(const F f, const Input input, const pass_tile& tile, tile_buffer<T>& output) {
  const index first = tile.first;
  tile_writer<T> write(output);
  input.for_each_part([&](range part) {
    for (index i = part.first; i < part.last; ++i) {
      const typename Input::value_type& x = input.elements(i);
      write(true, f(first + i, x));
    }
  });
  if (output.group_ends == nullptr) return;
  for (index group = 0; group < tile.groups; ++group) {
    output.group_ends[group] = static_cast<std::uint32_t>(input.group_end(group));
  }
}

/// Counts the marked elements up to the end of each group. `words` has one more word than the elements need.
template <class Input>
void count_marks(const Input& input, const pass_tile& tile, const mask_word* words, std::uint32_t* group_ends) {
  index word = 0;
  index before_word = 0;
  for (index group = 0; group < tile.groups; ++group) {
    const index end = input.group_end(group);
    for (; word < end / bits_per_word; ++word) before_word += IMPEL_POPCOUNT64(words[word]);
    const mask_word below = end % bits_per_word == 0 ? 0 : words[word] << (bits_per_word - end % bits_per_word);
    group_ends[group] = static_cast<std::uint32_t>(before_word + IMPEL_POPCOUNT64(below));
  }
}

/// Appends the elements of `part` whose bits are set.
template <class Elements, class T>
void copy_marked(const Elements& elements, range part, const mask_word* marks, tile_writer<T>& write) {
#if IMPEL_DETAIL_HAS_COMPRESS
  if constexpr (is_word_sized_v<T> && std::is_same_v<Elements, span<const T>>) {
    for (; cpu::has_compress() && part.size() >= bits_per_word; part.first += bits_per_word) {
      write.skip(cpu::compress<sizeof(T)>(*marks++, elements.data + part.first, write.end()));
    }
  }
#endif
  cpu::for_each_bit<bits::set>(
      part, marks, [](index /*i*/) {},
      [&](index i) {
        const T& x = elements(i);
        write(true, x);
      });
}

/// Tests a part of the tile, and copies its elements while they are in the L1 cache.
template <class Predicate, class Input, class T>
void filter_tile(const Predicate keep, const Input input, const pass_tile& tile, mask_word* words,
                 tile_buffer<T>& output) {
  tile_writer<T> write(output);
  const auto filter = [&](const auto elements, range part, mask_word* marks) {
    const auto test = [elements, &keep](index i) {
      const T& x = elements(i);
      return keep(x);
    };
    cpu::evaluate_mask(part, test, marks);
    cpu::copy_marked(elements, part, marks, write);
  };
  input.for_each_part([&](range part) {
    mask_word* const marks = words + part.first / bits_per_word;
    if constexpr (is_word_sized_v<T> && !std::is_same_v<decltype(input.elements), span<const T>>) {
      // Computed elements are stored first, so that they can be compressed. evaluate_mask is slower at position 0.
      slot<T> stored[1 + tuning::pipeline::part];
      for (index k = 0; k < part.size(); ++k) stored[1 + k].put(input.elements(part.first + k));
      filter(span<const T>{&stored->value}, {1, 1 + part.size()}, marks);
    } else {
      filter(input.elements, part, marks);
    }
  });
  if (output.group_ends != nullptr) cpu::count_marks(input, tile, words, output.group_ends);
}

template <class Stage, class Input>
typename Stage::carry fold(const Stage& stage, const Input& input, range part, typename Stage::carry carry) {
  for (index i = part.first; i < part.last; ++i) {
    const typename Input::value_type& x = input.elements(i);
    stage.absorb(carry, x);
  }
  return carry;
}

/// Returns the carry of a tile. For a stage that is not exact, it leaves the groups' carries in `nodes`, as a Fenwick
/// tree. The result is then valid only if the tile has all its groups.
template <class Stage, class Input>
typename Stage::carry fold_tile(const Stage stage, const Input input, [[maybe_unused]] const pass_tile& tile,
                                [[maybe_unused]] typename Stage::carry* nodes) {
  if constexpr (Stage::is_exact) {
    // If the last few elements give a closed carry, the others do not matter.
    for (index tail = tuning::pipeline::closing_tail; Stage::may_close && tail < input.count / 2; tail *= 8) {
      auto carry = cpu::fold(stage, input, {input.count - tail, input.count}, stage.identity());
      if (stage.is_closed(carry)) return carry;
    }
    auto carry = stage.identity();
    input.for_each_part([&](range part) { cpu::overwrite(carry, cpu::fold(stage, input, part, carry)); });
    return carry;
  } else {
    for (index group = 0, first = 0; group < tile.groups; first = input.group_end(group++)) {
      cpu::overwrite(nodes[group], cpu::fold(stage, input, {first, input.group_end(group)}, stage.identity()));
    }
    for (index size = 1; size < tile.groups; size *= 2) {
      for (index group = 2 * size - 1; group < tile.groups; group += 2 * size) {
        cpu::overwrite(nodes[group], stage.combine(nodes[group - size], nodes[group]));
      }
    }
    return tile.groups > 0 ? nodes[tile.groups - 1] : stage.identity();
  }
}

/// Steps through a tile from the carry before it. `Flush` is the number of earlier stages that flush.
template <bool NeedsGroups, int Flush, class Stage, class Input, class Carry>
void step_tile(const Stage stage, const Input input, const pass_tile& tile, const Carry& before,
               [[maybe_unused]] Carry* nodes, tile_buffer<typename Stage::output>& output) {
  tile_writer<typename Stage::output> write(output);
  if (is_total_v<Stage> && !tile.is_last) return;
  Carry carry = before;
  const index groups = NeedsGroups ? tile.groups : 1;
  const index flush_group = NeedsGroups ? tile.flush_group + Flush : tile.is_last ? 0 : -1;
  for (index group = 0, i = 0; group < groups; ++group) {
    // The carry before a group replaces the node that ends before it, which nothing else needs.
    if constexpr (!Stage::is_exact) {
      if (group > 0) {
        const index earlier = group & (group - 1);
        cpu::overwrite(carry, stage.combine(earlier == 0 ? before : nodes[earlier - 1], nodes[group - 1]));
        cpu::overwrite(nodes[group - 1], carry);
      }
    }
    for (const index end = NeedsGroups ? input.group_end(group) : input.count; i < end; ++i) {
      const typename Input::value_type& x = input.elements(i);
      stage.step(carry, x, write);
    }
    if constexpr (Stage::flushes) {
      if (group == flush_group) stage.flush(carry, write);
    }
    if (NeedsGroups && output.group_ends != nullptr)
      output.group_ends[group] = static_cast<std::uint32_t>(write.count());
  }
}

/// Writes the elements from `offset` on.
template <class Stage, class Input>
void store_tile(const Stage& stage, const Input input, index offset) {
  const auto sink = stage.sink;
  const index count = detail::min(input.count, stage.capacity - offset);
  for (index first = 0; first < count; first += tuning::pipeline::part) {
    seq::prefetch<seq::access::write, tuning::pipeline::part>(sink,
                                                              offset + first + tuning::pipeline::prefetch_distance);
    for (index i = first; i < detail::min<index>(first + tuning::pipeline::part, count); ++i) {
      const typename Input::value_type& x = input.elements(i);
      sink(offset + i, x);
    }
  }
}

/// Counts in `own`, or if that is null, in the stage's counters.
template <class Input>
void count_tile(const histogram_stage stage, const Input input, std::uint64_t* own) {
  for (index i = 0; i < input.count; ++i) {
    const index bin = input.elements(i);
    if (!stage.is_bin(bin)) continue;
    if (own != nullptr) {
      ++own[bin];
    } else {
      IMPEL_RELAXED_ADD(stage.counters + bin, std::uint64_t{1});
    }
  }
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
