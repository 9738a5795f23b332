// null_type, with which Thrust 1.x padded every tuple to ten elements. A padded tuple behaves as the tuple of its other
// elements, from which it derives.
#pragma once

#include "../detail/tuple/chosen_tuple.hpp"

IMPEL_NAMESPACE_BEGIN

/// Pads a tuple to at most ten elements. The padding is not stored, and does not count towards tuple_size.
struct null_type {
  friend IMPEL_INLINE constexpr bool operator==(null_type /*left*/, null_type /*right*/) { return true; }
  friend IMPEL_INLINE constexpr bool operator!=(null_type /*left*/, null_type /*right*/) { return false; }
  friend IMPEL_INLINE constexpr bool operator<(null_type /*left*/, null_type /*right*/) { return false; }
  friend IMPEL_INLINE constexpr bool operator>(null_type /*left*/, null_type /*right*/) { return false; }
  friend IMPEL_INLINE constexpr bool operator<=(null_type /*left*/, null_type /*right*/) { return true; }
  friend IMPEL_INLINE constexpr bool operator>=(null_type /*left*/, null_type /*right*/) { return true; }
};

namespace detail {

/// The tuple of `Kept` and of the elements in `Rest` that come before the first null_type.
template <class Kept, class... Rest>
struct unpadded {
  using type = Kept;
};
template <class... Kept, class Next, class... Rest>
struct unpadded<tuple<Kept...>, Next, Rest...>
    : std::conditional_t<std::is_same_v<Next, null_type>, unpadded<tuple<Kept...>>,
                         unpadded<tuple<Kept..., Next>, Rest...>> {};

template <class... Ts>
using unpadded_t = typename unpadded<tuple<>, Ts...>::type;

namespace adl {
template <class... References>
class tuple_of_iterator_references;

/// The body of tuple<Ts...>, where the last of `Ts` is null_type.
template <class... Ts>
class padded_tuple : public unpadded_t<Ts...> {
  using padded = tuple<Ts...>;

 public:
  using unpadded_type = unpadded_t<Ts...>;
  using unpadded_type::unpadded_type;
  using unpadded_type::operator=;
  padded_tuple() = default;
  IMPEL_INLINE constexpr padded_tuple(const unpadded_type& values) : unpadded_type(values) {}
  /// The padding may be passed too.
  IMPEL_INLINE constexpr padded_tuple(const Ts&... all)
      : padded_tuple(std::make_index_sequence<tuple_size<unpadded_type>::value>(), impel::tie(all...)) {}
  /// libcu++'s tuple converts from a zip's row only by the row's own operator, which does not know of the padding.
  template <class... References, require<sizeof...(References) == tuple_size<unpadded_type>::value> = 0>
  IMPEL_INLINE constexpr padded_tuple(const tuple_of_iterator_references<References...>& row)
      : padded_tuple(std::index_sequence_for<References...>(), row) {}
  template <class... References, require<sizeof...(References) == tuple_size<unpadded_type>::value> = 0>
  IMPEL_INLINE constexpr padded_tuple& operator=(const tuple_of_iterator_references<References...>& row) {
    static_cast<unpadded_type&>(*this) = row;
    return *this;
  }
#if IMPEL_USE_LIBCUDACXX
  /// libcu++ rejects `tie(a, b) = temporary`, because the padding makes the sizes differ. The references last only as
  /// long as the temporary.
  template <class... Fields, require<std::is_same_v<tuple<Fields...>, unpadded_type>> = 0>
  IMPEL_INLINE constexpr operator tuple<Fields&...>() && {
    return tied<Fields...>(std::index_sequence_for<Fields...>());
  }
#endif

  // The comparisons of tuples count their template arguments, so these pass them the base.
#define IMPEL_DETAIL_COMPARE(op)                                                                                      \
  friend IMPEL_INLINE constexpr bool operator op(const padded& x, const padded& y) { return values(x) op values(y); } \
  friend IMPEL_INLINE constexpr bool operator op(const padded& x, const unpadded_type& y) { return values(x) op y; }  \
  friend IMPEL_INLINE constexpr bool operator op(const unpadded_type& x, const padded& y) { return x op values(y); }
  IMPEL_DETAIL_COMPARE(==)
  IMPEL_DETAIL_COMPARE(!=)
  IMPEL_DETAIL_COMPARE(<)
  IMPEL_DETAIL_COMPARE(>)
  IMPEL_DETAIL_COMPARE(<=)
  IMPEL_DETAIL_COMPARE(>=)
#undef IMPEL_DETAIL_COMPARE

