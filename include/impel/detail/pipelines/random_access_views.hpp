// The views that keep random access. Of a range, each makes a subrange of one of the library's iterators. Of a
// pipeline, it makes a longer pipeline, which lower_stages.hpp lowers.
#pragma once

#include <stdexcept>
#include <string>

#include "../../iterator/counting_iterator.hpp"
#include "../../iterator/permutation_iterator.hpp"
#include "../../iterator/reverse_iterator.hpp"
#include "../../iterator/transform_iterator.hpp"
#include "../../iterator/zip_iterator.hpp"
#include "../algorithms/common/stored_count.hpp"
#include "../dispatch/requirements.hpp"
#include "adaptor.hpp"
#include "adjacent_iterator.hpp"
#include "member_iterator.hpp"
#include "referring_iterator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Returns the count that a view was given, or throws if it is below `least`.
template <class Count>
index count_argument(Count count, index least, const char* view) {
  if constexpr (std::is_unsigned_v<Count> && sizeof(Count) >= sizeof(index)) {
    if (count > static_cast<Count>(INT64_MAX)) return INT64_MAX;
  }
  if (static_cast<index>(count) >= least) return static_cast<index>(count);
  throw std::invalid_argument(std::string("impel::views::") + view + ": the count is " +
                              std::to_string(static_cast<index>(count)) + ", and must be at least " +
                              std::to_string(least));
}

/// Whether transform_iterator can pass F an element of a range, which F may then change.
template <class F, class Input>
constexpr bool takes_element() {
  if constexpr (ranges::is_pipeline_v<Input> || functional::is_actor_v<F>) {
    return false;
  } else {
    return is_detected_v<call_t, F, referent_t<ranges::iterator_t<Input>>&>;
  }
}

/// The iterator whose elements, of type T, are F's results. F takes whole elements.
template <class T, class F, class Iterator>
auto transforming(const Iterator& first, const F& f) {
  using element = iterator_value_t<Iterator>;
  using result = returned<F, element>;
  using held = typename held_in<Iterator>::type;
  if constexpr (!result::is_reference) {
    constexpr bool may_keep =
        may_point_v<T> && !takes_copies_v<F, element> && may_be_stored_v<ranges::subrange<Iterator>>;
    static_cast<void>(known_lifetime<(may_keep && has_doubtful_part_v<Iterator>)>{});
    if constexpr (may_keep && !std::is_reference_v<iterator_reference_t<Iterator>>) {
      return referring_iterator<T, F, Iterator>(first, f);
    } else {
      return impel::make_transform_iterator(first, f);
    }
  } else if constexpr (!std::is_const_v<std::remove_reference_t<typename result::type>> ||
                       (result::template is_doubtful<held> && std::is_reference_v<call_t<F, const element&>>)) {
    return impel::make_transform_iterator(first, f);
  } else {
    return referring_iterator<T, F, Iterator>(first, f);
  }
}

/// A member of a mutable element is writable.
template <class T, template <class, class> class Select, class Member, class Class, class Iterator,
          require<is_one_of_v<Select<Member, Class>, member_of<T, Class>, number_in<T, Class>> &&
                  std::is_convertible_v<referent_t<Iterator>, Class&> && std::is_reference_v<referent_t<Iterator>> &&
                  std::is_base_of_v<Class, iterator_value_t<Iterator>>> = 0>
member_iterator<T, Class, Iterator> transforming(const Iterator& first, const Select<Member, Class>& f) {
  return {first, f.member};
}

namespace adl {

struct transform_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(1, 1, "transform(f)")

  template <class Input, class F>
  static auto make([[maybe_unused]] const Input& input, [[maybe_unused]] const F& f) {
    using T = typename Input::value_type;
    using call = stage_call<F, T>;
    if constexpr (!has_visible_result_v<F>) {
      static_assert(never_v<F>,
                    "impel: views::transform must know what its __device__ lambda returns. Give the lambda a trailing "
                    "return type, or mark it __host__ __device__");
      return invalid_view{};
    } else if constexpr (std::is_void_v<typename call::result>) {
      if constexpr (!call::is_valid && detail::takes_element<F, Input>()) {
        return ranges::subrange(impel::make_transform_iterator(input.begin(), f), input.size());
      } else {
        static_assert(call::is_valid, "impel: the functor of views::transform cannot take the elements that reach it");
        static_assert(!call::is_valid, "impel: the functor of views::transform returns nothing");
        return invalid_view{};
      }
    } else if constexpr (returns_argument_v<F> && !functional::is_actor_v<F> &&
                         std::is_same_v<typename call::result, T>) {
      return input;  // F is the identity, so the elements stay where they are.
    } else if constexpr (ranges::is_pipeline_v<Input>) {
      using result = typename call::result;
      return detail::followed_by<transform_view, result>(input, detail::on_whole<result, T>(f));
    } else {
      const auto whole = detail::on_whole<typename call::result, T>(f);
      return ranges::subrange(detail::transforming<typename call::result>(input.begin(), whole), input.size());
    }
  }
};

struct gather_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(1, 1, "gather(source)")
  static constexpr bool takes_range = true;

  template <class Input, class Source>
  static auto make([[maybe_unused]] const Input& positions, [[maybe_unused]] const Source& source) {
    constexpr bool has_positions = std::is_integral_v<typename Input::value_type>;
    static_assert(has_positions, "impel: views::gather needs integers. Write `positions | views::gather(source)`");
    static_assert(!ranges::is_pipeline_v<Source>,
                  "impel: the source of views::gather needs random access. Store it first, with ranges::to");
    if constexpr (!has_positions || ranges::is_pipeline_v<Source>) {
      return invalid_view{};
    } else if constexpr (ranges::is_pipeline_v<Input>) {
      return detail::followed_by<gather_view, typename Source::value_type>(positions, source);
    } else {
      return ranges::subrange(impel::make_permutation_iterator(source.begin(), positions.begin()), positions.size());
    }
  }
};

