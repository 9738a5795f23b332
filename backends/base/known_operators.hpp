// Operators whose algebra the backends may rely on. The frontend substitutes them for the standard functors on built-in
// types only, because users specialise those functors for types of their own.
#pragma once

#include <limits>
#include <type_traits>

#include "integers.hpp"
#include "views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::known {

/// The type in which sums of T are computed. Integers use unsigned arithmetic, because a reassociated sum may overflow
/// where the sequential sum would not.
template <class T>
using wrapping_t = std::conditional_t<std::is_integral_v<T> && sizeof(T) <= 8,
                                      std::common_type_t<unsigned_of<sizeof(T)>, unsigned>, T>;

/// The base of the commutative operators. Each of them has an `identity`, which is valid for integers.
struct commutative {};

struct plus : commutative {
  template <class T>
  static constexpr T identity = T{0};

  template <class T>
  IMPEL_INLINE T operator()(T a, T b) const {
    const wrapping_t<T> sum = static_cast<wrapping_t<T>>(a) + static_cast<wrapping_t<T>>(b);
    return static_cast<T>(sum);
  }
};

struct minimum : commutative {
  template <class T>
  static constexpr T identity = std::numeric_limits<T>::max();

  template <class T>
  IMPEL_INLINE T operator()(T a, T b) const {
    return a < b ? a : b;
  }
};

struct maximum : commutative {
  template <class T>
  static constexpr T identity = std::numeric_limits<T>::min();

  template <class T>
  IMPEL_INLINE T operator()(T a, T b) const {
    return a < b ? b : a;
  }
};

/// Whether every order and grouping gives the same bits, so that a backend need not follow tree_order.hpp.
template <class Op, class T>
inline constexpr bool is_order_free_v = std::is_base_of_v<commutative, Op> && std::is_integral_v<T>;

/// Under this operator an element's exclusive prefix is its predecessor, so a scan can take differences in place.
struct keep_right {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  IMPEL_INLINE T operator()(const T& /*left*/, const T& right) const {
    return right;
  }
};

struct less {
  template <class T>
  IMPEL_INLINE bool operator()(T a, T b) const {
    return a < b;
  }
};

struct greater {
  template <class T>
  IMPEL_INLINE bool operator()(T a, T b) const {
    return b < a;
  }
};

// ---- min_element and max_element reduce (value, position) pairs with arg_min. `locate` makes the pairs.

template <class T>
struct located {
  using element = T;

  T value;
  index position;
};

template <class T>
struct locate {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE located<T> operator()(index position, const T& value) const { return {value, position}; }
};

template <class Compare>
struct arg_min {
  Compare before;

  template <class T>
  IMPEL_INLINE located<T> operator()(located<T> left, located<T> right) const {
    return before(right.value, left.value) ? right : left;
  }
};

// ---- minmax_element does the same with two pairs at once.

template <class T>
struct extremes {
  using element = T;

  located<T> least;
  located<T> greatest;
};

template <class T>
struct locate_twice {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE extremes<T> operator()(index position, const T& value) const {
    return {{value, position}, {value, position}};
  }
};

template <class Compare>
struct arg_min_max {
  Compare before;

  template <class T>
  IMPEL_INLINE extremes<T> operator()(extremes<T> left, extremes<T> right) const {
    return {before(right.least.value, left.least.value) ? right.least : left.least,
            before(left.greatest.value, right.greatest.value) ? right.greatest : left.greatest};
  }
};

template <class T, class Compare>
inline constexpr bool is_natural_float_order_v =
    std::is_floating_point_v<T> && (std::is_same_v<Compare, less> || std::is_same_v<Compare, greater>);

/// Whether a running minimum may replace the reduction tree. Floats in their natural order are left to the tree, so
/// that all backends pass over the same NaNs.
template <class T, class Source, class Op>
inline constexpr bool is_running_extremum_v = false;
template <class T, class Values, class Compare>
inline constexpr bool is_running_extremum_v<located<T>, mapped<locate<T>, indices, Values>, arg_min<Compare>> =
    is_bytewise_v<T> && !is_natural_float_order_v<T, Compare>;
template <class T, class Values, class Compare>
inline constexpr bool
    is_running_extremum_v<extremes<T>, mapped<locate_twice<T>, indices, Values>, arg_min_max<Compare>> =
        is_bytewise_v<T> && !is_natural_float_order_v<T, Compare>;

}  // namespace detail::known
IMPEL_NAMESPACE_END
