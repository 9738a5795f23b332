// The expansion of each element into any number of outputs, which takes two fused passes (pass.hpp).
//
// The first pass scans the numbers of outputs, and stores a segment for each element that has any. The outputs are the
// positions of the second pass, so its tiles are equal amounts of work. A tile finds its first segment by a binary
// search. This is Baxter's load-balancing search, but no segment is empty, so it needs no merge path.
#pragma once

#include "scans.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An element, and the position of its first output. Before the scan, `start` is its number of outputs.
template <class T>
struct expanded_segment {
  index start;
  T element;
};

struct expansion_size {
  index segments;
  index outputs;
};

/// The scan of the first pass. It also writes the number of all outputs to `outputs`, and to `for_host` if not null.
template <class T>
struct offset_stage : running_total<index, known::plus> {
  static constexpr bool flushes = true;
  using output = expanded_segment<T>;
  index* outputs;
  index* for_host;

  IMPEL_INLINE void absorb(index& total, const output& segment) const { total += segment.start; }
  template <class Produce>
  IMPEL_INLINE void step(index& total, const output& segment, Produce& produce) const {
    produce(true, output{total, segment.element});
    total += segment.start;
  }
  template <class Produce>
  IMPEL_INLINE void flush(index total, Produce& /*produce*/) const {
    *outputs = total;
    if (for_host != nullptr) *for_host = total;
  }
};

/// The source of the second pass. Output k of a segment is f(element, k).
template <class T, class F>
struct expansion {
  const expanded_segment<T>* segments;
  const expansion_size* size;
  F f;
};

template <class Source>
inline constexpr bool is_expansion_v = false;
template <class T, class F>
inline constexpr bool is_expansion_v<expansion<T, F>> = true;

}  // namespace detail
IMPEL_NAMESPACE_END
