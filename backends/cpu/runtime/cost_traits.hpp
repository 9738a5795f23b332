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
namespace cost_flag {
inline constexpr unsigned none = 0;
inline constexpr unsigned standard_operator = 1;
inline constexpr unsigned class_type = 2;
inline constexpr unsigned user_code = standard_operator | class_type;
}  // namespace cost_flag

template <unsigned Flags>
using cost_constant = std::integral_constant<unsigned, Flags>;

/// An element that owns something is copied by the user's code.
template <class T>
inline constexpr unsigned element_cost_flags_v = !std::is_class_v<T>                   ? cost_flag::none
                                                 : std::is_trivially_destructible_v<T> ? cost_flag::class_type
                                                                                       : cost_flag::user_code;

/// The ingredients of a wrapped functor or iterator. The frontend specialises this for those that it knows.
template <class Wrapped>
struct wrapped_cost_flags : cost_constant<cost_flag::user_code> {};

template <class View>
struct cost_flags : cost_constant<cost_flag::none> {};
template <template <class...> class View, class... Parts>
struct cost_flags<View<Parts...>> : cost_constant<(cost_flags<Parts>::value | ... | cost_flag::none)> {};
template <class T>
struct cost_flags<span<T>> : cost_constant<element_cost_flags_v<T>> {};
template <class T>
struct cost_flags<repeated<T>> : cost_constant<element_cost_flags_v<T>> {};
template <class Result, class F, bool InKernel>
struct cost_flags<host_function<Result, F, InKernel>> : wrapped_cost_flags<F> {};

template <class... Views>
inline constexpr bool runs_user_code_v = (cost_flags<Views>::value | ...) == cost_flag::user_code;

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
