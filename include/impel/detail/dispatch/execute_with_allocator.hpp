// par(allocator): a policy whose calls take all their scratch memory from the user.
#pragma once

#include "../../pair.hpp"
#include "../memory/raw_pointer_cast.hpp"
#include "policy_base.hpp"

IMPEL_NAMESPACE_BEGIN
namespace mr {
template <class T, class Resource>
class allocator;
}  // namespace mr

namespace detail {

using std::max_align_t;

namespace adl {
/// `Allocator` is a reference if the user passed an lvalue. It needs only value_type, allocate and deallocate.
template <class Allocator, template <class> class Base>
class execute_with_allocator : public Base<execute_with_allocator<Allocator, Base>> {
 public:
  IMPEL_HOST_DEVICE execute_with_allocator(Allocator allocator) : allocator_(static_cast<Allocator&&>(allocator)) {}
  IMPEL_HOST_DEVICE execute_with_allocator(const Base<execute_with_allocator>& base, Allocator allocator)
      : Base<execute_with_allocator>(base), allocator_(static_cast<Allocator&&>(allocator)) {}

  IMPEL_HOST_DEVICE std::remove_reference_t<Allocator>& get_allocator() { return allocator_; }

 private:
  Allocator allocator_;
};
}  // namespace adl

template <class Allocator>
std::size_t units_for(std::size_t bytes) {
  return detail::divide_up(bytes, sizeof(typename std::remove_reference_t<Allocator>::value_type));
}

namespace adl {
template <class T, class Allocator, template <class> class Base>
pair<T*, std::ptrdiff_t> get_temporary_buffer(execute_with_allocator<Allocator, Base>& policy, std::ptrdiff_t count) {
  const std::size_t units = detail::units_for<Allocator>(static_cast<std::size_t>(count) * sizeof(T));
  return {impel::reinterpret_pointer_cast<T*>(policy.get_allocator().allocate(units)), count};
}

template <class Pointer, class Allocator, template <class> class Base>
void return_temporary_buffer(execute_with_allocator<Allocator, Base>& policy, Pointer block, std::ptrdiff_t count) {
  const std::size_t units = detail::units_for<Allocator>(static_cast<std::size_t>(count) * sizeof(pointee_t<Pointer>));
  using given = decltype(policy.get_allocator().allocate(units));
  policy.get_allocator().deallocate(impel::reinterpret_pointer_cast<given>(block), units);
}

template <template <class> class Base>
struct allocator_aware_execution_policy {
  /// Holds a mutable lvalue by reference, and anything else by value.
  template <class Allocator, require<!std::is_pointer_v<std::decay_t<Allocator>>> = 0>
  auto operator()(Allocator&& allocator) const {
    using held =
        std::conditional_t<std::is_const_v<std::remove_reference_t<Allocator>>, std::decay_t<Allocator>, Allocator>;
    return execute_with_allocator<held, Base>(static_cast<Allocator&&>(allocator));
  }

  template <class Resource>
  execute_with_allocator<mr::allocator<max_align_t, Resource>, Base> operator()(Resource* resource) const {
    return mr::allocator<max_align_t, Resource>(resource);
  }
};
}  // namespace adl

}  // namespace detail
IMPEL_NAMESPACE_END