 private:
  template <std::size_t... Positions, class All>
  IMPEL_INLINE constexpr padded_tuple(std::index_sequence<Positions...> /*positions*/, const All& all)
      : unpadded_type(impel::get<Positions>(all)...) {}

  template <class... Fields, std::size_t... Positions>
  IMPEL_INLINE constexpr tuple<Fields&...> tied(std::index_sequence<Positions...> /*positions*/) {
    return impel::tie(impel::get<Positions>(static_cast<unpadded_type&>(*this))...);
  }

  static IMPEL_INLINE constexpr const unpadded_type& values(const unpadded_type& base) { return base; }
};
}  // namespace adl

}  // namespace detail
IMPEL_NAMESPACE_END

// A pack cannot come first in a specialisation, so each length has its own. `DEFINE` gets the template's parameters in
// parentheses, and then the types before the last null_type.
#define IMPEL_DETAIL_EACH_PADDED_LENGTH(DEFINE)                                                                        \
  DEFINE((class T0), T0)                                                                                               \
  DEFINE((class T0, class T1), T0, T1)                                                                                 \
  DEFINE((class T0, class T1, class T2), T0, T1, T2)                                                                   \
  DEFINE((class T0, class T1, class T2, class T3), T0, T1, T2, T3)                                                     \
  DEFINE((class T0, class T1, class T2, class T3, class T4), T0, T1, T2, T3, T4)                                       \
  DEFINE((class T0, class T1, class T2, class T3, class T4, class T5), T0, T1, T2, T3, T4, T5)                         \
  DEFINE((class T0, class T1, class T2, class T3, class T4, class T5, class T6), T0, T1, T2, T3, T4, T5, T6)           \
  DEFINE((class T0, class T1, class T2, class T3, class T4, class T5, class T6, class T7), T0, T1, T2, T3, T4, T5, T6, \
         T7)                                                                                                           \
  DEFINE((class T0, class T1, class T2, class T3, class T4, class T5, class T6, class T7, class T8), T0, T1, T2, T3,   \
         T4, T5, T6, T7, T8)
#define IMPEL_DETAIL_WITHOUT_PARENTHESES(...) __VA_ARGS__

#if IMPEL_USE_LIBCUDACXX
#define IMPEL_DETAIL_TUPLE cuda::std::tuple
#define IMPEL_DETAIL_TUPLE_SIZE cuda::std::tuple_size
#else
#define IMPEL_DETAIL_TUPLE impel::tuple
#define IMPEL_DETAIL_TUPLE_SIZE std::tuple_size
#endif

#define IMPEL_DETAIL_PADDED_TUPLE(parameters, ...)                                    \
  template <IMPEL_DETAIL_WITHOUT_PARENTHESES parameters>                              \
  class IMPEL_DETAIL_TUPLE<__VA_ARGS__, ::impel::null_type>                           \
      : public ::impel::detail::adl::padded_tuple<__VA_ARGS__, ::impel::null_type> {  \
    using body = ::impel::detail::adl::padded_tuple<__VA_ARGS__, ::impel::null_type>; \
                                                                                      \
   public:                                                                            \
    using body::body;                                                                 \
    using body::operator=;                                                            \
  };                                                                                  \
  template <IMPEL_DETAIL_WITHOUT_PARENTHESES parameters>                              \
  struct IMPEL_DETAIL_TUPLE_SIZE<::impel::tuple<__VA_ARGS__, ::impel::null_type>>     \
      : IMPEL_DETAIL_TUPLE_SIZE<::impel::detail::unpadded_t<__VA_ARGS__>> {};
IMPEL_DETAIL_EACH_PADDED_LENGTH(IMPEL_DETAIL_PADDED_TUPLE)

#undef IMPEL_DETAIL_PADDED_TUPLE
#undef IMPEL_DETAIL_TUPLE
#undef IMPEL_DETAIL_TUPLE_SIZE
