// A pass in which no stage needs a carry, as a source for the ordinary primitives.
//
// Element i of that source runs the stages on position i. It is end(x) for the element x that leaves the last stage, or
// end.gap() if a filter has dropped it.
#pragma once

#include "plan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Pass>
inline constexpr bool is_elementwise_v =
    !is_expansion_v<typename Pass::source_type> && Pass::carries_before(Pass::stage_count) == 0;

/// Whether a pass also has no store, so that a primitive may read a position twice.
template <class Pass>
inline constexpr bool is_repeatable_v =
    is_elementwise_v<Pass> && Pass::count_before(Pass::stage_count, stage_kind::store) == 0;

namespace adl {
/// The term of a count.
struct always_one {
  template <class T>
  IMPEL_INLINE std::ptrdiff_t operator()(const T& /*element*/) const {
    return 1;
  }
};
}  // namespace adl

template <class Stage>
inline constexpr bool is_count_v = false;
template <class T, bool InKernel>
inline constexpr bool is_count_v<transform_stage<T, host_function<T, always_one, InKernel>>> = true;

/// Whether End has choose(kept, x) for an x of type T, which gives end(x) or a gap with no branch.
template <class End, class T, class = void>
inline constexpr bool chooses_v = false;
template <class End, class T>
inline constexpr bool chooses_v<End, T, std::enable_if_t<End::template chooses<T>>> = true;

/// Whether filter i is such a choice. Only a count may follow it, since no other stage may see a dropped element.
template <class Pass, class End>
constexpr IMPEL_HOST_DEVICE bool is_choice(int i) {
  constexpr int last = Pass::stage_count - 1;
  return chooses_v<End, typename Pass::output> &&
         (i == last || (i == last - 1 && is_count_v<typename Pass::template stage_t<last>>));
}

template <class Pass, class End>
struct elementwise_source {
  using value_type = typename End::result;
  Pass pass;
  End end;

  IMPEL_INLINE value_type operator()(index i) const { return run<0, 1>(i, 0, pass.source(i)); }

  /// Runs the stages from S on, for position first + k. If Run is above 1, the stores are aligned at `first`.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <int S, int Run, class Element>
  IMPEL_INLINE value_type run([[maybe_unused]] index first, [[maybe_unused]] index k, Element&& element) const {
    if constexpr (S == Pass::stage_count) {
      return end(element);
    } else {
      const auto& stage = pass.template stage<S>();
      const typename Pass::template input_t<S>& x = element;
      if constexpr (Pass::facts(S).kind == stage_kind::filter) {
        if constexpr (detail::is_choice<Pass, End>(S) && S + 1 == Pass::stage_count) {
          return end.choose(stage.keep(x), x);
        } else if constexpr (detail::is_choice<Pass, End>(S)) {
          return end.choose(stage.keep(x), always_one{}(x));
        } else {
          if (!stage.keep(x)) return end.gap();
          return run<S + 1, Run>(first, k, element);
        }
      } else if constexpr (Pass::facts(S).kind == stage_kind::transform) {
        const typename Pass::template input_t<S + 1> next = stage(first + k, x);
        return run<S + 1, Run>(first, k, next);
      } else {
        if constexpr (Run > 1) {
          detail::aligned_from<Run>(stage.sink, first)(k, x);
        } else {
          stage.sink(first, x);
        }
        return run<S + 1, Run>(first, k, x);
      }
    }
  }
};

/// Run consecutive elements of such a source. They are all loaded before a stage can branch or store, which lets the
/// compiler use vector loads and stores. Unlike other aligned views, it has only those elements.
template <int Run, class Pass, class End>
struct loaded_run {
  using value_type = typename End::result;
  const elementwise_source<Pass, End>& source;
  index first;
  slot<typename Pass::template input_t<0>> items[Run];

