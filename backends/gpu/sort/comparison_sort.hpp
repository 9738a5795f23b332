// The sort under any comparator. Two fast ways each rest on a guess about the input, and merging needs none.
// They also take more scratch, so where memory is short the rows are merged.
#pragma once

#include <new>

#include "merge/merge_sort.hpp"
#include "merge/tiny_sort.hpp"
#include "nearly_sorted/nearly_sorted_sort.hpp"
#include "sample/sample_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor, class Keys, class Values, class Compare>
void comparison_sort(call<Vendor>& call, index n, const rows<Keys, Values>& user, const Compare& before) {
  using by_strays = stray_sorter<Vendor, Keys, Values, Compare>;
  using by_samples = sample_sorter<Vendor, Keys, Values, Compare>;
  if (n < 2) return;
  if (tiny::suits<Keys, Values>(call, n)) return tiny::sort(call, static_cast<int>(n), user, before);
  maybe<by_strays> nearly_sorted;
  maybe<by_samples> large;
  merge_sorter<Keys, Values, Compare> general(call, n, before);
  if (by_strays::suits(call, n)) nearly_sorted.set(by_strays(call, n, before));
  if (by_samples::suits(call, n)) large.set(by_samples(call, n, before));

  // They run one after the other, so they share their scratch.
  bool* looks_sorted = nullptr;
  const auto lay_out = [&](arena& memory) {
    looks_sorted = memory.take<bool>(nearly_sorted ? 1 : 0);
    const arena empty = memory;
    const auto overlay = [&](auto& sorter) {
      arena own = empty;
      sorter.lay_out(own, user);
      if (own.used() > memory.used()) memory = own;
    };
    if (nearly_sorted) overlay(*nearly_sorted);
    if (large) overlay(*large);
    overlay(general);
  };
  try {
    call.take_scratch(lay_out);
  } catch (const std::bad_alloc&) {
    if (!nearly_sorted && !large) throw;
    return gpu::run_sorter(call, general, user);
  }
  if (nearly_sorted) {
    const auto verdict = call.template make_pinned_result<bool>();
    (*nearly_sorted).probe(call, looks_sorted, large ? verdict : pinned_result<bool>{});
    if (!large) general.sort_tiles(call, {looks_sorted, verdict});  // keeps the device busy while the host waits
    if (call.wait_for(verdict)) {
      if ((*nearly_sorted).sort(call)) return;
    } else if (!large) {
      return general.merge_tiles(call);
    }
  }
  if (large && (*large).sort(call)) return;
  general.sort(call);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
