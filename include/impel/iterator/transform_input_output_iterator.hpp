/// \file
/// `transform_input_output_iterator`: reads give read(x), and assigning y stores write(y).
#pragma once

#include "transform_iterator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Read, class Iterator>
using read_value_t = remove_cvref_t<call_t<Read, iterator_value_t<Iterator>>>;

namespace adl {
template <class Read, class Write, class Iterator>
class transform_input_output_iterator_proxy {
  using value = read_value_t<Read, Iterator>;

 public:
  IMPEL_INLINE transform_input_output_iterator_proxy(const Iterator& target, const Read& read, const Write& write)
      : target_(target), read_(read), write_(write) {}
  transform_input_output_iterator_proxy(const transform_input_output_iterator_proxy&) = default;

  IMPEL_INLINE operator value() const {
    const iterator_value_t<Iterator>& stored = *target_;
    return read_(stored);
  }

  // NOLINTBEGIN(*-assign-operator*,*-self-assignment,cert-oop54-cpp): a proxy assigns what it refers to
  template <class T>
  IMPEL_INLINE const transform_input_output_iterator_proxy& operator=(const T& written) const {
    *target_ = write_(written);
    return *this;
  }
  IMPEL_INLINE const transform_input_output_iterator_proxy& operator=(
      const transform_input_output_iterator_proxy& other) const {
    return *this = other.operator value();
  }
  // NOLINTEND(*-assign-operator*,*-self-assignment,cert-oop54-cpp)

 private:
  mutable Iterator target_;
  mutable Read read_;
  mutable Write write_;
};
}  // namespace adl

template <class Read, class Write, class Iterator>
struct is_proxy_reference<transform_input_output_iterator_proxy<Read, Write, Iterator>> : std::true_type {};

}  // namespace detail

template <class Read, class Write, class Iterator>
class transform_input_output_iterator
    : public iterator_adaptor<transform_input_output_iterator<Read, Write, Iterator>, Iterator,
                              detail::read_value_t<Read, Iterator>, use_default, use_default,
                              detail::transform_input_output_iterator_proxy<Read, Write, Iterator>> {
 public:
  transform_input_output_iterator() = default;
  IMPEL_INLINE transform_input_output_iterator(const Iterator& base, Read read, Write write)
      : transform_input_output_iterator::iterator_adaptor(base), read_(read), write_(write) {}

 private:
  friend class iterator_core_access;

  IMPEL_INLINE detail::transform_input_output_iterator_proxy<Read, Write, Iterator> dereference() const {
    return {this->base(), read_.get(), write_.get()};
  }

  detail::held_functor<Read> read_;
  detail::held_functor<Write> write_;
};

template <class Read, class Write, class Iterator>
IMPEL_INLINE transform_input_output_iterator<Read, Write, Iterator>
make_transform_input_output_iterator(Iterator base, Read read, Write write) {
  return {base, read, write};
}

IMPEL_NAMESPACE_END
