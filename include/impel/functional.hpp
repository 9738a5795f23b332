/// \file
/// Function objects for host and device code. Each works on one type T, or on any if T is void.
///
/// ```cpp
/// using namespace impel::placeholders;
/// std::cout << impel::maximum<int>()(3, 8) << ' ' << (_1 * _1 + _2)(3, 1);  // Prints: 8 10
/// ```
#pragma once

#include "detail/config.hpp"
#include "detail/placeholders.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <class Operation>
struct unary_traits : unary_function<typename Operation::argument_type, typename Operation::result_type> {
  using function_type = Operation;
};

template <class Operation>
struct binary_traits : binary_function<typename Operation::first_argument_type,
                                       typename Operation::second_argument_type, typename Operation::result_type> {
  using function_type = Operation;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and operators
#define IMPEL_DETAIL_UNARY_FUNCTOR(name, Result, expression)                                                          \
  template <class T = void>                                                                                           \
  struct name {                                                                                                       \
    using argument_type = T;                                                                                          \
    using result_type = Result;                                                                                       \
    using is_library_functor = void;                                                                                  \
    IMPEL_INLINE constexpr Result operator()(const T& x) const { return expression; }                                 \
  };                                                                                                                  \
  template <>                                                                                                         \
  struct name<void> {                                                                                                 \
    using is_transparent = void;                                                                                      \
    template <class T>                                                                                                \
    IMPEL_INLINE constexpr auto operator()(const T& x) const noexcept(noexcept(expression)) -> decltype(expression) { \
      return expression;                                                                                              \
    }                                                                                                                 \
  };

#define IMPEL_DETAIL_BINARY_FUNCTOR(name, Result, op)                                                       \
  template <class T = void>                                                                                 \
  struct name {                                                                                             \
    using first_argument_type = T;                                                                          \
    using second_argument_type = T;                                                                         \
    using result_type = Result;                                                                             \
    using is_library_functor = void;                                                                        \
    IMPEL_INLINE constexpr Result operator()(const T& left, const T& right) const { return left op right; } \
  };                                                                                                        \
  template <>                                                                                               \
  struct name<void> {                                                                                       \
    using is_transparent = void;                                                                            \
    template <class A, class B>                                                                             \
    IMPEL_INLINE constexpr auto operator()(A&& left, B&& right) const                                       \
        -> decltype(static_cast<A&&>(left) op static_cast<B&&>(right)) {                                    \
      return static_cast<A&&>(left) op static_cast<B&&>(right);                                             \
    }                                                                                                       \
  };

#define IMPEL_DETAIL_CHOOSING_FUNCTOR(name, if_less, otherwise)                                       \
  template <class T = void>                                                                           \
  struct name {                                                                                       \
    using first_argument_type = T;                                                                    \
    using second_argument_type = T;                                                                   \
    using result_type = T;                                                                            \
    using is_library_functor = void;                                                                  \
    IMPEL_INLINE constexpr T operator()(const T& left, const T& right) const {                        \
      return left < right ? if_less : otherwise;                                                      \
    }                                                                                                 \
  };                                                                                                  \
  template <>                                                                                         \
  struct name<void> {                                                                                 \
    using is_transparent = void;                                                                      \
    template <class A, class B>                                                                       \
    IMPEL_INLINE constexpr std::common_type_t<A, B> operator()(const A& left, const B& right) const { \
      return name<std::common_type_t<A, B>>{}(left, right);                                           \
    }                                                                                                 \
  };
// NOLINTEND(bugprone-macro-parentheses)

IMPEL_DETAIL_UNARY_FUNCTOR(negate, T, -x)
IMPEL_DETAIL_UNARY_FUNCTOR(square, T, x* x)
IMPEL_DETAIL_UNARY_FUNCTOR(logical_not, bool, !x)
IMPEL_DETAIL_BINARY_FUNCTOR(plus, T, +)
IMPEL_DETAIL_BINARY_FUNCTOR(minus, T, -)
IMPEL_DETAIL_BINARY_FUNCTOR(multiplies, T, *)
IMPEL_DETAIL_BINARY_FUNCTOR(divides, T, /)
IMPEL_DETAIL_BINARY_FUNCTOR(modulus, T, %)
IMPEL_DETAIL_BINARY_FUNCTOR(bit_and, T, &)
IMPEL_DETAIL_BINARY_FUNCTOR(bit_or, T, |)
IMPEL_DETAIL_BINARY_FUNCTOR(bit_xor, T, ^)
IMPEL_DETAIL_BINARY_FUNCTOR(equal_to, bool, ==)
IMPEL_DETAIL_BINARY_FUNCTOR(not_equal_to, bool, !=)
IMPEL_DETAIL_BINARY_FUNCTOR(less, bool, <)
IMPEL_DETAIL_BINARY_FUNCTOR(greater, bool, >)
IMPEL_DETAIL_BINARY_FUNCTOR(less_equal, bool, <=)
IMPEL_DETAIL_BINARY_FUNCTOR(greater_equal, bool, >=)
IMPEL_DETAIL_BINARY_FUNCTOR(logical_and, bool, &&)
IMPEL_DETAIL_BINARY_FUNCTOR(logical_or, bool, ||)
IMPEL_DETAIL_CHOOSING_FUNCTOR(minimum, left, right)
IMPEL_DETAIL_CHOOSING_FUNCTOR(maximum, right, left)

#undef IMPEL_DETAIL_UNARY_FUNCTOR
#undef IMPEL_DETAIL_BINARY_FUNCTOR
#undef IMPEL_DETAIL_CHOOSING_FUNCTOR

template <class T = void>
struct identity {
  using argument_type = T;
  using result_type = T;
  IMPEL_INLINE constexpr const T& operator()(const T& x) const { return x; }
  IMPEL_INLINE constexpr T& operator()(T& x) const { return x; }
  IMPEL_INLINE constexpr T&& operator()(T&& x) const { return static_cast<T&&>(x); }
};

template <>
struct identity<void> {
  using is_transparent = void;
  template <class T>
  IMPEL_INLINE constexpr T&& operator()(T&& x) const noexcept {
    return static_cast<T&&>(x);
  }
};

template <class A = void, class B = void>
struct project1st : binary_function<A, B, A> {
  IMPEL_INLINE constexpr const A& operator()(const A& left, const B& /*right*/) const { return left; }
};

template <>
struct project1st<void, void> {
  using is_transparent = void;
  template <class A, class B>
  IMPEL_INLINE constexpr A&& operator()(A&& left, B&& /*right*/) const noexcept {
    return static_cast<A&&>(left);
  }
};

template <class A = void, class B = void>
struct project2nd : binary_function<A, B, B> {
  IMPEL_INLINE constexpr const B& operator()(const A& /*left*/, const B& right) const { return right; }
};

template <>
struct project2nd<void, void> {
  using is_transparent = void;
  template <class A, class B>
  IMPEL_INLINE constexpr B&& operator()(A&& /*left*/, B&& right) const noexcept {
    return static_cast<B&&>(right);
  }
};

namespace detail {
/// Detects the functors above. A user's specialisation of one lacks this member, and may do anything.
template <class Functor>
using library_functor_t = typename Functor::is_library_functor;
}  // namespace detail

// ---- Negation.

namespace detail {

namespace adl {
template <class Predicate>
struct not_fn_t {
  mutable Predicate predicate;

  template <class... Args>
  IMPEL_INLINE constexpr auto operator()(Args&&... args) const -> decltype(!predicate(static_cast<Args&&>(args)...)) {
    return !predicate(static_cast<Args&&>(args)...);
  }
};
}  // namespace adl

}  // namespace detail

template <class Predicate>
IMPEL_INLINE constexpr detail::not_fn_t<Predicate>
not_fn(Predicate predicate) {
  return {predicate};
}

template <class Predicate>
struct unary_negate : unary_function<typename Predicate::argument_type, bool> {
  mutable Predicate pred;

  IMPEL_INLINE explicit unary_negate(Predicate predicate) : pred(predicate) {}
  IMPEL_INLINE bool operator()(const typename Predicate::argument_type& x) const { return !pred(x); }
};

template <class Predicate>
struct binary_negate
    : binary_function<typename Predicate::first_argument_type, typename Predicate::second_argument_type, bool> {
  mutable Predicate pred;

  IMPEL_INLINE explicit binary_negate(Predicate predicate) : pred(predicate) {}
  IMPEL_INLINE bool operator()(const typename Predicate::first_argument_type& left,
                               const typename Predicate::second_argument_type& right) const {
    return !pred(left, right);
  }
};

template <class Predicate>
IMPEL_INLINE unary_negate<Predicate>
not1(const Predicate& predicate) {
  return unary_negate<Predicate>(predicate);
}

template <class Predicate>
IMPEL_INLINE binary_negate<Predicate>
not2(const Predicate& predicate) {
  return binary_negate<Predicate>(predicate);
}

IMPEL_NAMESPACE_END
