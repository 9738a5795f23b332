/// \file
/// `strided_iterator`: every k-th element of a random-access range, for reading or writing. k may be negative, but not
/// 0.
#pragma once

#include "../detail/views/lower.hpp"
#include "detail/stride.hpp"
#include "iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN

/// `Stride` is a runtime_value or a compile_time_value.
template <class Iterator, class Stride>
class strided_iterator : public iterator_adaptor<strided_iterator<Iterator, Stride>, Iterator>, Stride {
  static_assert(detail::is_random_access_v<Iterator>, "impel: strided_iterator needs a random-access iterator");

 public:
  using difference_type = iterator_difference_t<Iterator>;
  static constexpr bool has_static_stride = std::is_empty_v<Stride>;

  strided_iterator() = default;
  IMPEL_INLINE strided_iterator(Iterator first, Stride stride = {})
      : iterator_adaptor<strided_iterator, Iterator>(first), Stride(stride) {}

  IMPEL_INLINE const Stride& stride_holder() const { return *this; }
  IMPEL_INLINE difference_type stride() const { return static_cast<difference_type>(Stride::value); }

 private:
  friend class iterator_core_access;

  IMPEL_INLINE void increment() { advance(1); }
  IMPEL_INLINE void decrement() { advance(-1); }
  IMPEL_INLINE void advance(difference_type steps) { this->base_reference() += steps * stride(); }
  IMPEL_INLINE difference_type distance_to(const strided_iterator& other) const {
    return (other.base() - this->base()) / stride();
  }
};

template <class Iterator, class Stride>
IMPEL_INLINE strided_iterator<Iterator, runtime_value<Stride>>
make_strided_iterator(Iterator first, Stride stride) {
  return {first, {stride}};
}

template <auto Stride, class Iterator>
IMPEL_INLINE strided_iterator<Iterator, compile_time_value<Stride>>
make_strided_iterator(Iterator first) {
  return {first};
}

namespace detail {

template <class Stride>
struct multiples : Stride {
  IMPEL_INLINE index operator()(index i) const { return i * static_cast<index>(Stride::value); }
};

template <class Iterator, class Stride>
struct lowering<strided_iterator<Iterator, Stride>> {
  template <class Backend>
  static IMPEL_INLINE permuted<iterator_value_t<Iterator>, lowered_part_t<Backend, Iterator>, multiples<Stride>> apply(
      const Backend& backend, const strided_iterator<Iterator, Stride>& iterator) {
    return {detail::lower_part(backend, iterator.base()), {iterator.stride_holder()}};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
