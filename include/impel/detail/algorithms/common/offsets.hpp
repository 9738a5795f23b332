// Lowers the offsets of a segmented algorithm to a view, and reports invalid ones.
#pragma once

#include <stdexcept>
#include <string>

#include "../../primitives/find.hpp"
#include "../../primitives/runtime.hpp"
#include "../../primitives/views.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Backend, class Offsets>
segment_offsets<lowered_t<Backend, Offsets>> lower_offsets(const Backend& backend, index n, Offsets first,
                                                           Offsets last) {
  static_assert(std::is_integral_v<iterator_value_t<Offsets>>, "impel: offsets must be integers");
  if (last - first < 1) throw std::invalid_argument("impel: there must be one more offset than there are segments");
  return {detail::lower(backend, first), last - first - 1, n};
}

template <class Backend, class Offsets>
void require_valid(const Backend& backend, const char* algorithm, const Offsets& offsets) {
  const index found = primitives::find_first(backend, offsets.count + 1, wrong_offsets<Offsets>{offsets}, to_caller{});
  if (found > offsets.count) return;
  throw std::invalid_argument(std::string("impel::") + algorithm + ": offset " + std::to_string(found) +
                              " is out of order. Offsets must ascend, from at least 0 to at most the " +
                              std::to_string(offsets.n) + " elements");
}

}  // namespace detail
IMPEL_NAMESPACE_END
