// Holds an iterator's functor. The iterator must be assignable even if its functor, like a lambda, is not.
#pragma once

#include <new>

#include "../../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Gives access to a mutable F, whose operator() need not be const.
template <class F, bool = std::is_copy_assignable_v<F>, bool = std::is_trivially_copyable_v<F>>
class held_functor {
 public:
  held_functor() = default;
  IMPEL_INLINE explicit held_functor(const F& f) : f_(f) {}
  IMPEL_INLINE F& get() const { return f_; }

 private:
  mutable F f_;
};

/// Stores the functor as bytes, so that the iterator stays trivially copyable, which SYCL requires of anything that a
/// kernel captures.
template <class F>
class held_functor<F, false, true> {
 public:
  held_functor() = default;
  IMPEL_INLINE explicit held_functor(const F& f) { ::new (static_cast<void*>(bytes_)) F(f); }
  IMPEL_INLINE F& get() const { return *static_cast<F*>(static_cast<void*>(bytes_)); }

 private:
  alignas(F) mutable unsigned char bytes_[sizeof(F)] = {};  // NOLINT(*-avoid-c-arrays): std::array is host-only
};

template <class F>
class held_functor<F, false, false> {
 public:
  held_functor() = default;
  IMPEL_INLINE explicit held_functor(const F& f) : f_(f) {}
  held_functor(const held_functor&) = default;
  IMPEL_INLINE held_functor& operator=(const held_functor& other) {
    if (this == &other) return *this;
    F copy(other.f_);  // first, so that a failure to copy leaves this one whole
    f_.~F();
    ::new (static_cast<void*>(__builtin_addressof(f_))) F(static_cast<F&&>(copy));
    return *this;
  }
  IMPEL_INLINE F& get() const { return f_; }

 private:
  mutable F f_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
