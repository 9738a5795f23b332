// A plan is a pipeline, lowered for one backend: the fused pass that gives its elements, and what that pass needs.
// lower_stages.hpp makes one from a pipeline, and a terminal appends its own stage and runs it.
#pragma once

#include <vector>

#include "../../iterator/transform_iterator.hpp"
#include "../algorithms/common/algorithm.hpp"
#include "../primitives/argument_check.hpp"
#include "../primitives/pipeline.hpp"
#include "lifetimes.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

inline constexpr index no_bound = INT64_MAX;

template <class Pass>
struct plan {
  using output = typename Pass::output;
  static constexpr bool is_dense = Pass::is_dense(Pass::stage_count);

  Pass pass;
  index bound;                         // The most elements that the pass can give, or no_bound.
  std::vector<scratch_block> storage;  // What the pass reads besides the user's ranges.

  /// Room for n elements, which lasts as long as the plan.
  template <class T, class Backend>
  T* take_scratch(const Backend& backend, index n) {
    if (n > INT64_MAX / 2 / index{sizeof(T)}) throw std::bad_alloc();
    arena measure;
    measure.take<T>(n);
    storage.push_back(backend.scratch(measure.used()));
    return arena(storage.back().data()).take<T>(n);
  }

  /// This plan with one more stage.
  template <class Stage>
  auto then(const Stage& stage) && {
    return plan<decltype(pass.then(stage))>{pass.then(stage), bound, std::move(storage)};
  }
};

/// What the lowering of a stage needs from the call.
template <class Backend>
struct lowering_context {
  Backend backend;
  std::uint32_t* error_word;

  error_flag flag(argument_error error) const { return {error_word, error}; }
};

/// Calls run(context), and throws if a stage reports a wrong argument.
template <class Backend, class Run>
void with_context(const Backend& backend, const char* algorithm, const Run& run) {
  primitives::run_checking(backend, algorithm, argument_error::none,
                           [&](error_flag flag) { run(lowering_context<Backend>{backend, flag.word}); });
}

/// The plan that gives the n elements of a source.
template <class T, class Source>
plan<fused_pass<T, Source>> plan_of_source(index n, const Source& source) {
  return {{n, source, {}}, n, {}};
}

/// A transform_iterator's functor becomes a stage, so that a kernel has loaded all of its items before it calls that.
/// One whose result may point into its argument must read the elements where they are.
template <class T, class F, class Value, class Wrapped, class Source,
          require<takes_value_v<F, Value> && !std::is_reference_v<call_t<Wrapped, const Value&>> &&
                  (!may_point_v<T> || takes_copies_v<F, Value>)> = 0>
auto plan_of_source(index n, const mapped<on_element<F, Value, Wrapped>, Source>& source) {
  return detail::plan_of_source<Value>(n, detail::view_at<0>(source.sources))
      .then(transform_stage<T, Wrapped>{source.f.wrapped});
}

/// The report of a store that sets a flag if the output was too short, and passes the count on.
template <class Sink>
struct checked_count {
  index capacity;
  error_flag is_short;
  Sink sink;

  IMPEL_INLINE void operator()(index /*zero*/, index count) const {
    if (count > capacity) is_short.set();
    sink(0, count);
  }
};

/// The stage that stores elements of type T in an output, which need not be long enough.
template <class T, class Backend, class Sink, class Report>
auto store_in([[maybe_unused]] const Backend& backend, const Sink& sink, index capacity, const Report& report) {
  IMPEL_DETAIL_DEVICE_CHECK(Backend::is_gpu, store<Sink, referred_t<T>>);
  IMPEL_DETAIL_DEVICE_CHECK(Backend::is_gpu, conversion<T, const T&>);
  if constexpr (is_checking_v<Backend>) backend.check_ranges(0, discard{}, capacity == no_bound ? 0 : capacity, sink);
  if constexpr (has_address_v<T>) {
    return store_stage<T, premapped<referred_element<T>, Sink>, Report>{{{}, sink}, capacity, report};
  } else {
    return store_stage<T, Sink, Report>{sink, capacity, report};
  }
}

/// Returns a pass whose stores write nothing, and so only count.
template <int S = 0, class Pass>
Pass without_writes(Pass pass) {
  if constexpr (S == Pass::stage_count) {
    return pass;
  } else {
    using stage = typename Pass::template stage_t<S>;
    if constexpr (stage::kind == stage_kind::store) static_cast<member<S, stage>&>(pass.stages).view.capacity = 0;
    return detail::without_writes<S + 1>(pass);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
