// map calls sink(i, source(i)) for each index. Each block takes one tile.
//
// A map loads all of a thread's elements before it stores any, with 16-byte accesses where the arrays are aligned.
// Structs that do not fit evenly in such a store pass through shared memory, so that each store fills whole sectors.
// Short ranges get one element for each thread, so that a slow functor still uses the whole device.
#pragma once

#include "../block/aligned_tiles.hpp"
#include "../block/arrays.hpp"
#include "../block/tile.hpp"
#include "../runtime/call.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The element type of a sink that is written through shared memory, or else no_storage.
template <class Sink>
struct staged_output {
  using type = no_storage;
};
template <class T>
struct staged_output<span<T>> {
  using type = std::conditional_t<is_struct_array_v<span<T>, T> && 16 % sizeof(T) != 0 &&
                                      sizeof(T) <= tuning::map::max_staged_bytes,
                                  T, no_storage>;
};

/// Whether a sink may keep the address of a T that it is given, as a string_view does. That takes a conversion to
/// another class, or a user's functor that may return a member of the T.
template <class Sink, class T, class = void>
inline constexpr bool may_keep_address_v = false;
template <class Sink, class T>
inline constexpr bool may_keep_address_v<Sink, T, std::void_t<typename Sink::value_type>> =
    std::is_class_v<typename Sink::value_type> && !std::is_same_v<typename Sink::value_type, T>;
template <class F, class Sink, class T>
inline constexpr bool may_keep_address_v<premapped<F, Sink>, T> =
    has_store_v<F> && (std::is_class_v<T> || may_keep_address_v<Sink, T>);

template <class Source, class Sink>
struct map_kernel {
  static constexpr int threads = tuning::map::threads;
  static constexpr int resident_blocks = 1;
  static constexpr bool reads_arrays = arrays_of<Source>::bytes > 0;
  static constexpr bool has_arrays = arrays_of_all<Source, Sink>::bytes > 0;
  // The compiler can vectorise only the stores to a single array, since several may overlap. Others are striped.
  static constexpr bool uses_vectors = arrays_of<Sink>::bytes == arrays_of<Sink>::narrowest;
  static constexpr int items = has_arrays ? vector_length_v<Source, Sink> : tuning::map::opaque_items;
  using staged = typename staged_output<Sink>::type;
  static constexpr bool may_stage = !std::is_same_v<staged, no_storage>;
  /// A thread's items form several vectors if one would need several stores, each to a part of every sector.
  static constexpr int vector =
      may_stage ? items : detail::min(items, detail::floor_power_of_two(16 / detail::max(arrays_of<Sink>::bytes, 1)));
  template <int Width>
  struct storage {
    alignas(16) alignas(staged) slot<staged> outputs[may_stage ? threads * items : 1];
  };

  aligned_tiles range;
  bool aligned;
  Source source;
  Sink sink;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, [[maybe_unused]] storage<Group::width>& shared) const {
    using T = value_t<Source>;
    const index first = range.first(group.block());
    const int count = range.count(group.block());

    // A partial tile, or a tile of a short range, goes one element at a time.
    if (count < detail::max(range.size, threads * items)) {
      IMPEL_NO_UNROLL
      for (int p = group.rank(); p < count; p += threads) sink(first + p, source(first + p));
      return;
    }

    // A full tile takes one step of `items` elements for each thread, or several steps if the source reads no array.
    IMPEL_NO_UNROLL
    for (int done = 0; done < (reads_arrays ? 1 : count); done += threads * items) {
      if (!uses_vectors || !aligned) {
        const index own = first + done + group.rank();
        copy_items<T, 1>(shifted<Source>{source, own}, shifted<Sink>{sink, own});
      } else if constexpr (may_stage && std::is_same_v<T, staged>) {
        copy_staged(group, shared.outputs, first + done);
      } else {
        const index own = first + done + group.rank() * vector;
        copy_items<T, vector>(detail::aligned_from<vector>(source, own), detail::aligned_from<vector>(sink, own));
      }
    }
  }

 private:
  /// Copies a thread's items, in vectors that are striped over the block.
  template <class T, int Vector, class From, class To>
  static IMPEL_KERNEL_CODE void copy_items(const From& from, const To& to) {
    const auto position = [](int k) { return k / Vector * Vector * threads + k % Vector; };
    constexpr bool passes_references = gives_stored_elements_v<Source> && may_keep_address_v<Sink, T>;
    if constexpr (is_bytewise_v<T> && !passes_references && (items == 1 || sizeof(T) <= max_staged_bytes)) {
      slot<T> loaded[items];
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) loaded[k].put(from(position(k)));
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) to(position(k), loaded[k].value);
    } else {
      IMPEL_NO_UNROLL
      for (int k = 0; k < items; ++k) to(position(k), from(position(k)));
    }
  }

  /// Each warp collects its outputs in shared memory, and writes them in 16-byte words.
  template <class Group>
  IMPEL_KERNEL_CODE void copy_staged(const Group& group, slot<staged>* outputs, index first) const {
    using word = raw_words<16, 16>;
    constexpr int words = Group::width * items * sizeof(staged) / sizeof(word);
    const auto from = detail::aligned_from<items>(source, first + group.rank() * items);
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) outputs[group.rank() * items + k].put(from(k));
    group.sync_warp();
    const int warp_first = group.warp() * Group::width * items;
    auto* const to = reinterpret_cast<word*>(sink.data + first + warp_first);
    IMPEL_UNROLL
    for (int w = 0; w < words; w += Group::width) {
      if (w + group.lane() < words)
        to[w + group.lane()] = reinterpret_cast<word*>(outputs + warp_first)[w + group.lane()];
    }
    group.sync_warp();
  }
};

