// Decides which stages of a pipeline pass on addresses (addresses.hpp). The need starts at a functor or a conversion
// whose result may point into its argument, and goes back through the stages that leave the elements where they are.
#pragma once

#include "random_access_views.hpp"
#include "streaming_views.hpp"

IMPEL_NAMESPACE_BEGIN

template <class F, class Iterator>
class transform_output_iterator;

namespace detail {

/// What a stage or a terminal asks of its input. Computed elements come by value in any case.
enum class passing { by_value, by_address };

template <class Stage, class T, class Base, class... Arguments>
inline constexpr bool may_be_stored_v<ranges::pipeline<Stage, T, Base, Arguments...>> =
    may_be_stored_v<Base> && !is_one_of_v<Stage, inclusive_scan_view, exclusive_scan_view>;
template <class T, class Base, class Source>
inline constexpr bool may_be_stored_v<ranges::pipeline<gather_view, T, Base, Source>> = may_be_stored_v<Source>;
template <class T, class Base, class F>
inline constexpr bool may_be_stored_v<ranges::pipeline<transform_view, T, Base, F>> =
    returned<F, typename Base::value_type>::is_reference;
template <class T, class Base, class Count, class F>
inline constexpr bool may_be_stored_v<ranges::pipeline<expand_view, T, Base, Count, F>> =
    returned<F, typename Base::value_type, const index&>::is_reference;

/// How a view passes its elements to something that may keep their addresses, or that may not.
template <class View>
constexpr passing passing_of(bool may_keep) {
  return may_keep && may_be_stored_v<View> ? passing::by_address : passing::by_value;
}

/// How a view passes its elements to a conversion to T.
template <class View, class T>
constexpr passing passing_to_conversion() {
  return detail::passing_of<View>(may_keep_source_v<T, typename View::value_type>);
}

/// Whether an output may point into a T that it is given. The functor of a transform_output_iterator may even if it
/// returns a T.
template <class Output, class T>
inline constexpr bool output_may_keep_v = may_keep_source_v<iterator_value_t<Output>, T>;
template <class F, class Output, class T>
inline constexpr bool output_may_keep_v<transform_output_iterator<F, Output>, T> =
    may_point_v<iterator_value_t<Output>> && !takes_copies_v<F, T>;

/// What the last stage of a view asks of its input, if `How` is asked of the view.
template <passing How, class Stage, class T, class Base, class... Arguments>
constexpr passing input_passing() {
  using input = typename Base::value_type;
  using last_argument = std::tuple_element_t<sizeof...(Arguments), std::tuple<Base, Arguments...>>;
  constexpr bool is_asked = How == passing::by_address;
  if constexpr (is_one_of_v<Stage, transform_view, expand_view>) {
    constexpr bool may_keep = (is_asked || may_point_v<T>) && !takes_copies_v<last_argument, input>;
    return detail::passing_of<Base>(may_keep || !std::is_copy_constructible_v<input>);
  } else if constexpr (is_one_of_v<Stage, inclusive_scan_view, exclusive_scan_view>) {
    return detail::passing_to_conversion<Base, T>();
  } else if constexpr (std::is_same_v<Stage, tee_view>) {
    return detail::passing_of<Base>(is_asked || output_may_keep_v<typename last_argument::iterator, input>);
  } else {
    return detail::passing_of<Base>(is_asked && !std::is_same_v<Stage, gather_view>);
  }
}

/// The type in which the last stage of a view gives its elements, if it gets them as Held.
template <passing How, class View, class Held>
struct held_output : type_identity<typename View::value_type> {};
template <class Stage, class T, class Base, class... Arguments, class Held>
struct held_output<passing::by_address, ranges::pipeline<Stage, T, Base, Arguments...>, Held> : type_identity<Held> {};
template <class T, class Base, class Held>
struct held_output<passing::by_address, ranges::pipeline<enumerate_view, T, Base>, Held>
    : type_identity<tuple<std::ptrdiff_t, Held>> {};
template <class T, class Base, class Op, class Equal, class Held>
struct held_output<passing::by_address, ranges::pipeline<reduce_by_key_view, T, Base, Op, Equal>, Held>
    : type_identity<
          tuple<typename held_field<0, std::conditional_t<has_address_v<Held>, Held, T>>::type, field_t<1, T>>> {};
template <class T, class Base, class Source, class Held>
struct held_output<passing::by_address, ranges::pipeline<gather_view, T, Base, Source>, Held>
    : type_identity<address<T>>, known_lifetime<has_doubtful_part_v<typename Source::iterator>> {};

template <class T, class Returned, class Held>
struct held_result : type_identity<result_or_address_t<T, Returned, Held>>,
                     known_lifetime<Returned::template is_doubtful<Held>> {};
template <class T, class Base, class F, class Held>
struct held_output<passing::by_address, ranges::pipeline<transform_view, T, Base, F>, Held>
    : held_result<T, returned<F, typename Base::value_type>, Held> {};
template <class T, class Base, class Count, class F, class Held>
struct held_output<passing::by_address, ranges::pipeline<expand_view, T, Base, Count, F>, Held>
    : held_result<T, returned<F, typename Base::value_type, const index&>, Held> {};

}  // namespace detail
IMPEL_NAMESPACE_END