struct enumerate_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(0, 0, "enumerate")

  template <class Input>
  static auto make(const Input& input) {
    if constexpr (ranges::is_pipeline_v<Input>) {
      return detail::followed_by<enumerate_view, tuple<std::ptrdiff_t, typename Input::value_type>>(input);
    } else {
      return ranges::subrange(impel::make_zip_iterator(counting_iterator<std::ptrdiff_t>(0), input.begin()),
                              input.size());
    }
  }
};

struct take_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(1, 1, "take(count)")

  template <class Input, class Count>
  static auto make([[maybe_unused]] const Input& input, [[maybe_unused]] const Count& count) {
    if constexpr (!std::is_integral_v<Count>) {
      static_assert(never_v<Count>, "impel: views::take needs an integer, or a stored_count");
      return invalid_view{};
    } else if constexpr (ranges::is_pipeline_v<Input>) {
      return detail::followed_by<take_view, typename Input::value_type>(input,
                                                                        detail::count_argument(count, 0, "take"));
    } else {
      return Input(input.begin(), detail::min<index>(detail::count_argument(count, 0, "take"), ranges::ssize(input)));
    }
  }

  /// A range is gathered from after its positions have been tested, so that no element past the count is read.
  template <class Input, class Iterator>
  static auto make(const Input& input, const stored_count_t<Iterator>& length) {
    const ranges::subrange<Iterator> count(length.count, 1);
    if constexpr (ranges::is_pipeline_v<Input>) {
      return detail::followed_by<take_view, typename Input::value_type>(input, index{length.bound}, count);
    } else {
      const index bound = detail::min<index>(length.bound, ranges::ssize(input));
      const ranges::subrange positions(counting_iterator<index>(0), bound);
      return gather_view::make(detail::followed_by<take_view, index>(positions, bound, count), input);
    }
  }
};

struct drop_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(1, 1, "drop(count)")

  template <class Input, class Count>
  static auto make([[maybe_unused]] const Input& input, [[maybe_unused]] const Count& count) {
    if constexpr (!std::is_integral_v<Count>) {
      static_assert(never_v<Count>, "impel: views::drop needs an integer");
      return invalid_view{};
    } else if constexpr (ranges::is_pipeline_v<Input>) {
      return detail::followed_by<drop_view, typename Input::value_type>(input,
                                                                        detail::count_argument(count, 0, "drop"));
    } else {
      const index dropped = detail::min<index>(detail::count_argument(count, 0, "drop"), ranges::ssize(input));
      return Input(Input(input.begin(), dropped).end(), input.end());
    }
  }
};

struct stride_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(1, 1, "stride(step)")

  /// The end of a strided_iterator's range could lie past the end of the array, so this one strides over positions.
  template <class Input, class Count>
  static auto make([[maybe_unused]] const Input& input, [[maybe_unused]] const Count& count) {
    if constexpr (!std::is_integral_v<Count>) {
      static_assert(never_v<Count>, "impel: views::stride needs an integer");
      return invalid_view{};
    } else if constexpr (ranges::is_pipeline_v<Input>) {
      return detail::followed_by<stride_view, typename Input::value_type>(input,
                                                                          detail::count_argument(count, 1, "stride"));
    } else {
      const index n = ranges::ssize(input);
      const index step = detail::min(detail::count_argument(count, 1, "stride"), detail::max<index>(n, 1));
      return ranges::subrange(
          impel::make_permutation_iterator(input.begin(), impel::make_counting_iterator(index{0}, step)),
          detail::divide_up(n, step));
    }
  }
};

struct reverse_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(0, 0, "reverse")

  template <class Input>
  static auto make([[maybe_unused]] const Input& input) {
    if constexpr (ranges::is_pipeline_v<Input>) {
      static_assert(never_v<Input>,
                    "impel: views::reverse needs random access. Store its input first, with ranges::to");
      return invalid_view{};
    } else {
      return ranges::subrange(impel::make_reverse_iterator(input.end()), impel::make_reverse_iterator(input.begin()));
    }
  }
};

template <std::size_t N>
struct adjacent_view {
  IMPEL_DETAIL_VIEW_ARGUMENTS(0, 0, "adjacent<N>")

  template <class Input>
  static auto make([[maybe_unused]] const Input& input) {
    using positions = std::make_index_sequence<N>;
    if constexpr (N == 0) {
      static_assert(never_v<Input>, "impel: views::adjacent needs a window of at least one element");
      return invalid_view{};
    } else if constexpr (ranges::is_pipeline_v<Input>) {
      return detail::followed_by<adjacent_view, window_value_t<typename Input::value_type, positions>>(input);
    } else {
      return ranges::subrange(adjacent_iterator<typename Input::iterator, positions>(input.begin()),
                              detail::max<index>(ranges::ssize(input) - index{N - 1}, 0));
    }
  }
};

}  // namespace adl

template <class... Views>
auto zip_views([[maybe_unused]] const Views&... views) {
  if constexpr (is_any_invalid_v<Views...>) {
    return invalid_view{};
  } else if constexpr ((ranges::is_pipeline_v<Views> || ...)) {
    static_assert(never_v<Views...>,
                  "impel: views::zip needs random access. Zip before the filter or the scan, or store its result with "
                  "ranges::to");
    return invalid_view{};
  } else {
    using iterators = tuple<typename Views::iterator...>;
    index shortest = INT64_MAX;
    ((shortest = detail::min<index>(shortest, ranges::ssize(views))), ...);
    return ranges::subrange(zip_iterator<iterators>(iterators(views.begin()...)), shortest);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
