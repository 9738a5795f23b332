// The parallel CPU backend, over any executor (executor.hpp). Its contract is that of seq/backend.hpp.
#pragma once

#include "kernels/find.hpp"
#include "kernels/for_each.hpp"
#include "kernels/merge.hpp"
#include "kernels/merge_select.hpp"
#include "kernels/reduce.hpp"
#include "kernels/reduce_runs.hpp"
#include "kernels/scan.hpp"
#include "kernels/select.hpp"
#include "sort/byte_sort.hpp"
#include "sort/merge_sort.hpp"
#include "sort/radix_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Executor>
struct backend : seq::host_memory {
  int most_threads = INT32_MAX;

  template <class F>
  void for_each_index(index n, const F& f) const {
    cpu::for_each_index(workers(), n, f);
  }

  template <class Source, class Sink>
  void map(index n, const Source& source, const Sink& sink) const {
    cpu::map(workers(), n, source, sink);
  }

  template <class Source, class T, class Op, class Destination>
  auto reduce(index n, const Source& source, const maybe<T>& init, const Op& op, const Destination& destination) const {
    return detail::deliver(destination, cpu::reduce(workers(), n, source, init, op));
  }

  template <class Matches, class Destination>
  auto find_first(index n, const Matches& matches, const Destination& destination) const {
    return detail::deliver(destination, cpu::find_first(workers(), n, matches));
  }

  template <class Source, class T, class Op, class Finish, class Sink>
  void scan(index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
            const Sink& sink) const {
    cpu::scan(workers(), n, source, init, op, finish, sink);
  }

  template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected, class Destination>
  auto select(index n, const Source& source, const Keep& keep, const Kept& kept, const Rejected& rejected,
              const Destination& destination) const {
    return detail::deliver(destination, cpu::select<Aliasing>(workers(), n, source, keep, kept, rejected));
  }

  template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink, class Destination>
  auto reduce_runs(index n, const Keys& keys, const Values& values, const Equal& equal, const Op& op,
                   const KeySink& key_sink, const ValueSink& value_sink, const Destination& destination) const {
    return detail::deliver(destination,
                           cpu::reduce_runs<T>(workers(), n, keys, values, equal, op, key_sink, value_sink));
  }

  template <class A, class B, class Compare, class Sink, class Origins>
  void merge(index a_count, const A& a, index b_count, const B& b, const Compare& before, const Sink& sink,
             const Origins& origins) const {
    cpu::merge(workers(), a_count, a, b_count, b, before, sink, origins);
  }

  template <class Rule, class A, class B, class Compare, class Sink, class Origins, class Destination>
  auto merge_select(index a_count, const A& a, index b_count, const B& b, const Compare& before, const Sink& sink,
                    const Origins& origins, const Destination& destination) const {
    return detail::deliver(destination,
                           cpu::merge_select<Rule>(workers(), a_count, a, b_count, b, before, sink, origins));
  }

  template <class Keys, class Values, class Encoder>
  void radix_sort(index n, const Keys& keys, const Values& values, const Encoder& encode) const {
    if constexpr (is_byte_sort_v<Keys, Values, Encoder>) {
      cpu::byte_sort(workers(), n, keys, encode);
    } else {
      cpu::radix_sort(workers(), n, keys, values, encode);
    }
  }

  template <class Keys, class Values, class Compare>
  void merge_sort(index n, const Keys& keys, const Values& values, const Compare& before) const {
    cpu::merge_sort(workers(), n, keys, values, before);
  }

  worker_pool workers() const {
    return worker_pool(*this, Executor::concurrency(), Executor::run).at_most(most_threads);
  }
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
