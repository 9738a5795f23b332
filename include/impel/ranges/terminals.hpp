/// \file
/// The calls that run a pipeline (<impel/views.hpp>). <impel/ranges/bin_terminals.hpp> has two more.
///
/// Under impel::into, `reduce` and `count` store their result, and `copy` stores the number of elements. All of them
/// can then be queued, or captured in a graph. `to` always waits.
#pragma once

#include "../copy.hpp"
#include "../detail/pipelines/copy.hpp"
#include "../detail/pipelines/reduce.hpp"
#include "../detail/pipelines/signatures.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Returns `init` and the elements, combined by `op`.
template <class Policy, class Pipeline, class T = typename Pipeline::value_type,
          class BinaryOp = plus<detail::decayed_t<T>>,
          detail::policy_pipeline_call<Policy, Pipeline, BinaryOp>* = nullptr>
detail::result_t<Policy, detail::decayed_t<T>>
reduce(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline, T init = detail::zero<T>(),
       BinaryOp op = {}) {
  if constexpr (detail::reducible<Pipeline, detail::decayed_t<T>, BinaryOp>::holds) {
    return detail::dispatch_from_host<detail::pipeline_reduce_algorithm>(policy, pipeline, init, op);
  } else {
    return detail::result_t<Policy, T>(init);
  }
}

/// Returns `init` and the elements, combined by `op`.
template <class Pipeline, class T = typename Pipeline::value_type, class BinaryOp = plus<detail::decayed_t<T>>,
          detail::pipeline_call<Pipeline, BinaryOp>* = nullptr>
detail::decayed_t<T>
reduce(const Pipeline& pipeline, T init = detail::zero<T>(), BinaryOp op = {}) {
  return ranges::reduce(detail::system_for_view_t<Pipeline>(), pipeline, init, op);
}

/// Returns the number of elements.
template <class Policy, class Pipeline, detail::policy_pipeline_call<Policy, Pipeline>* = nullptr>
detail::result_t<Policy, std::ptrdiff_t>
count(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline) {
  return ranges::reduce(policy, detail::followed_if_valid<detail::transform_view>(pipeline, detail::always_one()),
                        std::ptrdiff_t{0});
}

/// Returns the number of elements.
template <class Pipeline, detail::pipeline_call<Pipeline>* = nullptr>
std::ptrdiff_t
count(const Pipeline& pipeline) {
  return ranges::count(detail::system_for_view_t<Pipeline>(), pipeline);
}

/// Returns the number of elements for which `pred` is true.
template <class Policy, class Pipeline, class Predicate,
          detail::policy_pipeline_call<Policy, Pipeline, Predicate>* = nullptr>
detail::result_t<Policy, std::ptrdiff_t>
count_if(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline, Predicate pred) {
  return ranges::count(policy, detail::followed_if_valid<detail::filter_view>(pipeline, pred));
}

/// Returns the number of elements for which `pred` is true.
template <class Pipeline, class Predicate, detail::pipeline_call<Pipeline, Predicate>* = nullptr>
std::ptrdiff_t
count_if(const Pipeline& pipeline, Predicate pred) {
  return ranges::count_if(detail::system_for_view_t<Pipeline>(), pipeline, pred);
}

/// Returns the number of elements that equal `value`.
template <class Policy, class Pipeline, class T, detail::policy_pipeline_call<Policy, Pipeline>* = nullptr>
detail::result_t<Policy, std::ptrdiff_t>
count(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline, const T& value) {
  return ranges::count_if(policy, pipeline,
                          detail::equals_value<detail::decayed_t<const T>>{detail::decay_argument(value)});
}

/// Returns the number of elements that equal `value`.
template <class Pipeline, class T, detail::pipeline_call<Pipeline>* = nullptr>
std::ptrdiff_t
count(const Pipeline& pipeline, const T& value) {
  return ranges::count(detail::system_for_view_t<Pipeline>(), pipeline, value);
}

/// Calls `f` once for each element, in any order. If the pipeline has only filters, `f` gets the elements of the range
/// itself, and may change them.
template <class Policy, class Pipeline, class Function,
          detail::policy_pipeline_call<Policy, Pipeline, Function>* = nullptr>
void
for_each(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline, Function f) {
  using T = typename Pipeline::value_type;
  using fields = std::make_index_sequence<detail::field_count_v<T>>;
  if constexpr (!detail::valid_view<Pipeline>::holds) {
    return;
  } else if constexpr (!detail::takes_whole_or_fields<Function, typename detail::reached_element<Pipeline>::type>(
                           fields())) {
    static_assert(detail::never_v<T>,
                  "impel: the functor of ranges::for_each cannot take the pipeline's elements, which are const unless "
                  "it has only filters");
  } else if constexpr (fields::size() == 0) {
    detail::dispatch_from_host<detail::pipeline_for_each_algorithm>(policy, pipeline, f);
  } else {
    const auto spread = detail::spread_over(f, fields());
    detail::dispatch_from_host<detail::pipeline_for_each_algorithm>(policy, pipeline, spread);
  }
}

/// Calls `f` once for each element, in any order.
template <class Pipeline, class Function, detail::pipeline_call<Pipeline, Function>* = nullptr>
void
for_each(const Pipeline& pipeline, Function f) {
  ranges::for_each(detail::system_for_view_t<Pipeline>(), pipeline, f);
}

