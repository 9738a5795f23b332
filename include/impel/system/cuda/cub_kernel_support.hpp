// What CUB's kernels take from Thrust: the iterators through which they read, and storage for a thread's items.
#pragma once

#include <cub/iterator/cache_modified_input_iterator.cuh>

#include "cub_support.hpp"

IMPEL_NAMESPACE_BEGIN

namespace cuda_cub::core {
namespace detail {

/// Contiguous elements are read through the cache that the kernel's tuning names.
template <class Tuning, class Iterator>
struct LoadIterator  // NOLINT(readability-identifier-naming)
    : std::conditional<is_contiguous_iterator_v<Iterator>,
                       CUB_NS_QUALIFIER::CacheModifiedInputIterator<Tuning::LOAD_MODIFIER, iterator_value_t<Iterator>,
                                                                    iterator_difference_t<Iterator>>,
                       Iterator> {};

template <class Tuning, class Iterator>
IMPEL_INLINE typename LoadIterator<Tuning, Iterator>::type
make_load_iterator(const Tuning& /*tuning*/, Iterator first) {
  return impel::try_unwrap_contiguous_iterator(first);
}

/// Storage for N elements that are not constructed.
template <class T, std::size_t N, std::size_t Alignment = alignof(T)>
class uninitialized_array {
 public:
  using value_type = T;

  IMPEL_INLINE T* data() { return reinterpret_cast<T*>(bytes_); }
  IMPEL_INLINE T& operator[](std::size_t i) { return data()[i]; }

 private:
  alignas(Alignment) unsigned char bytes_[N * sizeof(T)];
};

}  // namespace detail
using detail::LoadIterator;
using detail::make_load_iterator;
}  // namespace cuda_cub::core

IMPEL_NAMESPACE_END
