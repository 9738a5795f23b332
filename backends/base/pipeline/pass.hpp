// A fused pass: a source and a list of stages (stages.hpp and scans.hpp), which a backend runs one tile at a time
// without storing what lies between them. The scheme follows Westrick, Rainey, Anderson and Blelloch, "Parallel
// block-delayed sequences" (2022), but a tile waits for its carries where the paper would read it again.
//
// An element keeps its position in the source through all stages, and one that is dropped leaves a gap. So the order
// of the operations does not depend on the size of a tile. The positions form aligned groups of `group_size`. A group's
// carry is folded from left to right, the groups' carries combine as in tree_order.hpp, and a stage steps through each
// group from the carry before it. Each stage that flushes has one more group for that, after the last position.
#pragma once

#include "expansion.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The length of an expansion whose size only the device knows.
inline constexpr index unknown_length = -1;

/// A GPU thread holds a group in registers, so wider elements than this are groups of their own.
inline constexpr int max_grouped_bytes = 32;

/// What the backends need to know of a stage at compile time.
struct stage_facts {
  stage_kind kind;
  bool drops;
  bool flushes;
  bool is_exact;
  int output_bytes;
};

template <class Stage>
constexpr IMPEL_HOST_DEVICE stage_facts facts_of() {
  if constexpr (Stage::kind == stage_kind::scan) {
    return {Stage::kind, Stage::drops, Stage::flushes, Stage::is_exact, sizeof(typename Stage::output)};
  } else {
    return {Stage::kind, Stage::drops, false, true, sizeof(typename Stage::output)};
  }
}

/// The source gives elements of type T.
template <class T, class Source, class... Stages>
struct fused_pass {
  index n;
  Source source;
  bundle<Stages...> stages;

  using source_type = Source;
  static constexpr int stage_count = sizeof...(Stages);

  template <int S>
  using stage_t = std::decay_t<decltype(detail::view_at<S>(std::declval<const bundle<Stages...>&>()))>;
  /// The elements that reach stage S. S may be stage_count.
  template <int S>
  using input_t = typename std::decay_t<decltype(detail::view_at<S>(
      std::declval<const bundle<type_identity<T>, type_identity<typename Stages::output>...>&>()))>::type;
  using output = input_t<stage_count>;

  template <int S>
  IMPEL_INLINE const stage_t<S>& stage() const {
    return detail::view_at<S>(stages);
  }

  /// This pass with one more stage.
  template <class Stage>
  fused_pass<T, Source, Stages..., Stage> then(const Stage& next) const {
    return appended(next, std::index_sequence_for<Stages...>{});
  }

  /// The facts of stage i. Those of stage -1 describe the source.
  static constexpr IMPEL_HOST_DEVICE stage_facts facts(int i) {
    const stage_facts all[] = {{stage_kind::transform, false, false, true, sizeof(T)}, detail::facts_of<Stages>()...};
    return all[i + 1];
  }

  // SYCL refuses recursion even where it is evaluated at compile time, so these are loops.

  /// Whether every position still has an element when it reaches stage i.
  static constexpr IMPEL_HOST_DEVICE bool is_dense(int i) {
    while (i > 0 && !facts(i - 1).drops) --i;
    return i == 0;
  }

  /// Whether stage i needs a carry from earlier tiles. That of a store is the number of earlier elements.
  static constexpr IMPEL_HOST_DEVICE bool has_carry(int i) {
    return facts(i).kind == stage_kind::scan || (facts(i).kind == stage_kind::store && !is_dense(i));
  }

  /// These count the stages before stage i that have a carry, that flush, and that are of one kind.
  static constexpr IMPEL_HOST_DEVICE int carries_before(int i) {
    int count = 0;
    while (--i >= 0) count += has_carry(i) ? 1 : 0;
    return count;
  }
  static constexpr IMPEL_HOST_DEVICE int flushes_before(int i) {
    int count = 0;
    while (--i >= 0) count += facts(i).flushes ? 1 : 0;
    return count;
  }
  static constexpr IMPEL_HOST_DEVICE int count_before(int i, stage_kind kind) {
    int count = 0;
    while (--i >= 0) count += facts(i).kind == kind ? 1 : 0;
    return count;
  }

  /// The first stage of a kind, or else stage_count.
  static constexpr IMPEL_HOST_DEVICE int first_of(stage_kind kind) {
    int i = 0;
    while (i < stage_count && facts(i).kind != kind) ++i;
    return i;
  }

  /// Whether the result of stage i, or of a later one, depends on the grouping.
  static constexpr IMPEL_HOST_DEVICE bool needs_groups(int i) {
    while (i < stage_count && facts(i).is_exact) ++i;
    return i < stage_count;
  }

  /// The first stage from i on that works on a whole tile, and not on each element alone, or else stage_count.
  static constexpr IMPEL_HOST_DEVICE int next_tile_stage(int i) {
    for (; i < stage_count; ++i) {
      const stage_kind kind = facts(i).kind;
      if (kind != stage_kind::transform && kind != stage_kind::filter && kind != stage_kind::for_each) break;
    }
    return i;
  }

  /// The size of the widest element that reaches such a stage.
  static constexpr IMPEL_HOST_DEVICE int widest_held() {
    int widest = 1;
    for (int i = next_tile_stage(0); i < stage_count; i = next_tile_stage(i + 1)) {
      widest = detail::max(widest, facts(i - 1).output_bytes);
    }
    return widest;
  }

  static constexpr IMPEL_HOST_DEVICE int group_size() { return widest_held() <= max_grouped_bytes ? 16 : 1; }

  template <class Stage, std::size_t... Positions>
  fused_pass<T, Source, Stages..., Stage> appended(const Stage& next,
                                                   std::index_sequence<Positions...> /*positions*/) const {
    return {n, source, {{detail::view_at<Positions>(stages)}..., {next}}};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
