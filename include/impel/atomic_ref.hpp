/// \file
/// Atomic access to an integer of 32 or 64 bits, a float or a double, in kernels and on the host. It has the interface
/// of C++26's std::atomic_ref, and a scope.
///
/// As in the standard, the default order is sequentially consistent. On a GPU that costs two fences.
///
/// ```cpp
/// impel::device_vector<int> digits = {1, 0, 1, 1}, counts(2);
/// int* bins = counts.data().get();
/// impel::for_each(digits.begin(), digits.end(), [=] IMPEL_HOST_DEVICE(int digit) {
///   impel::atomic_ref<int>(bins[digit]).fetch_add(1, impel::memory_order_relaxed);  // CUDA's atomicAdd
/// });
/// for (int n : counts) std::cout << n << ' ';  // Prints: 1 3
/// ```
#pragma once

#include <atomic>

#include "detail/dispatch/kernel_side.hpp"

IMPEL_NAMESPACE_BEGIN

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

/// The threads that may use an object at the same time: one team's, one device's, or also the host's and other
/// devices'. On a CPU a team is one thread, and the other two scopes are all threads.
enum class thread_scope { team, device, system };

namespace detail {

/// The atomics of the side that is being compiled. They are looked up only when `Dependent` is known.
template <thread_scope Scope, class Dependent>
using atomics_for =
    typename dependent_t<this_thread, Dependent>::template atomics<Scope == thread_scope::team ? atomic_scope::team
                                                                   : Scope == thread_scope::device
                                                                       ? atomic_scope::device
                                                                       : atomic_scope::system>;

}  // namespace detail

