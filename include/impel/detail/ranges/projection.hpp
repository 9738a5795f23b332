// Applies a range algorithm's projection, by composing it with the functor or with the iterator. With the identity
// both stay as they are, so the call is the same as the iterator form's.
#pragma once

#include "../../iterator/transform_iterator.hpp"
#include "../../order_by.hpp"
#include "../views/may_point.hpp"
#include "fields.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Projection>
inline constexpr bool is_identity_v = std::is_same_v<Projection, identity<>>;

// ---- Pointers to data members.

/// Valid for a smart pointer to a Class.
template <class Pointer, class Class>
using points_to_t = std::enable_if_t<std::is_class_v<Pointer> && !std::is_convertible_v<const Pointer&, const Class&>,
                                     decltype(static_cast<const Class&>(*std::declval<const Pointer&>()))>;

/// Gives the member itself, which for_each may change.
template <class Member, class Class>
struct member_of {
  type_identity_t<Member Class::*> member;

  IMPEL_INLINE Member& operator()(Class& object) const { return object.*member; }
  IMPEL_INLINE const Member& operator()(const Class& object) const { return object.*member; }
  IMPEL_INLINE Member& operator()(Class* object) const { return object->*member; }
  IMPEL_INLINE const Member& operator()(const Class* object) const { return object->*member; }
  /// The result is const, because a mutable reference would be trusted to outlive a temporary pointer.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Pointer, class = points_to_t<Pointer, Class>>
  IMPEL_INLINE const Member& operator()(const Pointer& object) const {
    return (*object).*member;
  }
};

/// Gives a copy of a member that is a number.
template <class Member, class Class>
struct number_in {
  using number = std::remove_cv_t<Member>;
  type_identity_t<Member Class::*> member;

  IMPEL_INLINE number operator()(const Class* object) const { return object->*member; }
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Pointer, class = points_to_t<Pointer, Class>>
  IMPEL_INLINE number operator()(const Pointer& object) const {
    return (*object).*member;
  }
  IMPEL_INLINE number operator()(const Class& object) const {
    constexpr std::size_t count = sizeof(Class) / sizeof(number);
    if constexpr (IMPEL_DETAIL_DEVICE_PASS && std::is_trivially_copyable_v<Class> && !std::is_same_v<number, bool> &&
                  alignof(Class) >= sizeof(number) && sizeof(Class) <= widest_sorted_key && count <= 8) {
      // An object in registers has no address, so an offset that is known only at run time would put it in local
      // memory. Conditional moves choose the member instead.
      struct numbers {
        number at[count];
      };
      const auto all = detail::bit_cast<numbers>(object);
      const auto offset = static_cast<unsigned>(detail::bit_cast<std::size_t>(member));
      number chosen = all.at[0];
      IMPEL_UNROLL
      for (std::size_t k = 1; k < count; ++k) chosen = offset == k * sizeof(number) ? all.at[k] : chosen;
      return chosen;
    } else {
      return object.*member;
    }
  }
};

/// The functor that a projection stands for.
template <class Projection>
Projection as_functor(const Projection& proj) {
  return proj;
}
template <class Member, class Class>
auto as_functor([[maybe_unused]] Member Class::* member) {
  static_assert(!std::is_function_v<Member>,
                "impel: a projection cannot be a pointer to a member function, which no GPU could call. Use a lambda");
  if constexpr (std::is_function_v<Member>) {
    return identity<>();  // the message above then comes first
  } else {
    return member_of<Member, Class>{member};
  }
}

/// The functor for a projection whose result is only read. It gives numbers by value.
template <class Projection>
auto as_reader(const Projection& proj) {
  return detail::as_functor(proj);
}
template <class Member, class Class, require<std::is_arithmetic_v<Member>> = 0>
number_in<Member, Class> as_reader(Member Class::* member) {
  return {member};
}
template <class Projection>
using reader_t = decltype(detail::as_reader(std::declval<const Projection&>()));

/// Like as_reader, but it gives a number by reference if a Target may hold its address.
template <class Target, class Projection>
auto as_source_of(const Projection& proj) {
  if constexpr (may_point_v<Target>) {
    return detail::as_functor(proj);
  } else {
    return detail::as_reader(proj);
  }
}

// ---- Functors.

/// Calls f(proj(argument)...).
template <class Result, class F, class Projection>
struct on_projected {
  mutable F f;
  mutable Projection proj;

  template <class... Args>
  IMPEL_INLINE Result operator()(Args&&... args) const {
    return static_cast<Result>(f(proj(args)...));
  }
};

template <class Result, class F, class Projection, class... Args>
struct device_check::inner_calls<on_projected<Result, F, Projection>, Args...>
    : all<functor<Projection, Args&>..., functor<F, call_t<Projection, Args&>...>> {};

template <class Result, class F, class Projection>
inline constexpr bool holds_device_lambda_v<on_projected<Result, F, Projection>> =
    is_device_lambda_v<F> || is_device_lambda_v<Projection>;

