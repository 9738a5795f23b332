// Many binary searches. They advance side by side and with no branch, so that their waits for memory overlap.
#pragma once

#include "../../base/views.hpp"
#include "../../seq/branchless.hpp"
#include "for_each.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// A Search has a length `n`, says whether a value's position lies_after another, and gives the answer for a position.
template <class Search, class Value>
class search_batch {
 public:
  static constexpr int lanes = 16;

  /// The range that is searched must not be empty.
  explicit search_batch(const Search& search) : search_(search), guess_{0, search.n} {}

  template <class Values, class Sink>
  void run(index first, const Values& values, const Sink& sink) {
    slot<Value> sought[lanes];
    for (int k = 0; k < lanes; ++k) sought[k].put(values(first + k));
    const bool saves_steps = guess_.size() < search_.n >> 4;  // four, where checking it costs two
    const range window = saves_steps && lie_in(guess_, sought) ? guess_ : range{0, search_.n};

    index low[lanes];
    for (index& start : low) start = window.first;
    // Each position lies in [low, low + left].
    for (index left = window.size(); left > 0; left /= 2) {
      const index step = left - left / 2;
      for (int k = 0; k < lanes; ++k) {
        low[k] += step & -seq::as_number(search_.lies_after(sought[k].value, low[k] + step - 1));
      }
    }
    for (int k = 0; k < lanes; ++k) sink(first + k, search_.answer(sought[k].value, low[k]));

    // Values often come in order, or nearly. Then the next batch ends up close to this one.
    const index last = low[lanes - 1];
    const index reach = 2 * (detail::max(low[0], last) - detail::min(low[0], last)) + lanes;
    guess_ = {detail::max<index>(last - reach, 0), detail::min(last + reach, search_.n)};
  }

 private:
  bool lie_in(range window, slot<Value> (&sought)[lanes]) const {
    for (slot<Value>& each : sought) {
      if (window.first > 0 && !search_.lies_after(each.value, window.first - 1)) return false;
      if (window.last < search_.n && search_.lies_after(each.value, window.last)) return false;
    }
    return true;
  }

  Search search_;
  range guess_;
};

template <class Search, class Values, class Sink>
void search_each(const worker_pool& everyone, const Search& search, index n, const Values& values, const Sink& sink) {
  using batch = search_batch<Search, value_t<Values>>;
  const auto search_range = [&](range part) __attribute__((noinline)) {
    const Values from = values;
    const Sink to = sink;
    batch searches(search);
    index i = part.first;
    for (; search.n > 0 && part.last - i >= batch::lanes; i += batch::lanes) searches.run(i, from, to);
    for (; i < part.last; ++i) to(i, search(from(i)));
  };
  if constexpr (runs_user_code_v<decltype(search.sorted), decltype(search.before), Values, Sink>) {
    cpu::for_each_range(everyone, n, cost::unknown, search_range);
  } else {
    // A search costs about as much as a pass over 64 bytes.
    const worker_pool workers = everyone.for_pass(n, 64);
    workers.run([&](int worker) {
      const range batches = range{0, detail::divide_up<index>(n, batch::lanes)}.part(worker, workers.size());
      search_range(range{batches.first * batch::lanes, detail::min(batches.last * batch::lanes, n)});
    });
  }
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
