/// \file
/// A view of memory as a grid of one to three dimensions, of which the last runs fastest. It owns nothing.
///
///     impel::grid image(pixels.data(), rows, columns);               // grid<float, 2>
///     impel::grid block = impel::grid(p, planes, rows, columns).with_pitch(row_pitch, plane_pitch);
///
/// Pitches count elements. An algorithm on grids runs on `device` unless it is given a policy, whichever kind of
/// pointer made them. A kernel can make a grid too, for instance over a team's scratch, but there its sizes are not
/// checked.
///
/// ```cpp
/// impel::universal_vector<int> pixels = {1, 2, 3, 4, 5, 6};
/// const impel::grid left_part = impel::grid(pixels.data(), 2, 2).with_pitch(3);
/// std::cout << left_part(1, 0);  // Prints: 4
/// ```
#pragma once

#include <stdexcept>
#include <string>

#include "detail/algorithms/common/algorithm.hpp"
#include "detail/primitives/views.hpp"
#include "detail/views/mdspan.hpp"
#include "execution_policy.hpp"
#include "iterator/iterator_facade.hpp"

IMPEL_NAMESPACE_BEGIN

/// A size in each of N dimensions.
template <int N>
struct extents {
  std::int64_t sizes[N];

  template <class... Sizes, detail::require<sizeof...(Sizes) == N && (std::is_integral_v<Sizes> && ...)> = 0>
  IMPEL_INLINE extents(Sizes... each) : sizes{static_cast<std::int64_t>(each)...} {}
  IMPEL_INLINE std::int64_t operator[](int axis) const { return sizes[axis]; }
};

template <class... Sizes>
IMPEL_DETAIL_GUIDE extents(Sizes...) -> extents<sizeof...(Sizes)>;

namespace detail {

template <int N>
IMPEL_INLINE triple
as_triple(const extents<N>& given, index missing) {
  return {N > 2 ? given[0] : missing, N > 1 ? given[N > 1 ? N - 2 : 0] : missing, given[N - 1]};
}

template <int N>
IMPEL_INLINE index
along(const triple& t, int axis) {
  return axis == N - 1 ? t.x : axis == N - 2 ? t.y : t.z;
}

template <int N>
std::string
shape_text(const triple& size) {
  std::string text = std::to_string(detail::along<N>(size, 0));
  for (int axis = 1; axis < N; ++axis) text += " x " + std::to_string(detail::along<N>(size, axis));
  return text;
}

/// Throws if a size is negative, or the volume overflows. In a kernel it does nothing.
template <int N>
IMPEL_INLINE void
require_valid_shape([[maybe_unused]] const triple& size, [[maybe_unused]] const char* complaint) {
#if !IMPEL_DETAIL_DEVICE_PASS
  index volume = 0;
  if (size.z < 0 || size.y < 0 || size.x < 0 || IMPEL_MUL_OVERFLOW(size.y, size.x, &volume) ||
      IMPEL_MUL_OVERFLOW(volume, size.z, &volume)) {
    throw std::invalid_argument(complaint + detail::shape_text<N>(size));
  }
#endif
}

namespace adl {
/// A box's elements, row by row.
template <class T, int N>
class box_iterator : public iterator_facade<box_iterator<T, N>, std::remove_const_t<T>, device_system_tag,
                                            random_access_traversal_tag, T&, std::int64_t> {
 public:
  box_iterator() = default;
  IMPEL_INLINE explicit box_iterator(const box<T>& elements) : box_(elements) {}

 private:
  friend class impel::iterator_core_access;

  IMPEL_INLINE T& dereference() const {
    if constexpr (N == 1) return box_.data[number_];
    const index row = number_ / box_.size.x;
    const index plane = N == 3 ? row / box_.size.y : 0;
    return *box_.at({plane, row - plane * box_.size.y, number_ - row * box_.size.x});
  }
  IMPEL_INLINE void increment() { ++number_; }
  IMPEL_INLINE void decrement() { --number_; }
  IMPEL_INLINE void advance(index steps) { number_ += steps; }
  IMPEL_INLINE index distance_to(const box_iterator& other) const { return other.number_ - number_; }
  IMPEL_INLINE bool equal(const box_iterator& other) const { return number_ == other.number_; }

  box<T> box_{};
  index number_ = 0;
};
}  // namespace adl

}  // namespace detail

template <class T, int N>
class grid {
  static_assert(N >= 1 && N <= 3, "impel: a grid has one, two or three dimensions");

 public:
  using value_type = std::remove_const_t<T>;
  using iterator = detail::box_iterator<T, N>;

  template <class Pointer, class... Sizes, detail::require<sizeof...(Sizes) == N> = 0>
  IMPEL_INLINE grid(Pointer first, Sizes... sizes)
      : box_(checked(impel::raw_pointer_cast(first), detail::as_triple(impel::extents<N>(sizes...), 1))) {}