/// A comparison of numbers that a projection gives is a radix sort, like order_by.
template <class Compare, class Projection, class T>
struct radix_order<on_projected<bool, Compare, Projection>, T> {
  using key = owning_t<result_or_t<void, Projection, T&>>;
  using operand = typename standard_functor<Compare>::operand;
  static constexpr bool exists = is_standard_order_v<Compare> && packing<key>::is_radix &&
                                 (std::is_void_v<operand> || std::is_same_v<operand, key>);

  template <class Backend>
  static auto lower(const Backend& /*backend*/, const on_projected<bool, Compare, Projection>& before) {
    constexpr direction way =
        std::is_same_v<known_t<Compare>, known::less> ? direction::ascending : direction::descending;
    return projected_order<key, function_for<Backend, key, Projection>, way>{{before.proj}};
  }
};

/// A functor of N elements, applied to their projections. A functor of one may be a pointer to a member too.
template <class Result, int N, class F, class Projection>
auto projected_call([[maybe_unused]] const F& f, [[maybe_unused]] const Projection& proj) {
  if constexpr (N == 2 && std::is_member_pointer_v<F>) {
    static_assert(never_v<F>, "impel: this call has a projection where the comparator belongs. Pass {} before it");
    return on_projected<Result, less<>, reader_t<F>>{{}, detail::as_reader(f)};  // so that no second error follows
  } else if constexpr (is_identity_v<Projection> || !callable<F, N>::holds || !callable<Projection, 1>::holds) {
    return detail::as_reader(f);
  } else {
    return on_projected<Result, reader_t<F>, reader_t<Projection>>{detail::as_reader(f), detail::as_reader(proj)};
  }
}

/// A predicate or a comparator of N elements, applied to their projections.
template <int N, class Predicate, class Projection>
auto projected_test(const Predicate& pred, const Projection& proj) {
  return detail::projected_call<bool, N>(pred, proj);
}

/// The predicate of one range's elements. Without a projection, it may take a tuple as one argument for each field.
template <class Range, class Predicate, class Projection>
auto projected_predicate(const Predicate& pred, [[maybe_unused]] const Projection& proj) {
  if constexpr (is_identity_v<Projection>) {
    return detail::for_elements_of<Range>(detail::as_reader(pred));
  } else {
    return detail::projected_test<1>(pred, proj);
  }
}

/// The comparator of one range's elements. Without a projection, the default is that of the iterator forms.
template <class Range, class Compare, class Projection>
auto projected_ordering([[maybe_unused]] const Compare& comp, [[maybe_unused]] const Projection& proj) {
  if constexpr (is_identity_v<Projection> && std::is_same_v<Compare, less<>>) {
    static_cast<void>(less_than_comparable<ranges::iterator_t<Range>>::holds);
    return less<ranges::range_value_t<Range>>();
  } else {
    return detail::projected_test<2>(comp, proj);
  }
}

/// The predicate that an element's projection equals a value.
template <class T, class Projection>
auto projection_equals(const T& value, const Projection& proj) {
  return detail::projected_test<1>(equals_value<decayed_t<const T>>{detail::decay_argument(value)}, proj);
}

/// The function of a for_each, applied to an element's projection.
template <class Range, class Function, class Projection>
auto projected_function(const Function& f, [[maybe_unused]] const Projection& proj) {
  if constexpr (is_identity_v<Projection>) {
    return detail::for_elements_of<Range>(f);
  } else if constexpr (!callable<Function, 1>::holds || !callable<Projection, 1>::holds) {
    return f;
  } else {
    return on_projected<void, Function, decltype(detail::as_functor(proj))>{f, detail::as_functor(proj)};
  }
}

// ---- Iterators.

/// An iterator over the projections of another's elements.
template <class Iterator, class Projection>
auto projecting(const Iterator& iterator, [[maybe_unused]] const Projection& proj) {
  if constexpr (is_identity_v<Projection> || !callable<Projection, 1>::holds) {
    return iterator;
  } else {
    return impel::make_transform_iterator(iterator, detail::as_reader(proj));
  }
}

/// The type of those projections. It is the default type of a reduction's total.
template <class Range, class Projection>
using projected_value_t = iterator_value_t<decltype(detail::projecting(std::declval<ranges::iterator_t<Range>>(),
                                                                       std::declval<const Projection&>()))>;

/// The range of the projections of a range's elements.
template <class Range, class Projection>
auto projections_of(Range& range, const Projection& proj) {
  return ranges::subrange(detail::projecting(ranges::begin(range), proj), detail::projecting(ranges::end(range), proj));
}

/// The range of projections for an algorithm that keeps them in memory, and so must know their type on the host.
template <class Range, class Projection>
auto keys_of(Range& range, const Projection& proj) {
  static_assert(has_visible_result_v<Projection>,
                "impel: host code cannot see what this projection returns. Give the __device__ lambda a trailing "
                "return type, or mark it __host__ __device__");
  return detail::projections_of(range, proj);
}

/// Converts a position in projections_of(range, proj) to one in the range.
template <class Projection, class Iterator>
auto unprojected(const Iterator& position) {
  if constexpr (is_identity_v<Projection>) {
    return position;
  } else {
    return position.base();
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
