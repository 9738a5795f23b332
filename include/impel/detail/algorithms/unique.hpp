// Implements <impel/unique.hpp>. Each algorithm is a `select` of the elements that differ from their predecessor,
// except that unique_count only counts them. The by-key forms select from the zipped keys and values.
#pragma once

#include "../../iterator/zip_iterator.hpp"
#include "../primitives/select.hpp"
#include "../primitives/views.hpp"
#include "common/filters.hpp"
#include "count.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Returns a source whose element i is true if key i starts a run of equal keys.
template <class Backend, class Keys, class Equal>
IMPEL_HOST_DEVICE auto run_heads(const Backend& backend, const Keys& keys, const Equal& equal) {
  return segment_heads<decltype(detail::lower(backend, keys)), function_for<Backend, bool, Equal>>{
      detail::lower(backend, keys), {equal}};
}

template <aliasing Aliasing, class Backend, class Keys, class Values, class KeyOutput, class ValueOutput, class Equal>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> first_of_each_key(const Backend& backend, Keys keys_first,
                                                                 Keys keys_last, Values values_first,
                                                                 KeyOutput keys_result, ValueOutput values_result,
                                                                 const Equal& equal) {
  const index runs = primitives::select<Aliasing>(
      backend, keys_last - keys_first, detail::lower(backend, impel::make_zip_iterator(keys_first, values_first)),
      detail::if_position(detail::run_heads(backend, keys_first, equal)),
      detail::lower(backend, impel::make_zip_iterator(keys_result, values_result)), discard{}, to_caller{});
  return {keys_result + runs, values_result + runs};
}

namespace generic {

template <class Policy, class Iterator, class Equal = equal_to<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE Iterator unique(execution_policy<Policy>& policy, Iterator first, Iterator last, Equal equal = {}) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::in_place>(backend, first, last,
                                            detail::if_position(detail::run_heads(backend, first, equal)), first);
}

template <class Policy, class Input, class Output, class Equal = equal_to<iterator_value_t<Input>>>
IMPEL_HOST_DEVICE Output unique_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                     Equal equal = {}) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::none>(backend, first, last,
                                        detail::if_position(detail::run_heads(backend, first, equal)), result);
}

template <class Policy, class Input, class Equal = equal_to<iterator_value_t<Input>>>
IMPEL_HOST_DEVICE iterator_difference_t<Input> unique_count(execution_policy<Policy>& policy, Input first, Input last,
                                                            Equal equal = {}) {
  const auto backend = detail::backend_for(policy);
  return static_cast<iterator_difference_t<Input>>(
      detail::count_where(backend, last - first, detail::run_heads(backend, first, equal)));
}

template <class Policy, class Keys, class Values, class Equal = equal_to<iterator_value_t<Keys>>>
IMPEL_HOST_DEVICE pair<Keys, Values> unique_by_key(execution_policy<Policy>& policy, Keys keys_first, Keys keys_last,
                                                   Values values_first, Equal equal = {}) {
  return detail::first_of_each_key<aliasing::in_place>(detail::backend_for(policy), keys_first, keys_last, values_first,
                                                       keys_first, values_first, equal);
}

template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput,
          class Equal = equal_to<iterator_value_t<Keys>>>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> unique_by_key_copy(execution_policy<Policy>& policy, Keys keys_first,
                                                                  Keys keys_last, Values values_first,
                                                                  KeyOutput keys_result, ValueOutput values_result,
                                                                  Equal equal = {}) {
  return detail::first_of_each_key<aliasing::none>(detail::backend_for(policy), keys_first, keys_last, values_first,
                                                   keys_result, values_result, equal);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(unique)
IMPEL_DETAIL_ALGORITHM(unique_copy)
IMPEL_DETAIL_ALGORITHM(unique_count)
IMPEL_DETAIL_ALGORITHM(unique_by_key)
IMPEL_DETAIL_ALGORITHM(unique_by_key_copy)
IMPEL_NAMESPACE_END
