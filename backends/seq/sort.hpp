// The one-thread sorts.
#pragma once

#include "../base/columns.hpp"
#include "../base/key_encoding.hpp"
#include "host_memory.hpp"
#include "sort_in_place.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

template <class Keys, class Values, class Compare>
void merge_sort(const host_memory& /*memory*/, index n, const Keys& keys, const Values& values, const Compare& before) {
  seq::sort_in_place(n, keys, values, before);
}

template <class Keys, class Values, class Encoder>
void radix_sort(const host_memory& memory, index n, const Keys& keys, const Values& values, const Encoder& encode) {
  seq::merge_sort(memory, n, keys, values, encoded_less<Encoder>{encode});
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
