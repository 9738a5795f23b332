// The iterator of views::transform(&Class::member) over mutable elements. It can be written through.
#pragma once

#include <memory>

#include "../../iterator/transform_iterator.hpp"
#include "../ranges/projection.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `Member*`, or a fancy pointer such as device_ptr<Member> if Reference is a proxy.
template <class Member, class Reference, bool = is_wrapped_reference<Reference>::value>
struct member_pointer : type_identity<Member*> {};
template <class Member, class Reference>
struct member_pointer<Member, Reference, true>
    : type_identity<typename std::pointer_traits<typename Reference::pointer>::template rebind<Member>> {};
template <class Member, class Reference>
using member_pointer_t = typename member_pointer<Member, Reference>::type;

namespace adl {
template <class Member, class Class, class Iterator>
class member_iterator
    : public iterator_adaptor<member_iterator<Member, Class, Iterator>, Iterator, Member, use_default, use_default,
                              decltype(*std::declval<member_pointer_t<Member, iterator_reference_t<Iterator>>>())> {
 public:
  member_iterator() = default;
  IMPEL_INLINE member_iterator(const Iterator& base, Member Class::* member)
      : member_iterator::iterator_adaptor(base), select_{member} {}

  IMPEL_INLINE const member_of<Member, Class>& functor() const { return select_; }

 private:
  friend class impel::iterator_core_access;

  /// It only computes an address, and so works on the host for a GPU's memory too.
  IMPEL_INLINE decltype(auto) dereference() const {
    using pointer = member_pointer_t<Member, iterator_reference_t<Iterator>>;
    return *pointer(__builtin_addressof(select_(detail::unwrap(*this->base()))));
  }

  member_of<Member, Class> select_{};
};
}  // namespace adl

template <class Member, class Class, class Iterator>
struct host_functors<member_iterator<Member, Class, Iterator>> : host_functors<Iterator> {};

template <class Member, class Class, class Iterator>
struct lowering<member_iterator<Member, Class, Iterator>> {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const member_iterator<Member, Class, Iterator>& iterator) {
    return projected<Member, member_of<Member, Class>, lowered_part_t<Backend, Iterator>>{
        iterator.functor(), detail::lower_part(backend, iterator.base())};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
