// == and != between any two vectors, of any systems, std::vector included.
#pragma once

#include <vector>

#include "../../equal.hpp"
#include "../algorithms/common/copy_between.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Calls use(first) with an iterator that the host can read.
template <class Vector, class Use>
bool on_host(const Vector& vector, Use use) {
  using system = iterator_system_t<typename Vector::const_iterator>;
  if constexpr (is_gpu_policy_v<system>) {
    using value = typename Vector::value_type;
    const scratch_block block = seq::backend{}.scratch(vector.size() * sizeof(value));
    auto* const image = static_cast<value*>(block.data());
    backend_t<system>{}.copy_bytes(image, impel::raw_pointer_cast(vector.data()), vector.size() * sizeof(value));
    return use(static_cast<const value*>(image));
  } else {
    return use(vector.begin());
  }
}

template <class Backend>
using cannot_launch_t = std::enable_if_t<!Backend::compiles_kernels>;

template <class Left, class Right>
bool vectors_equal(const Left& left, const Right& right) {
  if (left.size() != right.size()) return false;
  if (left.empty()) return true;
  using system = minimum_system_t<iterator_system_t<typename Left::const_iterator>,
                                  iterator_system_t<typename Right::const_iterator>>;
  if constexpr (is_mixed_v<system> || is_detected_v<cannot_launch_t, backend_t<system>>) {
    const auto n = static_cast<std::ptrdiff_t>(left.size());
    return detail::on_host(left, [&](auto a) {
      return detail::on_host(right, [&](auto b) { return impel::equal(impel::seq, a, a + n, b); });
    });
  } else {
    return impel::equal(left.begin(), left.end(), right.begin());
  }
}

#define IMPEL_DETAIL_VECTOR_EQUALITY(Left, Right)                     \
  template <class T, class A, class U, class B>                       \
  bool operator==(const Left<T, A>& left, const Right<U, B>& right) { \
    return detail::vectors_equal(left, right);                        \
  }                                                                   \
  template <class T, class A, class U, class B>                       \
  bool operator!=(const Left<T, A>& left, const Right<U, B>& right) { \
    return !detail::vectors_equal(left, right);                       \
  }
namespace adl {
IMPEL_DETAIL_VECTOR_EQUALITY(vector_base, vector_base)
IMPEL_DETAIL_VECTOR_EQUALITY(vector_base, std::vector)
IMPEL_DETAIL_VECTOR_EQUALITY(std::vector, vector_base)
}  // namespace adl
#undef IMPEL_DETAIL_VECTOR_EQUALITY

}  // namespace detail
IMPEL_NAMESPACE_END