template <class Vendor, class Source, class Sink>
void map(call<Vendor>& call, index n, const Source& source, const Sink& sink) {
  using kernel = map_kernel<Source, Sink>;
  if (n == 0) return;
  const index waves = gpu::waves_for(call, n);
  const int steps = kernel::reads_arrays ? 1 : tuning::map::generated_vectors(detail::divide_up(waves, kernel::items));
  const int tile = kernel::threads * (waves == 1 ? 1 : steps * kernel::items);
  const aligned_tiles range{n, tile, gpu::offset_in_cache_line(sink)};
  // Only full tiles use vectors, and they all have the alignment of the second tile.
  const index second = detail::min<index>(range.size - range.offset, n);
  const bool aligned = gpu::is_vector_aligned<kernel::vector>(shifted<Source>{source, second}) &&
                       gpu::is_vector_aligned<(kernel::may_stage ? 16 : kernel::vector)>(shifted<Sink>{sink, second});
  call.launch(range.tiles(), kernel{range, aligned, source, sink});
}

/// An array of structs is copied as an array of words, so that adjacent lanes access adjacent memory.
template <class Vendor, class From, class T, class = std::enable_if_t<is_struct_array_v<span<From>, T>>>
void map(call<Vendor>& call, index n, const span<From>& source, const span<T>& sink) {
  constexpr std::size_t word_bytes = detail::min<std::size_t>(alignof(T), 16);
  using word = raw_words<word_bytes, word_bytes>;
  gpu::map(call, n * index{sizeof(T) / word_bytes}, span<const word>{reinterpret_cast<const word*>(source.data)},
           span<word>{reinterpret_cast<word*>(sink.data)});
}

/// The source that repeats the words of one value. It chooses a word with conditional moves, since a computed index
/// would put the array in local memory.
template <class Word, int Count>
struct repeated_words {
  Word words[Count];

  IMPEL_INLINE Word operator()(index i) const {
    const auto position = static_cast<int>(static_cast<std::uint64_t>(i) % Count);
    Word word = words[0];
    IMPEL_UNROLL
    for (int k = 1; k < Count; ++k) word = position == k ? words[k] : word;
    return word;
  }
};

/// Likewise, an array of structs that do not fit evenly in a 16-byte store is filled as an array of words.
template <class Vendor, class T,
          class = std::enable_if_t<assigns_bytes_v<T> && 16 % sizeof(T) != 0 && alignof(T) >= 4 &&
                                   sizeof(T) / sizeof(unsigned_of<alignof(T)>) <= tuning::map::max_filled_words>>
void map(call<Vendor>& call, index n, const repeated<T>& source, const span<T>& sink) {
  using word = unsigned_of<alignof(T)>;
  constexpr int count = sizeof(T) / sizeof(word);
  gpu::map(call, n * count, detail::bit_cast<repeated_words<word, count>>(source.value),
           span<word>{reinterpret_cast<word*>(sink.data)});
}

IMPEL_TUNED_NAMESPACE_END
