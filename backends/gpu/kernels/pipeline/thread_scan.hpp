// What one thread does with its items in a stage that has a carry (base/pipeline/scans.hpp): it folds them, and once it
// knows the carry before them, it steps through them.
#pragma once

#include "tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Shared memory in which one warp leaves the outputs of a reduction by key, while it does work that needs its
/// registers. Otherwise the compiler would spill those of every warp in every tile, though that work is rare.
template <int Width>
class register_room {
 public:
  template <class Group, class State, class Work>
  IMPEL_KERNEL_CODE void run([[maybe_unused]] const Group& group, [[maybe_unused]] State& state, const Work& work) {
    if constexpr (std::is_empty_v<State> || sizeof(State) > sizeof(words_) / Width) {
      work();
    } else {
      constexpr int count = sizeof(State) / 4;
      std::uint32_t copy[count];
      IMPEL_MEMCPY(copy, static_cast<const void*>(&state), sizeof(copy));
      IMPEL_UNROLL
      for (int w = 0; w < count; ++w) words_[w][group.lane()] = copy[w];
      work();
      const std::uint32_t lane = Group::opaque(group.lane());
      IMPEL_UNROLL
      for (int w = 0; w < count; ++w) copy[w] = words_[w][lane];
      IMPEL_MEMCPY(static_cast<void*>(&state), copy, sizeof(copy));
    }
  }

 private:
  std::uint32_t words_[tuning::pipeline::set_aside_words][Width];
};

/// If IsDense, the only gaps come after the last element of the pass, and their bytes are defined.
template <class Stage, int Items, bool IsDense>
struct thread_scan {
  using carry = typename Stage::carry;
  using output = typename Stage::output;

  /// Integers after the last element reach no output, so they need no test.
  template <class T>
  static constexpr bool ignores_gaps = IsDense && Stage::is_order_free && !Stage::flushes && std::is_integral_v<T>;

  template <class T>
  IMPEL_KERNEL_CODE carry fold(const Stage& stage, const held_items<T, Items>& own) const {
    carry folded = stage.identity();
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (ignores_gaps<T> || own.has(k)) stage.absorb(folded, own.values[k].value);
    }
    return folded;
  }

  template <class T>
  IMPEL_KERNEL_CODE void step(const Stage& stage, carry before, const held_items<T, Items>& own,
                              held_items<output, Items>& outputs) const {
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) {
      const auto produce = [&](bool keep, const output& value) { outputs.put(k, keep, value); };
      if (ignores_gaps<T> || own.has(k)) stage.step(before, own.values[k].value, produce);
    }
    if constexpr (!Stage::drops) outputs.present = own.present;
  }
};

/// A reduction by key makes its outputs while it folds. Only the first of them depends on the carry before the thread.
/// That one moves to the first item, which is in the same group and is no head as far as the fold can tell.
template <class Output, class Key, class Value, class Equal, class Op, int Items, bool IsDense>
struct thread_scan<runs_stage<Output, Key, Value, Equal, Op>, Items, IsDense> {
  using stage_type = runs_stage<Output, Key, Value, Equal, Op>;
  using carry = typename stage_type::carry;
  using total = typename monoid<Value, Op>::total;
  std::uint32_t heads = 0;
  slot<Key> first;
  slot<total> first_total;  // That of the values before the first head.
  slot<Key> keys[Items];    // Those of the run before each item.
  slot<total> totals[Items];

  template <class T>
  IMPEL_KERNEL_CODE carry fold(const stage_type& stage, const held_items<T, Items>& own) {
    gpu::zero_fill(first);
    IMPEL_UNROLL
    for (int k = Items - 1; k >= 0; --k) {
      if (own.has(k)) first.put(detail::field<0>(own.values[k].value));
    }

    carry folded = stage.identity();
    slot<Key> last;
    gpu::copy_slot(first, last);
    const std::uint32_t after_first = own.present & (own.present - 1);
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) {
      const Key& key = detail::field<0>(own.values[k].value);
      gpu::copy_slot(last, keys[k]);
      totals[k].put(folded.total);
      const bool follows = stage_type::has_plain_keys ? k > 0 && own.has(k) : (after_first & 1U << k) != 0;
      if (follows && !stage.equal(last.value, key)) {
        heads |= 1U << k;
        folded.total = stage.op.identity();
      }
      if (own.has(k)) stage.op.append(folded.total, detail::field<1>(own.values[k].value));
      if (own.has(k)) last.put(key);
    }
    first_total.put(stage.op.identity());
    IMPEL_UNROLL
    for (int k = Items - 1; k > 0; --k) {
      if ((heads & 1U << k) != 0) first_total.put(totals[k].value);
    }
    if (own.present != 0) {
      folded.first.set(first.value);
      folded.last.set(last.value);
    }
    folded.has_head = heads != 0;
    return folded;
  }

  template <class T>
  IMPEL_KERNEL_CODE void step(const stage_type& stage, const carry& before, const held_items<T, Items>& own,
                              held_items<Output, Items>& outputs) {
    const bool starts_run = own.present != 0 && before.last && !stage.equal(*before.last, first.value);
    if (starts_run) {
      outputs.present = heads | 1;
      keys[0].put(*before.last);
      totals[0].put(before.total);
    } else if (heads != 0) {
      outputs.present = (heads & (heads - 1)) | 1;
      totals[0].put(stage.op(before.total, first_total.value));
    }
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) {
      // Numbers are copied in any case, which saves a test.
      constexpr bool is_plain = std::is_arithmetic_v<Key> && std::is_arithmetic_v<total>;
      if (is_plain || outputs.has(k)) outputs.values[k].put(Output(keys[k].value, stage.op.value(totals[k].value)));
    }
  }
};

IMPEL_TUNED_NAMESPACE_END
