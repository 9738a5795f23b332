// temporary_array, for libraries that take their scratch memory from a policy as Thrust does.
#pragma once

#include "../advance.hpp"
#include "../copy.hpp"
#include "../detail/memory/vector_base.hpp"
#include "../iterator/retag.hpp"
#include "../memory.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
/// Refers to a policy, which must outlive it.
template <class T, class Policy>
class temporary_allocator {
 public:
  using value_type = T;
  using pointer = impel::pointer<T, Policy>;

  explicit temporary_allocator(execution_policy<Policy>& policy) : policy_(&detail::derived_cast(policy)) {}

  pointer allocate(std::size_t n) {
    return pointer(hooks::take_whole_buffer<T>(*policy_, static_cast<std::ptrdiff_t>(n)));
  }
  void deallocate(pointer block, std::size_t n) {
    hooks::return_as_given(*policy_, block.get(), static_cast<std::ptrdiff_t>(n));
  }

  Policy& system() { return *policy_; }

 private:
  Policy* policy_;
};

/// Host code only. Elements with no source are initialised as by `T x;`.
template <class T, class Policy>
class temporary_array : public vector_base<T, temporary_allocator<T, Policy>> {
  using allocator = temporary_allocator<T, Policy>;
  using base = vector_base<T, allocator>;

 public:
  temporary_array(execution_policy<Policy>& policy, std::size_t n = 0) : base(n, default_init, allocator(policy)) {}
  temporary_array(int /*uninitialized*/, execution_policy<Policy>& policy, std::size_t n)
      : temporary_array(policy, n) {}

  /// The range belongs to the policy's own system, whatever its iterators say.
  template <class Iterator>
  temporary_array(execution_policy<Policy>& policy, Iterator first, Iterator last)
      : temporary_array(policy, policy, first, last) {}
  template <class Iterator>
  temporary_array(execution_policy<Policy>& policy, Iterator first, std::size_t n)
      : temporary_array(policy, policy, first, n) {}

  template <class From, class Iterator>
  temporary_array(execution_policy<Policy>& policy, execution_policy<From>& /*from*/, Iterator first, Iterator last)
      : base(impel::reinterpret_tag<typename From::tag_type>(first),
             impel::reinterpret_tag<typename From::tag_type>(last), allocator(policy)) {}
  template <class From, class Iterator>
  temporary_array(execution_policy<Policy>& policy, execution_policy<From>& from, Iterator first, std::size_t n)
      : temporary_array(policy, from, first, impel::next(first, static_cast<iterator_difference_t<Iterator>>(n))) {}

  void allocate(std::size_t n) { this->resize(n, default_init); }

  /// The elements are alive already, so this assigns them.
  template <class Iterator>
  typename base::iterator uninitialized_copy(execution_policy<Policy>& policy, Iterator first, Iterator last,
                                             typename base::iterator result) {
    return impel::copy(policy, first, last, result);
  }
};
}  // namespace adl

}  // namespace detail
IMPEL_NAMESPACE_END
