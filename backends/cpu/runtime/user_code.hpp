// Whether a primitive's arguments run the user's code, which may take any time for any element. Such a call balances
// its load however short it is. For any other, the number of bytes tells the cost.
#pragma once

#include <type_traits>

#include "../../base/function.hpp"
#include "../../base/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// What a view or a functor is made of, as a set of flags. An operator on a class is the user's overload, so the two
/// flags together mean user code.
namespace ingredient {
inline constexpr unsigned none = 0;
inline constexpr unsigned standard_operator = 1;
inline constexpr unsigned class_type = 2;
inline constexpr unsigned user_code = standard_operator | class_type;
}  // namespace ingredient

template <unsigned Flags>
using made_of = std::integral_constant<unsigned, Flags>;

/// An element that owns something is copied by the user's code.
template <class T>
inline constexpr unsigned element_ingredients_v = !std::is_class_v<T>                   ? ingredient::none
                                                  : std::is_trivially_destructible_v<T> ? ingredient::class_type
                                                                                        : ingredient::user_code;

/// The ingredients of a wrapped functor or iterator. The frontend specialises this for those that it knows.
template <class Wrapped>
struct wrapped_ingredients : made_of<ingredient::user_code> {};

template <class View>
struct ingredients : made_of<ingredient::none> {};
template <template <class...> class View, class... Parts>
struct ingredients<View<Parts...>> : made_of<(ingredients<Parts>::value | ... | ingredient::none)> {};
template <class T>
struct ingredients<span<T>> : made_of<element_ingredients_v<T>> {};
template <class T>
struct ingredients<repeated<T>> : made_of<element_ingredients_v<T>> {};
template <class Result, class F, bool InKernel>
struct ingredients<host_function<Result, F, InKernel>> : wrapped_ingredients<F> {};

template <class... Views>
inline constexpr bool runs_user_code_v = (ingredients<Views>::value | ...) == ingredient::user_code;

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
