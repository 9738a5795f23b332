// The iterator of views::transform where the functor's result may point into its argument, or is a reference that
// lasts. A transform_iterator would pass a copy of a zip's tuple, or of what a device_reference refers to, as Thrust's
// does.
#pragma once

#include "../../iterator/detail/held_functor.hpp"
#include "../../iterator/iterator_adaptor.hpp"
#include "../dispatch/dispatch.hpp"
#include "../views/lower.hpp"
#include "lifetimes.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
template <class T, class F, class Iterator>
class referring_iterator;
}

/// Whether an iterator is made from a functor whose reference may not last, and which algorithms may therefore copy.
template <class Iterator>
inline constexpr bool has_doubtful_part_v = false;
template <template <class...> class Whole, class... Parts>
inline constexpr bool has_doubtful_part_v<Whole<Parts...>> = (has_doubtful_part_v<Parts> || ...);
template <class F, class Iterator, class Reference, class Value>
inline constexpr bool has_doubtful_part_v<transform_iterator<F, Iterator, Reference, Value>> =
    std::is_same_v<iterator_reference_t<transform_iterator<F, Iterator, Reference, Value>>,
                   const iterator_value_t<transform_iterator<F, Iterator, Reference, Value>>&>;

template <class Iterator>
using addressing_of = addressing<iterator_value_t<Iterator>, unwrapped_t<iterator_reference_t<Iterator>>>;

/// The type that holds the address of an iterator's element, as far as that is known to be in memory.
template <class Iterator>
struct held_in : std::conditional<has_doubtful_part_v<Iterator>, iterator_value_t<Iterator>,
                                  typename addressing_of<Iterator>::type> {};
template <class T, class F, class Iterator>
struct held_in<referring_iterator<T, F, Iterator>>
    : type_identity<result_or_address_t<T, returned<F, iterator_value_t<Iterator>>, typename held_in<Iterator>::type>> {
};

template <class T, class F, class Iterator>
inline constexpr bool has_doubtful_part_v<referring_iterator<T, F, Iterator>> =
    returned<F, iterator_value_t<Iterator>>::template is_doubtful<typename held_in<Iterator>::type> ||
    (returned<F, iterator_value_t<Iterator>>::is_reference && has_doubtful_part_v<Iterator> &&
     !has_address_v<typename held_in<referring_iterator<T, F, Iterator>>::type>);

/// Whether an iterator is made from a referring_iterator that gives addresses. On a GPU its reference type hides that.
template <class Iterator>
inline constexpr bool has_referring_part_v = false;
template <template <class...> class Whole, class... Parts>
inline constexpr bool has_referring_part_v<Whole<Parts...>> = (has_referring_part_v<Parts> || ...);
template <class T, class F, class Iterator>
inline constexpr bool has_referring_part_v<referring_iterator<T, F, Iterator>> =
    has_address_v<typename held_in<referring_iterator<T, F, Iterator>>::type>;

/// Whether the elements of a view, or some of their fields, may be in memory. passing.hpp has the cases of pipelines.
template <class View>
inline constexpr bool may_be_stored_v = false;
template <class Iterator>
inline constexpr bool may_be_stored_v<ranges::subrange<Iterator>> =
    has_address_v<typename addressing_of<Iterator>::type> || has_referring_part_v<Iterator> ||
    has_doubtful_part_v<Iterator>;

/// The host cannot refer to a GPU's memory, so there the iterator gives copies. Algorithms still get references.
template <class T, class F, class Iterator>
using referring_reference_t = std::conditional_t<has_referring_part_v<referring_iterator<T, F, Iterator>> &&
                                                     !is_gpu_policy_v<iterator_system_t<Iterator>>,
                                                 const T&, T>;

namespace adl {
/// F returns a T, or a reference to one.
template <class T, class F, class Iterator>
class referring_iterator : public iterator_adaptor<referring_iterator<T, F, Iterator>, Iterator, T, use_default,
                                                   use_default, referring_reference_t<T, F, Iterator>> {
 public:
  referring_iterator() = default;
  IMPEL_INLINE referring_iterator(const Iterator& base, const F& f)
      : referring_iterator::iterator_adaptor(base), f_(f) {}

  IMPEL_INLINE const F& functor() const { return f_.get(); }

 private:
  friend class impel::iterator_core_access;

  IMPEL_INLINE referring_reference_t<T, F, Iterator> dereference() const {
    using held = typename addressing_of<Iterator>::type;
    detail::refuse_device_lambda<F>();
    if constexpr (std::is_reference_v<referring_reference_t<T, F, Iterator>>) {
      return *detail::adapted<address<T>, held>(f_.get())(element()).pointer;
    } else if constexpr (IMPEL_DETAIL_DEVICE_PASS || !is_gpu_policy_v<iterator_system_t<Iterator>>) {
      return detail::adapted<T, held>(f_.get())(element());
    } else {
      const iterator_value_t<Iterator> copy = *this->base();
      return f_.get()(copy);
    }
  }

  IMPEL_INLINE auto element() const { return addressing_of<Iterator>{}(detail::unwrap(*this->base())); }

  held_functor<F> f_;
};
}  // namespace adl

template <class T, class F, class Iterator>
struct host_functors<referring_iterator<T, F, Iterator>> {
  using checked = host_callable_t<true, Iterator, F>;
};

template <class T, class F, class Iterator>
struct lowering<referring_iterator<T, F, Iterator>> {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const referring_iterator<T, F, Iterator>& iterator) {
    using element = iterator_value_t<Iterator>;
    const auto input = detail::addresses_in<element>(detail::lower_part(backend, iterator.base()));
    using held = value_t<std::remove_const_t<decltype(input)>>;
    using result = result_or_address_t<T, returned<F, element>, held>;
    const auto results = detail::map_over(detail::wrap_for<result, held>(backend, iterator.functor()), input);
    if constexpr (has_address_v<result>) {
      return detail::map_over(referred_element<result>{}, results);
    } else {
      return results;
    }
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