/// Returns a container of the elements of a range or a pipeline.
template <class Container, class Policy, class Input, detail::require<detail::is_viewable_v<Input>> = 0>
Container
to(const detail::execution_policy_base<Policy>& policy, Input&& input) {
  const auto view = detail::as_view(input);
  using view_type = std::remove_const_t<decltype(view)>;
  constexpr bool is_valid = detail::valid_view<view_type>::holds;
  constexpr bool converts =
      std::is_convertible_v<const typename view_type::value_type&, typename Container::value_type>;
  static_assert(converts || !is_valid, "impel: the container of ranges::to cannot hold these elements");
  if constexpr (is_valid && converts) {
    const detail::type_identity<Container> container;
    return detail::dispatch_from_host<detail::pipeline_to_algorithm>(policy, container, view);
  } else {
    return Container();
  }
}

/// Returns a container of the elements of a range or a pipeline. It runs where they are.
template <class Container, class Input, detail::require<detail::is_viewable_v<Input>> = 0,
          class = detail::host_callable_t<detail::is_host_policy_v<detail::system_of_input_t<Input>>,
                                          detail::remove_cvref_t<Input>>>
Container
to(Input&& input) {
  if constexpr (!detail::is_divisible<Input>()) {
    return Container(ranges::begin(input), ranges::end(input));
  } else if constexpr (std::is_same_v<detail::system_of_input_t<Input>, any_system_tag>) {
    return ranges::to<Container>(detail::system_for_ranges_t<Container>(), input);
  } else {
    return ranges::to<Container>(detail::system_of_input_t<Input>(), input);
  }
}

/// The same for a container's template, with a policy.
template <template <class...> class Container, class Policy, class Input,
          detail::require<detail::is_viewable_v<Input>> = 0>
auto
to(const detail::execution_policy_base<Policy>& policy, Input&& input) {
  return ranges::to<Container<typename decltype(detail::as_view(input))::value_type>>(policy, input);
}

/// The same for a container's template, as in `to<impel::device_vector>(view)`.
template <template <class...> class Container, class Input, detail::require<detail::is_viewable_v<Input>> = 0>
auto
to(Input&& input) {
  return ranges::to<Container<typename decltype(detail::as_view(input))::value_type>>(input);
}

}  // namespace ranges

namespace detail::adl {
template <class Container>
struct to_container : closure {
  template <class Input>
  Container apply(Input&& input) const {
    return ranges::to<Container>(input);
  }
};

template <template <class...> class Container>
struct to_template : closure {
  template <class Input>
  auto apply(Input&& input) const {
    return ranges::to<Container>(input);
  }
};
}  // namespace detail::adl

namespace ranges {

/// For `view | ranges::to<Container>()`.
template <class Container>
detail::to_container<Container>
to() {
  return {};
}

/// For `view | ranges::to<impel::device_vector>()`.
template <template <class...> class Container>
detail::to_template<Container>
to() {
  return {};
}

/// Writes the elements to the start of `result`, and returns their end as `out`. If they do not fit, it writes those
/// that do and throws std::invalid_argument. `result` may overlap the pipeline's ranges.
template <class Policy, class Pipeline, class Output, detail::policy_pipeline_call<Policy, Pipeline>* = nullptr,
          detail::require<detail::is_operand_v<Output>> = 0>
detail::result_t<Policy, in_out_result<dangling, borrowed_output_t<Output>>>
copy(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline, Output&& result) {
  using returned = in_out_result<dangling, borrowed_output_t<Output>>;
  const auto first = detail::start_of(result);
  const detail::index capacity = detail::capacity_of(result);
  using iterator = std::remove_const_t<decltype(first)>;
  if constexpr (!detail::storable<Pipeline, iterator>::holds) {
    return detail::result_t<Policy, returned>();
  } else if constexpr (detail::result_storing<Policy>::value) {
    detail::dispatch_from_host<detail::pipeline_copy_algorithm>(policy, pipeline, first, capacity);
  } else if constexpr (detail::is_random_access_v<iterator> && !detail::is_mixed_v<Policy>) {
    const auto count = detail::dispatch_from_host<detail::pipeline_copy_algorithm>(policy, pipeline, first, capacity);
    return returned{{}, first + static_cast<iterator_difference_t<iterator>>(count)};
  } else {
    using buffer = std::vector<detail::buffered_t<iterator, Pipeline>>;
    buffer elements;
    if constexpr (detail::is_mixed_v<Policy>) {
      elements = ranges::to<buffer>(pipeline);
    } else {
      elements = ranges::to<buffer>(policy, pipeline);
    }
    const auto checked = detail::with_at_least(ranges::ssize(elements), result, "ranges::copy", "result");
    return returned{{}, impel::copy(elements.begin(), elements.end(), checked)};
  }
}

/// Writes the elements to the start of `result`, which may be on the other side.
template <class Pipeline, class Output, detail::pipeline_call<Pipeline>* = nullptr,
          detail::require<detail::is_operand_v<Output>> = 0>
in_out_result<dangling, borrowed_output_t<Output>>
copy(const Pipeline& pipeline, Output&& result) {
  return ranges::copy(detail::system_for_view_t<Pipeline, Output>(), pipeline, std::forward<Output>(result));
}

}  // namespace ranges
IMPEL_NAMESPACE_END
