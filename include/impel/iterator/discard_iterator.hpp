/// \file
/// `discard_iterator`: an output that keeps nothing and only counts.
///
/// ```cpp
/// impel::device_vector<int> keys = {1, 1, 2}, values = {5, 2, 1}, totals(2);
/// impel::reduce_by_key(keys.begin(), keys.end(), values.begin(), impel::make_discard_iterator(), totals.begin());
/// for (int x : totals) std::cout << x << ' ';  // Prints: 7 1
/// ```
#pragma once

#include "../detail/views/lower.hpp"
#include "counting_iterator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
/// Any value can be converted or assigned to this type, which ignores it.
struct any_assign {
  any_assign() = default;
  template <class T>
  IMPEL_INLINE constexpr any_assign(const T& /*value*/) {}
  template <class T>
  IMPEL_INLINE constexpr const any_assign& operator=(const T& /*value*/) const {  // NOLINT(*-assign-operator*)
    return *this;
  }
  /// Without this overload, the one above would be ambiguous with a conversion followed by the implicit assignment.
  template <class T>
  IMPEL_INLINE constexpr any_assign& operator=(const T& /*value*/) {
    return *this;
  }

  friend IMPEL_INLINE void swap(any_assign /*left*/, any_assign /*right*/) {}
};
}  // namespace adl

struct discarded : discard {
  using discard::operator();
  IMPEL_INLINE any_assign operator()(index /*i*/) const { return {}; }
};

}  // namespace detail

template <class System = use_default>
class discard_iterator : public iterator_adaptor<discard_iterator<System>, counting_iterator<std::ptrdiff_t, System>,
                                                 detail::any_assign, use_default, use_default, detail::any_assign> {
 public:
  IMPEL_INLINE discard_iterator(std::ptrdiff_t start = 0)
      : discard_iterator::iterator_adaptor(counting_iterator<std::ptrdiff_t, System>(start)) {}

 private:
  friend class iterator_core_access;

  IMPEL_INLINE detail::any_assign dereference() const { return {}; }
};

IMPEL_INLINE discard_iterator<>
make_discard_iterator(std::ptrdiff_t start = 0) {
  return {start};
}

template <class System>
struct detail::lowering<discard_iterator<System>> {
  template <class Backend>
  static IMPEL_INLINE discarded apply(const Backend& /*backend*/, const discard_iterator<System>& /*iterator*/) {
    return {};
  }
};

IMPEL_NAMESPACE_END
