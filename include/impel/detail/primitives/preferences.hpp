// Which of two equivalent ways to use the primitives is the faster on a backend. The numbers are in the tuning tables.
#pragma once

#include "../../../../backends/base/columns.hpp"
#include "../../../../backends/gpu/tuning/portable.hpp"
#include "../../../../backends/seq/tuning.hpp"
#include "views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

using gpu_preferences = gpu::tables::portable::algorithms;
using shift_preferences = seq::tuning::shift;
using search_preferences = seq::tuning::pattern_search;

/// Whether an extremum should reduce positions alone, and read their elements again in each comparison. A GPU thread's
/// registers cannot hold a wide element.
template <class Backend, class T>
inline constexpr bool reduces_positions_v = Backend::is_gpu && sizeof(T) > gpu_preferences::max_running_extremum_bytes;

/// Whether a merge should gather its values from one source. A GPU thread can then load all of its values before it
/// stores any, and a warp stores those of both inputs together.
template <class Backend, class Value>
inline constexpr bool gathers_merged_values_v =
    Backend::is_gpu && sizeof(Value) <= gpu_preferences::max_gathered_value_bytes;

/// Whether many long segments are better sorted in one pass than one by one, as they are where each launch has a cost.
template <class Backend>
inline constexpr bool batches_long_segments_v = Backend::is_gpu;

/// The widest key that a comparison sort moves itself. It sorts wider keys by position.
template <class Backend>
inline constexpr std::size_t widest_compared_key_v = Backend::is_gpu ? widest_sorted_key : widest_key_compared_on_cpu;

/// The fewest keys of several words that a GPU sorts by their top word first.
inline constexpr index min_sorted_from_top_word = gpu::tables::portable::min_sorted_from_top_word;

/// How many consecutive outputs one task of a run-length decoding writes.
template <class Backend>
inline constexpr index decoding_task_size_v =
    Backend::is_gpu ? gpu_preferences::decoding_task_size : seq::tuning::decoding_task_size;

/// The fewest entries that are sorted by bucket before they go into a hash table.
inline constexpr index min_sorted_insertion = gpu_preferences::min_sorted_insertion;

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
