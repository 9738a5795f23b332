// Chooses the algorithm, or path, that a sort takes on a GPU, and lets tests force and observe that choice.
//
// A fast path relies on an assumption about the data, which it checks on the device. If the assumption is false, the
// path gives up, with equal keys still in their original order, and the sort goes on to the next path in its list. A
// host that does not wait queues all the paths of the list, and those that are not needed return at once.
#pragma once

#include <cstdint>

#include "../../base/bounded_length.hpp"
#include "../tuning/tuning.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// In the order in which they are tried.
enum class sort_path : std::uint8_t {
  enumeration,        // enumeration_sort.hpp
  nearly_sorted,      // nearly_sorted/nearly_sorted_sort.hpp
  speculative_radix,  // speculative_radix_sort.hpp
  sample,             // sample/sample_sort.hpp
  multiway_merge,     // merge/multiway_sort.hpp
  hybrid_radix,       // radix/radix_sorter.hpp
  lsd_radix,          // radix/radix_sorter.hpp
  merge,              // merge/merge_sort.hpp
  none,
};

enum class sort_outcome : std::uint8_t {
  not_run,
  finished,
  repaired,  // finished, but a slower method had to redo a part of the work
  gave_up,
  queued,  // only the device knows
};

/// What tests may set before a sort and read after it. Every sort records its outcomes, at the cost of a store each.
struct sort_trace_state {
  /// This path is taken at any size at which it can run. If it gives up, lsd_radix or merge follows.
  sort_path forced = sort_path::none;
  /// A lower limit on the items in one launch of a radix pass, to reach the code for over 2^30 keys with few.
  index longest_portion = INT64_MAX;
  /// Whether the hybrid radix sort read the keys twice, because its guess from a sample was too far off.
  bool planned_twice = false;
  /// The passes of a blocking hybrid radix sort.
  int passes = 0;
  sort_outcome outcomes[static_cast<int>(sort_path::none)] = {};

  sort_outcome& operator[](sort_path path) { return outcomes[static_cast<int>(path)]; }

  /// Records the outcome of a path, and returns whether that path ran to its end.
  bool record(sort_path path, sort_outcome outcome) {
    (*this)[path] = outcome;
    return outcome != sort_outcome::gave_up;
  }
};
inline thread_local sort_trace_state sort_trace;

enum class sort_order {
  radix,                // by an unsigned code of each key
  comparator,           // by a comparator
  indirect_comparator,  // by a comparator that may read memory
};

/// Whether a comparator is large enough to hold a pointer.
template <class Compare>
inline constexpr bool may_read_memory_v = sizeof(Compare) >= sizeof(void*);

template <class Compare>
inline constexpr sort_order comparator_order_v =
    may_read_memory_v<Compare> ? sort_order::indirect_comparator : sort_order::comparator;

enum class sort_context {
  blocking,       // the host may wait for the device in mid-sort, to launch only the kernels that have work
  queued,         // it may not
  stored_length,  // nor does it know the length, only a bound
  nested,         // the sort is one step of another, which has kernels only for the two merge sorts
};

template <class Call>
sort_context context_of(const Call& call, const bounded_length& length) {
  if (length.stored != nullptr) return sort_context::stored_length;
  return call.is_blocking() ? sort_context::blocking : sort_context::queued;
}

struct sort_problem {
  index n;
  int multiprocessors;
  sort_context context;
  sort_order order;
  int item_bytes;     // of a key and its value
  int tile;           // how many items one block sorts in shared memory
  int code_bits = 0;  // of the radix code. Under a comparator, it is 0 unless that may be the order of such a code.
};

class sort_path_set {
 public:
  void insert(sort_path path) { bits_ |= 1U << static_cast<int>(path); }
  bool contains(sort_path path) const { return (bits_ >> static_cast<int>(path) & 1) != 0; }

 private:
  unsigned bits_ = 0;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END

IMPEL_TUNED_NAMESPACE_BEGIN

/// Returns the paths to try: those that can run and pay off, up to the first that never gives up.
inline sort_path_set choose_sort_paths(const sort_problem& problem, sort_path forced = sort_path::none) {
  using limits = tuning::sort_choice;
  const index n = problem.n;
  const index load = detail::divide_up<index>(n, problem.multiprocessors);  // items for each multiprocessor
  const bool radix = problem.order == sort_order::radix;
  const bool indirect = problem.order == sort_order::indirect_comparator;
  const bool nested = problem.context == sort_context::nested;
  const bool knows_length = problem.context != sort_context::stored_length;
  const bool has_codes = problem.code_bits > 0;
  const bool long_codes = problem.code_bits > 16;  // shorter ones take only two LSD passes
  // The fast comparison sorts take samples, and hold positions in 32 bits and bucket numbers in 24.
  const bool may_sample = !radix && !nested && n >= problem.tile && n <= UINT32_MAX;
  const bool few_buckets = n <= index{problem.tile} << 19;
  const bool may_enumerate =
      !radix && !nested && knows_length && n <= tuning::enumeration_sort::tile(problem.item_bytes);
  // The multiway merge sort needs four bytes of scratch for each item, which this also keeps under a mebibyte.
  const bool is_short = knows_length && n <= limits::max_multiway_merge_length;
  const int multiway_limit = radix      ? limits::max_for_multiway_radix
                             : indirect ? limits::max_for_indirect_multiway_merge
                                        : limits::max_for_multiway_merge;
  const int sample_limit =
      indirect ? limits::min_for_indirect_sample_sort : limits::min_for_sample_sort(problem.item_bytes);
  const bool repays_launches = problem.context == sort_context::blocking || load >= limits::min_for_queued_fast_path;

  enum { fast, general, last_resort };  // a fast path may give up; a last resort follows a forced one that did
  const struct {
    sort_path path;
    int kind;
    bool can_run;
    bool pays_off;
  } table[] = {
      // clang-format off
      // path                        kind         can run                          pays off
      {sort_path::enumeration,       general,     may_enumerate,                   load <= limits::max_to_enumerate},
      {sort_path::nearly_sorted,     fast,        may_sample,                      load >= limits::min_for_probe},
      {sort_path::speculative_radix, fast,        may_sample && has_codes,         load >= limits::min_for_probe},
      {sort_path::sample,            fast,        may_sample && few_buckets,       load >= sample_limit},
      {sort_path::multiway_merge,    general,     is_short,                        load <= multiway_limit},
      {sort_path::hybrid_radix,      fast,        radix && long_codes,             true},
      {sort_path::lsd_radix,         last_resort, radix,                           true},
      {sort_path::merge,             last_resort, !radix,                          true},
      // clang-format on
  };

  const bool is_forced = forced != sort_path::none && table[static_cast<int>(forced)].can_run;
  sort_path_set paths;
  for (const auto& rule : table) {
    const bool pays_off = rule.pays_off && (rule.kind != fast || repays_launches);
    const bool is_wanted = is_forced ? rule.path == forced || rule.kind == last_resort : pays_off;
    if (!rule.can_run || !is_wanted) continue;
    paths.insert(rule.path);
    if (rule.kind != fast) break;
  }
  return paths;
}

IMPEL_TUNED_NAMESPACE_END