  template <class U, detail::require<std::is_same_v<const U, T> && !std::is_same_v<U, T>> = 0>
  IMPEL_INLINE grid(const grid<U, N>& other)
      : box_{other.data(), box_of(other).size, box_of(other).row_pitch, box_of(other).plane_pitch} {}

  /// Views the elements of an mdspan. Throws std::invalid_argument unless its strides descend, down to 1.
  template <class Mdspan, detail::require<detail::is_strided_mdspan_v<Mdspan, N>> = 0,
            detail::require<detail::is_viewable_as_v<typename Mdspan::element_type, T>> = 0>
  grid(const Mdspan& view) : box_(detail::box_of_mdspan<T, N>(view)) {}  // NOLINT(google-explicit-constructor)

  /// Converts to an mdspan. Throws std::invalid_argument if its extents or its layout cannot describe this grid, as
  /// only layout_stride can one with a pitch.
  template <class Mdspan, detail::require<detail::is_strided_mdspan_v<Mdspan, N>> = 0,
            detail::require<detail::is_viewable_as_v<T, typename Mdspan::element_type>> = 0>
  operator Mdspan() const {  // NOLINT(google-explicit-constructor)
    return detail::mdspan_of_box<Mdspan>(box_, std::make_index_sequence<N>());
  }

  /// Sets the distance between the starts of rows, and of planes. By default planes follow each other with no gap.
  IMPEL_INLINE grid with_pitch(std::int64_t row_pitch) const { return with_pitch(row_pitch, row_pitch * box_.size.y); }
  IMPEL_INLINE grid with_pitch(std::int64_t row_pitch, std::int64_t plane_pitch) const {
    const detail::box<T> pitched{box_.data, box_.size, row_pitch, plane_pitch};
#if !IMPEL_DETAIL_DEVICE_PASS
    if (!pitched.has_valid_pitches()) {
      throw std::invalid_argument("impel::grid: the pitch is too small for a grid of " +
                                  detail::shape_text<N>(box_.size));
    }
#endif
    return grid(pitched);
  }

  IMPEL_INLINE T* data() const { return box_.data; }
  IMPEL_INLINE std::int64_t extent(int axis) const { return detail::along<N>(box_.size, axis); }
  IMPEL_INLINE impel::extents<N> extents() const { return extents_of(std::make_index_sequence<N>()); }
  IMPEL_INLINE std::int64_t size() const { return box_.size.volume(); }

  /// Accesses an element. Call it on the host for host memory, and on the device for device memory.
  template <class... Positions>
  IMPEL_INLINE T& operator()(Positions... positions) const {
    return *box_.at(detail::as_triple(impel::extents<N>(positions...), 0));
  }

  /// Device iterators, which skip the gaps of a pitch.
  IMPEL_INLINE iterator begin() const { return iterator(box_); }
  IMPEL_INLINE iterator end() const { return begin() + size(); }

 protected:
  IMPEL_INLINE explicit grid(const detail::box<T>& elements) : box_(elements) {}

 private:
  static IMPEL_INLINE detail::box<T> checked(T* first, const detail::triple& size) {
    detail::require_valid_shape<N>(size, "impel::grid: there is no grid of ");
    return detail::packed_box(first, size);
  }

  template <std::size_t... Axes>
  IMPEL_INLINE impel::extents<N> extents_of(std::index_sequence<Axes...> /*axes*/) const {
    return {extent(Axes)...};
  }

  IMPEL_INLINE friend const detail::box<T>& box_of(const grid& elements) { return elements.box_; }

  detail::box<T> box_;
};

template <class Pointer, class Size, class... Sizes>
IMPEL_DETAIL_GUIDE grid(Pointer, Size, Sizes...)
    -> grid<std::remove_pointer_t<decltype(impel::raw_pointer_cast(std::declval<Pointer>()))>, 1 + sizeof...(Sizes)>;
template <class Mdspan, class = typename Mdspan::mapping_type>
grid(Mdspan) -> grid<typename Mdspan::element_type, Mdspan::rank()>;

namespace detail {

/// Throws if the device cannot access a grid's memory. A raw pointer does not tell, so the runtime is asked.
template <class Backend, class T>
void
require_reach([[maybe_unused]] const Backend& backend, [[maybe_unused]] const box<T>& elements) {
  if constexpr (Backend::is_gpu) {
    using vendor = typename Backend::vendor;
    if (vendor::is_capturing(backend.stream) || vendor::reaches(backend.stream, elements.data)) return;
    throw std::invalid_argument(
        "impel: a grid is in memory that the device cannot reach. For host memory, pass impel::host");
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
