// An elementwise_source (elementwise.hpp) for a CPU's threads. It tests its first filter for many positions at once,
// and then visits those that pass, since a branch for each would often be mispredicted.
#pragma once

#include "elementwise.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The stages before the first filter must be transforms.
template <class Pass, class End>
class masked_source : public elementwise_source<Pass, End> {
 public:
  using typename elementwise_source<Pass, End>::value_type;
  static constexpr bool has_runs = true;
  static constexpr bool has_mask = true;

  /// Calls f(k, read) for each k below `count` such that position start + k passes. read() gives its element.
  template <class F>
  void for_each_passing(index start, index count, const F& f) const {
    const auto visit = [&](const auto& items) {
      const auto test = [&](index k) {
        const tested& x = items(k);
        return this->pass.template stage<filter>().keep(x);
      };
      primitives::for_each_kept(count, test, [&](index k) {
        f(k, [&] { return this->template run<filter + 1, 1>(start + k, 0, items(k)); });
      });
    };
    if constexpr (filter == 0) {
      visit(shifted<typename Pass::source_type>{this->pass.source, start});
    } else {
      slot<tested> items[block];
      for (index k = 0; k < count; ++k) items[k].put(input_of<filter>(start + k));
      visit(span<const tested>{__builtin_addressof(items[0].value)});
    }
  }

  template <class Sink>
  void read_run(index first, index last, [[maybe_unused]] const Sink& sink) const {
    for (index start = first; start < last; start += block) {
      const index count = detail::min<index>(last - start, block);
      if constexpr (std::is_void_v<value_type>) {
        for_each_passing(start, count, [](index /*k*/, const auto& read) { read(); });
      } else {
        slot<value_type> results[block];
        for (index k = 0; k < count; ++k) results[k].put(this->end.gap());
        for_each_passing(start, count, [&](index k, const auto& read) { results[k].put(read()); });
        for (index k = 0; k < count; ++k) sink(start - first + k, results[k].value);
      }
    }
  }

 private:
  static constexpr int block = primitives::max_tested_together;
  static constexpr int filter = Pass::first_of(stage_kind::filter);
  using tested = typename Pass::template input_t<filter>;

  template <int S>
  decltype(auto) input_of(index i) const {
    if constexpr (S == 0) {
      return this->pass.source(i);
    } else {
      const typename Pass::template input_t<S - 1>& x = input_of<S - 1>(i);
      return this->pass.template stage<S - 1>()(i, x);
    }
  }
};

/// Whether a backend gains by a masked_source. A filter that is only a choice between two numbers needs none.
template <class Backend, class Pass, class End>
constexpr bool is_masked() {
  constexpr int filter = Pass::first_of(stage_kind::filter);
  if constexpr (Backend::is_gpu || is_serial_v<Backend> || has_own_primitives_v<Backend> ||
                filter == Pass::stage_count || !is_repeatable_v<Pass>) {
    return false;
  } else {
    using tested = typename Pass::template input_t<filter>;
    return !detail::is_choice<Pass, End>(filter) &&
           (filter == 0 || (is_bytewise_v<tested> && sizeof(tested) <= max_grouped_bytes));
  }
}

template <class Backend, class Pass, class End>
auto as_source(const Backend& /*backend*/, const Pass& pass, const End& end) {
  if constexpr (detail::is_masked<Backend, Pass, End>()) {
    return masked_source<Pass, End>{{pass, end}};
  } else {
    return detail::as_source(pass, end);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
