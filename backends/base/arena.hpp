// A bump allocator for aligned arrays in one block. Without a block it only adds up the sizes, so the same function
// can first measure a layout and then create it.
#pragma once

#include "columns.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

class arena {
 public:
  static constexpr std::size_t host_alignment = 256;

  arena() = default;
  IMPEL_INLINE explicit arena(void* block, std::size_t alignment = host_alignment)
      : block_(static_cast<char*>(block)), alignment_(alignment) {}

  template <class T>
  IMPEL_INLINE T* take(index count) {
    const std::size_t offset = detail::round_up(used_, detail::max(alignment_, alignof(T)));
    used_ = offset + static_cast<std::size_t>(count) * sizeof(T);
    return block_ == nullptr ? nullptr : reinterpret_cast<T*>(block_ + offset);
  }

  /// Allocates `count` elements with the same column types as `like`.
  template <class Columns>
  IMPEL_INLINE Columns take_like(const Columns& like, index count) {
    return detail::with_pointers(
        like, [&](auto*& column) { column = take<std::remove_reference_t<decltype(*column)>>(count); });
  }

  IMPEL_INLINE std::size_t used() const { return used_; }

 private:
  char* block_ = nullptr;
  std::size_t alignment_ = host_alignment;
  std::size_t used_ = 0;
};

}  // namespace detail
IMPEL_NAMESPACE_END
