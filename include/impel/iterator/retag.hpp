/// \file
/// `retag` and `reinterpret_tag`: the same iterator with another system's tag, so that algorithms on it run on that
/// system.
#pragma once

#include "../detail/memory/pointer.hpp"
#include "../detail/views/lower.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
template <class Iterator, class Tag>
class tagged_iterator : public iterator_adaptor<tagged_iterator<Iterator, Tag>, Iterator, use_default, Tag> {
 public:
  tagged_iterator() = default;
  IMPEL_INLINE explicit tagged_iterator(Iterator position) : tagged_iterator::iterator_adaptor(position) {}
};
}  // namespace adl

template <class Iterator, class Tag>
struct lowering<tagged_iterator<Iterator, Tag>> {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const tagged_iterator<Iterator, Tag>& iterator) {
    return detail::lower(backend, iterator.base());
  }
};

}  // namespace detail

template <class Iterator, class Tag>
struct proclaim_contiguous_iterator<detail::tagged_iterator<Iterator, Tag>> : is_contiguous_iterator<Iterator> {};

/// Does not check that the new system can reach the elements.
template <class Tag, class Iterator>
IMPEL_INLINE detail::tagged_iterator<Iterator, Tag>
reinterpret_tag(Iterator iterator) {
  return detail::tagged_iterator<Iterator, Tag>(iterator);
}
template <class Tag, class T>
IMPEL_INLINE pointer<T, Tag>
reinterpret_tag(T* address) {
  return pointer<T, Tag>(address);
}
template <class Tag, class T, class... Rest>
IMPEL_INLINE pointer<T, Tag>
reinterpret_tag(pointer<T, Rest...> address) {
  return pointer<T, Tag>(address.get());
}
template <class Tag, class Iterator, class OldTag>
IMPEL_INLINE detail::tagged_iterator<Iterator, Tag>
reinterpret_tag(detail::tagged_iterator<Iterator, OldTag> iterator) {
  return detail::tagged_iterator<Iterator, Tag>(iterator.base());
}

/// One of the two tags must convert to the other.
template <class Tag, class Iterator,
          detail::require<std::is_convertible_v<iterator_system_t<Iterator>, Tag> ||
                          std::is_convertible_v<Tag, iterator_system_t<Iterator>>> = 0>
IMPEL_INLINE auto
retag(Iterator iterator) {
  return impel::reinterpret_tag<Tag>(iterator);
}

IMPEL_NAMESPACE_END
