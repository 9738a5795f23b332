// map calls sink(i, source(i)) for each index. Each block takes one tile.
//
// A map loads all of a thread's elements before it stores any, with 16-byte accesses where the arrays are aligned.
// Short ranges get one element for each thread, so that a slow functor still uses the whole device.
#pragma once

#include "../block/aligned_tiles.hpp"
#include "../block/arrays.hpp"
#include "../block/tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Source, class Sink>
struct map_kernel {
  static constexpr int threads = tuning::map::threads;
  static constexpr int resident_blocks = 1;
  static constexpr bool reads_arrays = arrays_of<Source>::bytes > 0;
  static constexpr bool has_arrays = arrays_of_all<Source, Sink>::bytes > 0;
  // The compiler cannot vectorise stores to several columns, since they may overlap. Those are striped instead.
  static constexpr bool uses_vectors = has_arrays && arrays_of<Sink>::bytes <= arrays_of<Sink>::narrowest;
  static constexpr int items = has_arrays ? vector_length_v<Source, Sink> : tuning::map::opaque_items;
  template <int Width>
  using storage = no_storage;

  aligned_tiles range;
  bool aligned;
  Source source;
  Sink sink;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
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
      if (uses_vectors && aligned) {
        const index own = first + done + group.rank() * items;
        copy_items<T, 1>(detail::aligned_from<items>(source, own), detail::aligned_from<items>(sink, own));
      } else {
        const index own = first + done + group.rank();
        copy_items<T, threads>(shifted<Source>{source, own}, shifted<Sink>{sink, own});
      }
    }
  }

 private:
  template <class T, int Stride, class From, class To>
  static IMPEL_KERNEL_CODE void copy_items(const From& from, const To& to) {
    if constexpr (is_bytewise_v<T> && (items == 1 || sizeof(T) <= max_staged_bytes)) {
      slot<T> loaded[items];
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) loaded[k].put(from(k * Stride));
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) to(k * Stride, loaded[k].value);
    } else {
      IMPEL_NO_UNROLL
      for (int k = 0; k < items; ++k) to(k * Stride, from(k * Stride));
    }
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
  const bool aligned = gpu::is_vector_aligned<kernel::items>(shifted<Source>{source, second}) &&
                       gpu::is_vector_aligned<kernel::items>(shifted<Sink>{sink, second});
  call.launch(range.tiles(), kernel{range, aligned, source, sink});
}

/// An array of structs is copied as an array of words, so that adjacent lanes access adjacent memory.
template <class Vendor, class From, class T,
          class = std::enable_if_t<std::is_same_v<const From, const T> && std::is_trivially_copyable_v<T> &&
                                   (sizeof(T) > detail::min<std::size_t>(alignof(T), 16))>>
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
          class = std::enable_if_t<std::is_trivially_copyable_v<T> && std::is_trivially_copy_assignable_v<T> &&
                                   16 % sizeof(T) != 0 && alignof(T) >= 4 &&
                                   sizeof(T) / sizeof(unsigned_of<alignof(T)>) <= tuning::map::max_filled_words>>
void map(call<Vendor>& call, index n, const repeated<T>& source, const span<T>& sink) {
  using word = unsigned_of<alignof(T)>;
  constexpr int count = sizeof(T) / sizeof(word);
  gpu::map(call, n * count, detail::bit_cast<repeated_words<word, count>>(source.value),
           span<word>{reinterpret_cast<word*>(sink.data)});
}

IMPEL_TUNED_NAMESPACE_END
