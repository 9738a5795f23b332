// Range lengths that are read from device memory. impel::stored_count creates them.
#pragma once

#include "../../primitives/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
template <class Iterator>
struct stored_count_t {
  Iterator count;
  std::ptrdiff_t bound;
};
}  // namespace adl

/// A source whose element i is true if i is less than the stored count.
template <class Count>
struct below_count {
  Count count;

  IMPEL_INLINE bool operator()(index i) const { return i < static_cast<index>(count(0)); }
};

}  // namespace detail
IMPEL_NAMESPACE_END
