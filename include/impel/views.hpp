/// \file
/// Views: ranges that are computed from others when an algorithm reads them.
///
/// `range | view(arguments...)` means `view(range, arguments...)`, and `view | view` joins two views for later use. A
/// view refers to its range, so a view of a temporary container does not compile. A functor may take an element that is
/// a tuple as one argument, or as one argument for each field.
///
/// The views up to `gather` keep random access, and give a range that any algorithm accepts. The others give a
/// pipeline, which the calls of <impel/ranges/terminals.hpp> run in one pass. Any view but `zip` and `reverse` can
/// follow a pipeline.
///
/// ```cpp
/// namespace views = impel::views;
/// using namespace impel::placeholders;
/// impel::device_vector<int> x = {1, 2, 3}, y = {10, -1, 100};
/// const auto products = views::zip(x, y) | views::filter(_2 > 0) | views::transform(_1 * _2);
/// std::cout << impel::ranges::reduce(products);  // Prints: 310
/// ```
#pragma once

#include "detail/pipelines/random_access_views.hpp"
#include "detail/pipelines/streaming_views.hpp"
#include "ranges/terminals.hpp"

IMPEL_NAMESPACE_BEGIN
namespace views {

/// The integers from `first` up to, but not including, `last`. If only one of those is signed, they are std::int64_t.
template <class First, class Last,
          class T = std::conditional_t<std::is_signed_v<First> == std::is_signed_v<Last>,
                                       std::common_type_t<First, Last>, std::int64_t>>
ranges::subrange<counting_iterator<T>>
iota(First first, Last last) {
  static_assert(std::is_integral_v<First> && std::is_integral_v<Last>, "impel: views::iota needs two integers");
  const auto low = static_cast<T>(first);
  return {counting_iterator<T>(low), counting_iterator<T>(detail::max(low, static_cast<T>(last)))};
}

/// Tuples of the elements of several ranges. It is as long as the shortest of them.
template <class First, class... Rest>
auto
zip(First&& first, Rest&&... rest) {
  return detail::zip_views(detail::as_view(static_cast<First&&>(first)), detail::as_view(static_cast<Rest&&>(rest))...);
}

/// `transform(f)`: f(x) for each element x.
inline constexpr detail::view_adaptor<detail::transform_view> transform{};

/// `enumerate`: tuples of each element's number, as a std::ptrdiff_t, and the element.
inline constexpr detail::view_adaptor<detail::enumerate_view> enumerate{};

/// `take(count)`: the first `count` elements, or all if there are fewer. With an impel::stored_count, which is read
/// when the view runs, it gives a pipeline.
inline constexpr detail::view_adaptor<detail::take_view> take{};

/// `drop(count)`: all but the first `count` elements.
inline constexpr detail::view_adaptor<detail::drop_view> drop{};

/// `reverse`: the elements from the last to the first.
inline constexpr detail::view_adaptor<detail::reverse_view> reverse{};

/// `stride(step)`: the elements 0, step, 2 * step and so on.
inline constexpr detail::view_adaptor<detail::stride_view> stride{};

/// `adjacent<N>`: a tuple for each window of N consecutive elements.
template <std::size_t N>
inline constexpr detail::view_adaptor<detail::adjacent_view<N>> adjacent{};

/// `gather(source)`: source[i] for each element i. Unlike ranges::gather, it does not check the positions.
inline constexpr detail::view_adaptor<detail::gather_view> gather{};

/// `filter(pred)`: the elements for which `pred` holds.
inline constexpr detail::view_adaptor<detail::filter_view> filter{};

/// `inclusive_scan([[init,] op])`: each element, combined with all earlier ones.
inline constexpr detail::view_adaptor<detail::inclusive_scan_view> inclusive_scan{};

/// `exclusive_scan([init[, op]])`: for each element, `init` combined with all earlier ones.
inline constexpr detail::view_adaptor<detail::exclusive_scan_view> exclusive_scan{};

/// `unique([equal])`: the elements that do not equal the one before them.
inline constexpr detail::view_adaptor<detail::unique_view> unique{};

/// `reduce_by_key([op[, equal]])`: of tuples of a key and a value, one tuple for each run of equal keys. It has the
/// run's first key and the total of its values.
inline constexpr detail::view_adaptor<detail::reduce_by_key_view> reduce_by_key{};

/// `expand(count, f)`: f(x, 0), ..., f(x, count(x) - 1) for each element x. The outputs are divided evenly among the
/// threads, whatever the counts are.
inline constexpr detail::view_adaptor<detail::expand_view> expand{};

/// `tee(output)`: the same elements, which it also writes to the range `output`.
inline constexpr detail::view_adaptor<detail::tee_view> tee{};

}  // namespace views
IMPEL_NAMESPACE_END
