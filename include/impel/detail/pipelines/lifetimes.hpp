// What the types of a stage's functor say about references: whether its result may point into its argument, and whether
// a reference that it returns outlives the call.
//
// Types cannot always tell. A needless yes to the first question only costs speed, so that is the guess. Either wrong
// answer to the second could leave a pointer dangling, so there a doubt is a compile error.
#pragma once

#include "../../iterator/transform_iterator.hpp"
#include "../dispatch/requirements.hpp"
#include "../ranges/projection.hpp"
#include "../views/may_point.hpp"
#include "addresses.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// ---- Parameters.

/// The parameters of a stage's functor. It is void if they are unknown, as those of a __device__ lambda are.
template <class F, class = void>
struct parameters : type_identity<void> {};
template <class F>
struct parameters<F, std::void_t<require<!is_device_lambda_v<F>>, parameters_t<F>>> : type_identity<parameters_t<F>> {};
template <class Result, class F, class T>
struct parameters<unpacking<Result, F, T>> : parameters<F> {};
template <class F, std::size_t... Positions>
struct parameters<on_fields<F, Positions...>> : parameters<F> {};

/// Whether a Parameter is a copy of an element of type T, or of one of its fields, and cannot point into it.
template <class Parameter, class T>
inline constexpr bool is_own_copy_v = !may_point_v<Parameter> || std::is_same_v<Parameter, T>;
template <class Parameter, class... Fields>
inline constexpr bool is_own_copy_v<Parameter, tuple<Fields...>> =
    !may_point_v<Parameter> || is_one_of_v<Parameter, tuple<Fields...>, Fields...>;

/// Whether F takes an element of type T by value, so that it cannot tell the element from a copy.
template <class F, class T, class = typename parameters<F>::type>
inline constexpr bool takes_copies_v = false;
template <class F, class T, class... Parameters>
inline constexpr bool takes_copies_v<F, T, parameter_list<Parameters...>> = (is_own_copy_v<Parameters, T> && ...);

// ---- Returned references.

/// Whether a T may be a part of a Whole. One with a destructor may own anything. Any other holds only what is no larger
/// than itself, and has no destructor either.
template <class T, class Whole>
inline constexpr bool may_lie_in_v =
    std::is_scalar_v<Whole> ? std::is_same_v<T, Whole>
                            : !std::is_trivially_destructible_v<Whole> ||
                                  (sizeof(T) <= sizeof(Whole) && std::is_trivially_destructible_v<T>);

/// Whether a T may lie in a temporary that a Parameter refers to, if a pass holds the argument as a Held.
template <class T, class Parameter, class Held>
inline constexpr bool may_lie_in_argument_v =
    std::is_reference_v<Parameter> && may_lie_in_v<T, remove_cvref_t<Parameter>>;
template <class T, class Parameter, class Stored>
inline constexpr bool may_lie_in_argument_v<T, Parameter, address<Stored>> =
    !std::is_convertible_v<const Stored*, const remove_cvref_t<Parameter>*> &&
    may_lie_in_argument_v<T, Parameter, Stored>;

/// How a pass holds field number Position of an element. Any later argument is a temporary.
template <std::size_t Position, class Held, class = void>
struct held_field : type_identity<void> {};
template <std::size_t Position, class... Fields>
struct held_field<Position, tuple<Fields...>, std::enable_if_t<(Position < sizeof...(Fields))>>
    : type_identity<field_t<Position, tuple<Fields...>>> {};
template <std::size_t Position, class T>
struct held_field<Position, address<T>, std::enable_if_t<(Position < field_count_v<T>)>>
    : type_identity<address<field_t<Position, T>>> {};

template <class T, bool IsWhole, class Held, class... Parameters, std::size_t... Positions>
constexpr bool may_lie_in_arguments(std::index_sequence<Positions...> /*positions*/) {
  return (may_lie_in_argument_v<T, Parameters,
                                std::conditional_t<IsWhole, std::conditional_t<Positions == 0, Held, void>,
                                                   typename held_field<Positions, Held>::type>> ||
          ...);
}

/// Whether F's result, a reference to a Result, cannot point into a temporary argument. A template or an overloaded
/// functor must take an element in memory as it is.
template <class Result, class F, class T, class Held, bool IsWhole, class = typename parameters<F>::type>
inline constexpr bool outlives_arguments_v =
    std::is_same_v<Held, address<T>> && is_detected_v<by_reference_t, F, Result, T>;
template <class Result, class F, class T, class Held, bool IsWhole, class... Parameters>
inline constexpr bool outlives_arguments_v<Result, F, T, Held, IsWhole, parameter_list<Parameters...>> =
    !detail::may_lie_in_arguments<Result, IsWhole, Held, Parameters...>(std::index_sequence_for<Parameters...>{});

/// What a stage's functor returns for an element of type T. The answers must be the same in both of nvcc's passes,
/// which see different types for an extended lambda.
template <class F, class T, class... Rest>
struct returned {
  using type = typename stage_call<F, T, Rest...>::returned;
  using result = remove_cvref_t<type>;
  static constexpr bool is_reference =
      !returns_argument_v<F> && std::is_lvalue_reference_v<type> && !std::is_array_v<result>;

  /// Whether that is a reference which outlives the call, and the pass's copies of the functor.
  template <class Held>
  static constexpr bool lasts() {
    if constexpr (!is_reference || is_device_lambda_v<F> || is_host_device_lambda_v<F>) {
      return false;
    } else {
      constexpr bool is_whole = field_count_v<T> == 0 || detail::takes_whole<F, T, Rest...>();
      return (std::is_empty_v<F> || !may_lie_in_v<result, F>) && outlives_arguments_v<result, F, T, Held, is_whole>;
    }
  }
  template <class Held>
  static constexpr bool is_doubtful = is_reference && !lasts<Held>();
};
template <class Result, class F, class T, class... Rest>
struct returned<unpacking<Result, F, T>, T, Rest...> : returned<F, T, Rest...> {};

/// A member lasts as long as its object. That of a temporary is copied.
template <class Member, class Class, class T>
struct returned<member_of<Member, Class>, T> {
  using type = const Member&;
  static constexpr bool is_reference = !std::is_array_v<Member>;

  template <class Held>
  static constexpr bool lasts() {
    return is_reference && (has_address_v<Held> || std::is_pointer_v<T>);
  }
  template <class Held>
  static constexpr bool is_doubtful = false;
};
template <class Member, class Class, class T>
struct returned<number_in<Member, Class>, T> : returned<member_of<Member, Class>, T> {};

/// So does the field that a placeholder picks.
template <std::size_t Position, class T>
struct returned<functional::actor<functional::argument<Position>>, T> {
  using type = typename stage_call<functional::actor<functional::argument<Position>>, T>::returned;
  static constexpr bool is_reference = true;

  template <class Held>
  static constexpr bool lasts() {
    using picked = std::conditional_t<field_count_v<T> == 0, Held, typename held_field<Position, Held>::type>;
    return std::is_same_v<picked, address<remove_cvref_t<type>>>;
  }
  template <class Held>
  static constexpr bool is_doubtful = false;
};

template <bool IsDoubtful>
struct known_lifetime {
  static_assert(!IsDoubtful,
                "impel: a stage may keep the address of what an earlier functor returns by reference, and impel cannot "
                "tell how long that lives. Return a value or a pointer");
};

/// The address of the Result if the functor's reference lasts, and else the Result itself. Returned is a `returned`.
template <class Result, class Returned, class Held>
using result_or_address_t = std::conditional_t<Returned::template lasts<Held>(), address<Result>, Result>;

}  // namespace detail
IMPEL_NAMESPACE_END
