// A vector's iterator, which wraps its pointer in a distinct type.
#pragma once

#include "../../type_traits/is_contiguous_iterator.hpp"
#include "../iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
/// In a checked build, this identifies the vector block that an iterator came from (detail/checked/vectors.hpp).
struct provenance {
#if IMPEL_DETAIL_CHECKED
  std::uint64_t block_number = 0;
#endif
};

template <class Pointer>
class normal_iterator : public iterator_adaptor<normal_iterator<Pointer>, Pointer>, public provenance {
  using adaptor = iterator_adaptor<normal_iterator, Pointer>;

 public:
  using pointer = Pointer;

  IMPEL_INLINE normal_iterator() : adaptor(Pointer()) {}
  IMPEL_INLINE normal_iterator(Pointer position) : adaptor(position) {}
  IMPEL_INLINE normal_iterator(Pointer position, const provenance& from) : adaptor(position), provenance(from) {}
  template <class Other, require<std::is_convertible_v<Other, Pointer>> = 0>
  IMPEL_INLINE normal_iterator(const normal_iterator<Other>& other) : adaptor(other.base()), provenance(other) {}

  IMPEL_INLINE Pointer operator->() const { return this->base(); }
};
}  // namespace adl

/// For code that uses Thrust's private header.
template <class Pointer>
IMPEL_INLINE normal_iterator<Pointer> make_normal_iterator(Pointer position) {
  return position;
}

}  // namespace detail

template <class Pointer>
struct proclaim_contiguous_iterator<detail::normal_iterator<Pointer>> : std::true_type {};

IMPEL_NAMESPACE_END