template <class T, thread_scope Scope = thread_scope::device>
class atomic_ref {
  static_assert(std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8),
                "impel: an atomic_ref refers to an integer of 32 or 64 bits, a float or a double. For an "
                "element of a device_vector, dereference a raw pointer in the kernel");

 public:
  using value_type = std::remove_const_t<T>;
  using difference_type = value_type;
  static constexpr bool is_always_lock_free = true;
  static constexpr std::size_t required_alignment = sizeof(T);

  IMPEL_INLINE explicit atomic_ref(T& object) noexcept : object_(&object) {}
  explicit atomic_ref(T&&) = delete;
  atomic_ref(const atomic_ref&) noexcept = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  IMPEL_INLINE bool is_lock_free() const noexcept { return true; }
  IMPEL_INLINE T* address() const noexcept { return object_; }

  IMPEL_INLINE value_type load(memory_order order = memory_order_seq_cst) const noexcept {
    return detail::atomics_for<Scope, T>::load(object_, order);
  }
  IMPEL_INLINE void store(value_type desired, memory_order order = memory_order_seq_cst) const noexcept {
    detail::atomics_for<Scope, T>::store(writable(), desired, order);
  }
  IMPEL_INLINE value_type exchange(value_type desired, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::exchange>(desired, order);
  }

  /// Stores `desired` if the object has the bits of `expected`, and otherwise loads it into `expected`.
  IMPEL_INLINE bool compare_exchange_strong(value_type& expected, value_type desired, memory_order success,
                                            memory_order failure) const noexcept {
    return detail::atomics_for<Scope, T>::compare_exchange(writable(), expected, desired, success, failure);
  }
  IMPEL_INLINE bool compare_exchange_strong(value_type& expected, value_type desired,
                                            memory_order order = memory_order_seq_cst) const noexcept {
    return compare_exchange_strong(expected, desired, order, detail::without_release(order));
  }
  IMPEL_INLINE bool compare_exchange_weak(value_type& expected, value_type desired, memory_order success,
                                          memory_order failure) const noexcept {
    return compare_exchange_strong(expected, desired, success, failure);
  }
  IMPEL_INLINE bool compare_exchange_weak(value_type& expected, value_type desired,
                                          memory_order order = memory_order_seq_cst) const noexcept {
    return compare_exchange_strong(expected, desired, order);
  }

  /// Each of these returns the old value. Integers wrap around.
  IMPEL_INLINE value_type fetch_add(value_type operand, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::add>(operand, order);
  }
  IMPEL_INLINE value_type fetch_sub(value_type operand, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::add>(negated(operand), order);
  }
  /// Among floats, a number wins over a NaN, and -0.0 is below +0.0.
  IMPEL_INLINE value_type fetch_min(value_type operand, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::min>(operand, order);
  }
  IMPEL_INLINE value_type fetch_max(value_type operand, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::max>(operand, order);
  }
  /// These three are for integers.
  IMPEL_INLINE value_type fetch_and(value_type operand, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::bit_and>(operand, order);
  }
  IMPEL_INLINE value_type fetch_or(value_type operand, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::bit_or>(operand, order);
  }
  IMPEL_INLINE value_type fetch_xor(value_type operand, memory_order order = memory_order_seq_cst) const noexcept {
    return fetch<op::bit_xor>(operand, order);
  }

  /// Polls until the object's bits differ from `old`. A GPU does not promise that the thread which would change them
  /// runs meanwhile, if it is in the same warp or in a team that has not started.
  IMPEL_INLINE void wait(value_type old, memory_order order = memory_order_seq_cst) const noexcept {
    for (unsigned polls = 0; detail::bits_of(load(order)) == detail::bits_of(old); ++polls)
      detail::this_thread::back_off(polls);
  }
  IMPEL_INLINE void notify_one() const noexcept {}
  IMPEL_INLINE void notify_all() const noexcept {}

  /// The operators are sequentially consistent.
  IMPEL_INLINE operator value_type() const noexcept { return load(); }  // NOLINT(google-explicit-constructor)
  // NOLINTNEXTLINE(*-unconventional-assign-operator, *-c-copy-assignment-signature): it is the standard's
  IMPEL_INLINE value_type operator=(value_type desired) const noexcept {
    store(desired);
    return desired;
  }
  IMPEL_INLINE value_type operator+=(value_type operand) const noexcept { return updated<op::add>(operand); }
  IMPEL_INLINE value_type operator-=(value_type operand) const noexcept { return updated<op::add>(negated(operand)); }
  IMPEL_INLINE value_type operator&=(value_type operand) const noexcept { return updated<op::bit_and>(operand); }
  IMPEL_INLINE value_type operator|=(value_type operand) const noexcept { return updated<op::bit_or>(operand); }
  IMPEL_INLINE value_type operator^=(value_type operand) const noexcept { return updated<op::bit_xor>(operand); }
  IMPEL_INLINE value_type operator++() const noexcept { return *this += 1; }
  IMPEL_INLINE value_type operator--() const noexcept { return *this -= 1; }
  IMPEL_INLINE value_type operator++(int) const noexcept { return fetch_add(1); }
  IMPEL_INLINE value_type operator--(int) const noexcept { return fetch_sub(1); }

 private:
  using op = detail::atomic_op;

  IMPEL_INLINE value_type* writable() const {
    static_assert(!std::is_const_v<T>, "impel: this call writes through an atomic_ref to a const object");
    return const_cast<value_type*>(object_);
  }

  template <op Op>
  IMPEL_INLINE value_type fetch(value_type operand, memory_order order) const {
    static_assert(std::is_integral_v<T> || (Op != op::bit_and && Op != op::bit_or && Op != op::bit_xor),
                  "impel: the bitwise operations of an atomic_ref are for integers");
    return detail::atomics_for<Scope, T>::template fetch<Op>(writable(), operand, order);
  }

  template <op Op>
  IMPEL_INLINE value_type updated(value_type operand) const {
    return detail::combine<Op>(fetch<Op>(operand, memory_order_seq_cst), operand);
  }

  static IMPEL_INLINE value_type negated(value_type operand) {
    if constexpr (std::is_integral_v<T>) {
      return detail::bit_cast<value_type>(~detail::bits_of(operand) + 1);
    } else {
      return -operand;
    }
  }

  T* object_;
};

/// A fence among the threads of a scope. With the default scope and order, it is CUDA's __threadfence().
template <thread_scope Scope = thread_scope::device>
IMPEL_INLINE void
atomic_fence(memory_order order = memory_order_seq_cst) noexcept {
  detail::atomics_for<Scope, std::integral_constant<thread_scope, Scope>>::fence(order);
}

IMPEL_NAMESPACE_END
