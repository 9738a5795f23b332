// for_each_index and map.
#pragma once

#include "../block/arrays.hpp"
#include "../block/tile.hpp"
#include "../runtime/call.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Up to this many elements every one gets a thread of its own: the device has threads to spare, and a functor may be
/// slow.
template <class Vendor>
index few_elements(call<Vendor>& call) {
  return index{2048} * call.multiprocessors();
}

/// Divides n elements into tiles, of which the first is `skew` elements short. With the right skew the others start on
/// cache lines, so that no two warps write parts of one line.
struct skewed_tiles {
  index n;
  int size;
  int skew;

  index tiles() const { return detail::divide_up<index>(n + skew, size); }
  IMPEL_KERNEL_CODE index first(index tile) const { return detail::max<index>(tile * size - skew, 0); }
  IMPEL_KERNEL_CODE int count(index tile) const {
    return static_cast<int>(detail::min((tile + 1) * size - skew, n) - first(tile));
  }
};

template <class F>
struct for_each_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  skewed_tiles range;
  F f;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    const index first = range.first(group.block());
    const int count = range.count(group.block());
    int p = group.rank();
    // Two calls at a time, so that the compiler can start the loads of both before the stores of either.
    IMPEL_NO_UNROLL
    for (; p + threads < count; p += 2 * threads) {
      f(first + p);
      f(first + p + threads);
    }
    if (p < count) f(first + p);
  }
};

template <class Vendor, class F>
void for_each_index(call<Vendor>& call, index n, const F& f) {
  using kernel = for_each_kernel<F>;
  if (n == 0) return;
  const index few = gpu::few_elements(call);
  const int tile = kernel::threads * (n <= few ? 1 : n <= 16 * few ? 2 : 4);
  const skewed_tiles range{n, tile, gpu::elements_into_line(f)};
  call.launch(range.tiles(), kernel{range, f});
}

template <class Source, class Sink>
struct map_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  static constexpr bool reads_arrays = arrays_of<Source>::bytes > 0;
  static constexpr bool has_arrays = arrays_of_all<Source, Sink>::bytes > 0;
  // The compiler cannot merge a thread's stores to several columns, since these may overlap. Such runs are striped.
  static constexpr bool uses_vectors = has_arrays && arrays_of<Sink>::bytes <= arrays_of<Sink>::narrowest;
  // Where no array is known, runs are striped. One element a thread would leave too few loads in flight.
  static constexpr int run = has_arrays ? run_length_v<Source, Sink> : 4;
  template <int Width>
  using storage = no_storage;

  skewed_tiles range;
  bool aligned;
  Source source;
  Sink sink;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    using T = value_t<Source>;
    const index first = range.first(group.block());
    const int count = range.count(group.block());
    if (count < detail::max(range.size, threads * run)) {
      IMPEL_NO_UNROLL
      for (int p = group.rank(); p < count; p += threads) sink(first + p, source(first + p));
      return;
    }
    // A full tile is one row of runs, or several if the source reads no array.
    IMPEL_NO_UNROLL
    for (int row = 0; row < (reads_arrays ? 1 : count); row += threads * run) {
      if (uses_vectors && aligned) {
        const index own = first + row + group.rank() * run;
        move_run<T, 1>(detail::aligned_from<run>(source, own), detail::aligned_from<run>(sink, own));
      } else {
        const index own = first + row + group.rank();
        move_run<T, threads>(shifted<Source>{source, own}, shifted<Sink>{sink, own});
      }
    }
  }

 private:
  template <class T, int Stride, class From, class To>
  static IMPEL_KERNEL_CODE void move_run(const From& from, const To& to) {
    if constexpr (is_bytewise_v<T> && (run == 1 || sizeof(T) <= widest_staged_value)) {
      slot<T> items[run];
      IMPEL_UNROLL
      for (int k = 0; k < run; ++k) items[k].put(from(k * Stride));
      IMPEL_UNROLL
      for (int k = 0; k < run; ++k) to(k * Stride, items[k].value);
    } else {
      IMPEL_NO_UNROLL
      for (int k = 0; k < run; ++k) to(k * Stride, from(k * Stride));
    }
  }
};

template <class Vendor, class Source, class Sink>
void map(call<Vendor>& call, index n, const Source& source, const Sink& sink) {
  using kernel = map_kernel<Source, Sink>;
  if (n == 0) return;
  const index few = gpu::few_elements(call);
  // A block that only writes one run a thread ends sooner than the next can start (H200).
  const int rows = !kernel::reads_arrays && n > 4 * kernel::run * few ? 2 : 1;
  const skewed_tiles range{n, kernel::threads * (n <= few ? 1 : rows * kernel::run), gpu::elements_into_line(sink)};
  // Only full tiles are moved in runs, and they are all aligned as the second is.
  const index second = detail::min<index>(range.size - range.skew, n);
  const bool aligned = gpu::has_aligned_runs<kernel::run>(shifted<Source>{source, second}) &&
                       gpu::has_aligned_runs<kernel::run>(shifted<Sink>{sink, second});
  call.launch(range.tiles(), kernel{range, aligned, source, sink});
}

/// A copy of wide elements is one of their words: each lane then takes the next word, and not one a whole element away.
template <class Vendor, class From, class T,
          class = std::enable_if_t<std::is_same_v<const From, const T> && std::is_trivially_copyable_v<T> &&
                                   (sizeof(T) > detail::min<std::size_t>(alignof(T), 16))>>
void map(call<Vendor>& call, index n, const span<From>& source, const span<T>& sink) {
  constexpr std::size_t word_bytes = detail::min<std::size_t>(alignof(T), 16);
  using word = raw_words<word_bytes, word_bytes>;
  gpu::map(call, n * index{sizeof(T) / word_bytes}, span<const word>{reinterpret_cast<const word*>(source.data)},
           span<word>{reinterpret_cast<word*>(sink.data)});
}

/// Ends a call whose result the host knows without a launch.
template <class Vendor, class T>
T deliver_from_host(call<Vendor>& /*call*/, to_caller /*destination*/, const T& result) {
  return result;
}
template <class Vendor, class Sink, class T>
void deliver_from_host(call<Vendor>& call, const Sink& destination, const T& result) {
  gpu::map(call, 1, repeated<T>{result}, destination);
  call.finish();
}

IMPEL_TUNED_NAMESPACE_END