  IMPEL_INLINE loaded_run(const elementwise_source<Pass, End>& whole, index start) : source(whole), first(start) {
    const auto aligned = detail::aligned_from<Run>(whole.pass.source, start);
    IMPEL_UNROLL
    for (int k = 0; k < Run; ++k) items[k].put(aligned(k));
  }

  IMPEL_INLINE value_type operator()(index k) const { return source.template run<0, Run>(first, k, items[k].value); }
};

template <class Stage>
struct sink_of : type_identity<discard> {
  static IMPEL_INLINE discard get(const Stage& /*stage*/) { return {}; }
};
template <class T, class Sink, class Report>
struct sink_of<store_stage<T, Sink, Report>> : type_identity<Sink> {
  static IMPEL_INLINE const Sink& get(const store_stage<T, Sink, Report>& stage) { return stage.sink; }
};

template <class T, class Source, class... Stages, class End>
struct arrays_of<elementwise_source<fused_pass<T, Source, Stages...>, End>>
    : arrays_of_all<Source, typename sink_of<Stages>::type...> {
  using pass = fused_pass<T, Source, Stages...>;

  template <class F>
  static IMPEL_INLINE void visit(const elementwise_source<pass, End>& view, const F& f) {
    arrays_of<Source>::visit(view.pass.source, f);
    view.pass.stages.apply([&](const Stages&... stages) {
      (arrays_of<typename sink_of<Stages>::type>::visit(sink_of<Stages>::get(stages), f), ...);
    });
  }
  template <int Run>
  static IMPEL_INLINE auto aligned(const elementwise_source<pass, End>& view, index first) {
    // A reduction of wide totals also takes an aligned view of a run that passes the end.
    if constexpr (Run > 1 && is_bytewise_v<T> && sizeof(typename End::result) <= max_grouped_bytes) {
      return loaded_run<Run, pass, End>(view, first);
    } else {
      return shifted<elementwise_source<pass, End>>{view, first};
    }
  }
};

template <class Pass, class End>
elementwise_source<Pass, End> as_source(const Pass& pass, const End& end) {
  return {pass, end};
}

/// A source that hides its arrays, for a primitive that reads more than one run through an aligned view.
template <class Source>
struct single_reads {
  using value_type = typename Source::value_type;
  Source source;

  IMPEL_INLINE value_type operator()(index i) const { return source(i); }
};

template <class Source>
single_reads<Source> one_at_a_time(const Source& source) {
  return {source};
}

// ---- Ends.

/// Gives the element as a T, and `filler` for a gap.
template <class T>
struct or_filler {
  using result = T;
  T filler;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Element>
  IMPEL_INLINE T operator()(const Element& x) const {
    return static_cast<T>(x);
  }
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE T gap() const { return filler; }

  template <class Element>
  static constexpr bool chooses =
      std::is_arithmetic_v<T> && sizeof(T) <= 8 && (std::is_same_v<Element, T> || std::is_integral_v<Element>);
  template <class Element>
  IMPEL_INLINE T choose(bool is_kept, Element x) const {
    // g++ 13 turns ?: into a branch here, and likewise the exclusive ors of seq::branchless_select.
    using bits = unsigned_of<sizeof(T)>;
    const auto mask = static_cast<bits>(bits{0} - bits{is_kept});
    const auto kept = static_cast<bits>(detail::bit_cast<bits>(static_cast<T>(x)) & mask);
    return detail::bit_cast<T>(static_cast<bits>(kept | (detail::bit_cast<bits>(filler) & ~mask)));
  }
};

/// Gives the element, which is an Input, as an optional T.
template <class T, class Input>
struct or_nothing {
  using result = maybe<T>;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE result operator()(const Input& x) const { return result(static_cast<T>(x)); }
  static IMPEL_INLINE result gap() { return {}; }
};

template <class F>
struct calling {
  using result = void;
  F f;

  template <class Element>
  IMPEL_INLINE void operator()(Element& x) const {
    f(x);
  }
  static IMPEL_INLINE void gap() {}
};

}  // namespace detail
IMPEL_NAMESPACE_END
