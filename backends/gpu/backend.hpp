// The GPU backend: the contract of seq/backend.hpp, for any vendor of device_traits.hpp.
#pragma once

#include "kernels/count_runs.hpp"
#include "kernels/find.hpp"
#include "kernels/map.hpp"
#include "kernels/merge.hpp"
#include "kernels/merge_select.hpp"
#include "kernels/reduce.hpp"
#include "kernels/reduce_runs.hpp"
#include "kernels/scan.hpp"
#include "kernels/select.hpp"
#include "sort/comparison_sort.hpp"
#include "sort/radix/radix_sort.hpp"
#include "sort/raw_columns.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor>
struct backend : call_options<Vendor> {
  using vendor = Vendor;
  static constexpr bool is_gpu = true;
  static constexpr bool compiles_kernels = Vendor::compiles_kernels;

  // ---- Memory. None of it needs a kernel, so a plain C++ file can own device data.

  void* allocate(std::size_t bytes, memory_kind kind) const {
    return cache().allocate_for_user(bytes, [&] { return Vendor::allocate(this->stream, bytes, kind); });
  }

  void deallocate(void* block, memory_kind kind) const noexcept {
    ledger::instance().strike(block);
    Vendor::release(this->stream, block, kind);
  }

  auto& cache() const { return device_state<Vendor>::of(this->stream).scratch().cache(); }

  /// Always waits, since either side may be host memory that the caller is about to use.
  void copy_bytes(void* to, const void* from, std::size_t bytes) const {
    if (bytes == 0) return;
    gpu::refuse_under_capture<Vendor>(this->stream);
    Vendor::copy(this->stream, to, from, bytes);
    wait();
  }

  /// The same, but it waits only if the policy does.
  void copy_bytes_in_order(void* to, const void* from, std::size_t bytes) const {
    if (bytes > 0) Vendor::copy(this->stream, to, from, bytes);
    if (this->blocks()) wait();
  }

  /// `count` copies of a pattern in host memory.
  void fill_bytes(void* to, const void* pattern, std::size_t pattern_bytes, std::size_t count) const {
    const std::size_t bytes = pattern_bytes * count;
    if (bytes == 0) return;
    gpu::refuse_under_capture<Vendor>(this->stream);
    const auto* const first = static_cast<const char*>(pattern);
    if (first[0] == 0 && __builtin_memcmp(first, first + 1, pattern_bytes - 1) == 0) {
      Vendor::clear(this->stream, to, bytes);
    } else {
      Vendor::copy(this->stream, to, pattern, pattern_bytes);
      for (std::size_t done = pattern_bytes; done < bytes; done *= 2) {
        Vendor::copy(this->stream, static_cast<char*>(to) + done, to, detail::min(done, bytes - done));
      }
    }
    wait();
  }

  void wait() const { gpu::wait<Vendor>(this->stream); }

  // ---- Primitives.

  template <class F>
  void for_each_index(index n, const F& f) const {
    call<Vendor> call(*this);
    gpu::for_each_index(call, n, f);
    call.finish();
  }

  template <class Source, class Sink>
  void map(index n, const Source& source, const Sink& sink) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, transfer<Source, Sink>);
    call<Vendor> call(*this);
    gpu::map(call, n, source, sink);
    call.finish();
  }

  template <class Source, class T, class Op, class Destination>
  delivered_t<T, Destination> reduce(index n, const Source& source, const maybe<T>& init, const Op& op,
                                     const Destination& destination) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Source, Destination>);
    call<Vendor> call(*this, destination);
    return gpu::reduce(call, n, source, init, op, destination);
  }

  template <class Matches, class Destination>
  delivered_t<index, Destination> find_first(index n, const Matches& matches, const Destination& destination) const {
    call<Vendor> call(*this, destination);
    return gpu::find_first(call, n, matches, destination);
  }

  template <class T>
  static constexpr int scan_granule = scan_granule_v<T>;

  template <class Source, class T, class Op, class Finish, class Sink>
  void scan(index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
            const Sink& sink) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Source, Sink>);
    call<Vendor> call(*this);
    gpu::scan(call, n, source, init, op, finish, sink);
    call.finish();
  }

  template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected, class Destination>
  delivered_t<index, Destination> select(index n, const Source& source, const Keep& keep, const Kept& kept,
                                         const Rejected& rejected, const Destination& destination) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, transfer<Source, Kept, Rejected>);
    call<Vendor> call(*this, destination);
    return gpu::select<Aliasing>(call, n, source, keep, kept, rejected, destination);
  }

  template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink, class Destination>
  delivered_t<index, Destination> reduce_runs(index n, const Keys& keys, const Values& values, const Equal& equal,
                                              const Op& op, const KeySink& key_sink, const ValueSink& value_sink,
                                              const Destination& destination) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, transfer<Keys, KeySink>);
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Values, ValueSink>);
    call<Vendor> call(*this, destination);
    if constexpr (is_counting_v<T, Values, Op>) {
      return gpu::count_runs(call, n, keys, values.value, equal, key_sink, value_sink, destination);
    } else {
      return gpu::reduce_runs<T>(call, n, keys, values, equal, op, key_sink, value_sink, destination);
    }
  }

  template <class A, class B, class Compare, class Sink, class Origins>
  void merge(index a_count, const A& a, index b_count, const B& b, const Compare& before, const Sink& sink,
             const Origins& origins) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, merged<A, B, Sink, Origins>);
    call<Vendor> call(*this);
    gpu::merge(call, a_count, a, b_count, b, before, sink, origins);
    call.finish();
  }

  template <class Rule, class A, class B, class Compare, class Sink, class Origins, class Destination>
  delivered_t<index, Destination> merge_select(index a_count, const A& a, index b_count, const B& b,
                                               const Compare& before, const Sink& sink, const Origins& origins,
                                               const Destination& destination) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, merged<A, B, Sink, Origins>);
    call<Vendor> call(*this, destination);
    return gpu::merge_select<Rule>(call, a_count, a, b_count, b, before, sink, origins, destination);
  }

  template <class Keys, class Values, class Encoder>
  void radix_sort(index n, const Keys& keys, const Values& values, const Encoder& encode) const {
    call<Vendor> call(*this);
    gpu::radix_sort(call, n, gpu::with_raw_values(keys, values), encode);
    call.finish();
  }

  template <class Keys, class Values, class Compare>
  void merge_sort(index n, const Keys& keys, const Values& values, const Compare& before) const {
    call<Vendor> call(*this);
    if constexpr (std::is_scalar_v<value_t<Keys>>) {
      gpu::comparison_sort(call, n, gpu::with_raw_values(keys, values), before);
    } else {
      gpu::comparison_sort(call, n, gpu::with_raw_values(raw_view<Keys>::of(keys), values),
                           raw_compare<Keys, Compare>{before});
    }
    call.finish();
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
