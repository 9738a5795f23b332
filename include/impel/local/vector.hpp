/// \file
/// `std::vector` for one thread, in a kernel or on the host. The first `Inline` elements live in the object. More come
/// from a heap (heap.hpp), or without one from malloc. Elements that are local containers inherit the heap.
///
/// If memory runs out, each `try_` form returns false and changes nothing, and the plain form reports the failure.
/// After such a report, positions past the end refer to the last element, so that a kernel that keeps running stays
/// within bounds. `at` out of range throws on the host, and traps in a kernel.
#pragma once

#include <initializer_list>

#include "../heap.hpp"
#include "../iterator/reverse_iterator.hpp"
#include "detail/common.hpp"

IMPEL_NAMESPACE_BEGIN
namespace local {

template <class T, std::size_t Inline = detail::local::default_inline_v<T>>
class vector : public detail::local::compared_by_elements<vector<T, Inline>> {
  static_assert(Inline > 0, "impel: a local container holds at least one element inline");
  static_assert(alignof(T) <= 16, "impel: a local container's elements may be aligned to at most 16 bytes");
  template <class Iterator>
  using if_iterator = detail::require<detail::is_iterator_v<Iterator>>;

 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = T*;
  using const_iterator = const T*;
  using reverse_iterator = impel::reverse_iterator<iterator>;
  using const_reverse_iterator = impel::reverse_iterator<const_iterator>;

  IMPEL_INLINE vector() {}  // NOLINT(modernize-use-equals-default): that would zero the inline storage
  IMPEL_INLINE explicit vector(heap_view heap) : heap_(heap) {}
  IMPEL_HOST_DEVICE explicit vector(size_type n, heap_view heap = {}) : vector(heap) { resize(n); }
  IMPEL_HOST_DEVICE vector(size_type n, const T& value, heap_view heap = {}) : vector(heap) { resize(n, value); }
  template <class Iterator, if_iterator<Iterator> = 0>
  IMPEL_HOST_DEVICE vector(Iterator first, Iterator last, heap_view heap = {}) : vector(heap) {
    insert(end(), first, last);
  }
  IMPEL_HOST_DEVICE vector(std::initializer_list<T> values, heap_view heap = {})
      : vector(values.begin(), values.end(), heap) {}
  IMPEL_HOST_DEVICE vector(const vector& other) : vector(other.begin(), other.end(), other.heap_) {}
  IMPEL_HOST_DEVICE vector(vector&& other) noexcept { take(other); }
  IMPEL_HOST_DEVICE ~vector() { release(); }

  IMPEL_HOST_DEVICE vector& operator=(const vector& other) {
    if (this == &other) return *this;
    inherit_heap(other.heap_);
    assign(other.begin(), other.end());
    return *this;
  }
  IMPEL_HOST_DEVICE vector& operator=(vector&& other) noexcept {
    if (this == &other) return *this;
    const heap_view former = heap_;
    release();
    take(other);
    inherit_heap(former);
    return *this;
  }

  IMPEL_HOST_DEVICE void assign(size_type n, T value) {
    clear();
    resize(n, value);
  }
  template <class Iterator, if_iterator<Iterator> = 0>
  IMPEL_HOST_DEVICE void assign(Iterator first, Iterator last) {
    clear();
    insert(end(), first, last);
  }
  IMPEL_HOST_DEVICE void assign(std::initializer_list<T> values) { assign(values.begin(), values.end()); }

  IMPEL_INLINE heap_view heap() const { return heap_; }
  /// Adopts `heap`, unless the vector already has a heap or holds memory from malloc.
  IMPEL_INLINE void inherit_heap(heap_view heap) {
    if (heap_ != heap_view() || spilled_ != nullptr) return;
    heap_ = heap;
    if constexpr (detail::local::holds_containers_v<T>) {
      for (T& element : *this) detail::local::pass_on_heap(element, heap);
    }
  }

  // ---- Access.

  IMPEL_INLINE T* data() { return spilled_ != nullptr ? spilled_ : __builtin_addressof(inline_[0].value); }
  IMPEL_INLINE const T* data() const { return spilled_ != nullptr ? spilled_ : __builtin_addressof(inline_[0].value); }
  IMPEL_INLINE T& operator[](size_type i) { return data()[detail::min(i, size_ - 1)]; }
  IMPEL_INLINE const T& operator[](size_type i) const { return data()[detail::min(i, size_ - 1)]; }
  IMPEL_INLINE T& at(size_type i) { return data()[detail::local::position_below(i, size_)]; }
  IMPEL_INLINE const T& at(size_type i) const { return data()[detail::local::position_below(i, size_)]; }
  IMPEL_INLINE T& front() { return *data(); }
  IMPEL_INLINE const T& front() const { return *data(); }
  IMPEL_INLINE T& back() { return data()[size_ - 1]; }
  IMPEL_INLINE const T& back() const { return data()[size_ - 1]; }

  IMPEL_INLINE iterator begin() { return data(); }
  IMPEL_INLINE iterator end() { return data() + size_; }
  IMPEL_INLINE const_iterator begin() const { return data(); }
  IMPEL_INLINE const_iterator end() const { return data() + size_; }
  IMPEL_INLINE const_iterator cbegin() const { return begin(); }
  IMPEL_INLINE const_iterator cend() const { return end(); }
  IMPEL_INLINE reverse_iterator rbegin() { return reverse_iterator(end()); }
  IMPEL_INLINE reverse_iterator rend() { return reverse_iterator(begin()); }
  IMPEL_INLINE const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  IMPEL_INLINE const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }

  // ---- Size.

  IMPEL_INLINE bool empty() const { return size_ == 0; }
  IMPEL_INLINE size_type size() const { return size_; }
  IMPEL_INLINE size_type capacity() const { return capacity_; }
  static IMPEL_INLINE constexpr size_type max_size() { return PTRDIFF_MAX / 4 / sizeof(T); }

  [[nodiscard]] IMPEL_HOST_DEVICE bool try_reserve(size_type n) { return n <= capacity_ || move_to_block_of(n); }
  IMPEL_HOST_DEVICE void reserve(size_type n) {
    if (!try_reserve(n)) report_failure(n);
  }

  IMPEL_HOST_DEVICE void shrink_to_fit() {
    if (spilled_ == nullptr) return;
    size_ <= Inline ? move_to(nullptr, Inline) : static_cast<void>(move_to_block_of(size_));
  }

  /// New elements are made from `value`, or are T() without one.
  template <class... Value>
  [[nodiscard]] IMPEL_HOST_DEVICE bool try_resize(size_type n, Value... value) {
    if (!try_grow(n)) return false;
    while (size_ > n) pop_back();
    while (size_ < n) construct_back(value...);
    return true;
  }
  IMPEL_HOST_DEVICE void resize(size_type n) { resize_or_report(n); }
  IMPEL_HOST_DEVICE void resize(size_type n, const T& value) { resize_or_report(n, value); }

  // ---- Changes.

  template <class... Args>
  [[nodiscard]] IMPEL_INLINE bool try_emplace_back(Args&&... args) {
    if (size_ == capacity_) return grow_and_emplace(static_cast<Args&&>(args)...);
    construct_back(static_cast<Args&&>(args)...);
    return true;
  }
  [[nodiscard]] IMPEL_INLINE bool try_push_back(const T& value) { return try_emplace_back(value); }
  [[nodiscard]] IMPEL_INLINE bool try_push_back(T&& value) { return try_emplace_back(static_cast<T&&>(value)); }

  template <class... Args>
  IMPEL_INLINE T& emplace_back(Args&&... args) {
    if (allocation_failed_ && size_ == capacity_) return back();  // do not search a full heap again
    if (!try_emplace_back(static_cast<Args&&>(args)...)) report_failure(size_ + 1);
    return back();
  }
  IMPEL_INLINE void push_back(const T& value) { emplace_back(value); }
  IMPEL_INLINE void push_back(T&& value) { emplace_back(static_cast<T&&>(value)); }

  IMPEL_INLINE void pop_back() {
    if (size_ > 0 && !(allocation_failed_ && size_ == 1)) data()[--size_].~T();
  }
  IMPEL_INLINE void clear() {
    allocation_failed_ = false;
    while (size_ > 0) data()[--size_].~T();
  }

  template <class... Args>
  IMPEL_HOST_DEVICE iterator emplace(const_iterator position, Args&&... args) {
    return insert_with(position, [&] { emplace_back(static_cast<Args&&>(args)...); });
  }
  IMPEL_HOST_DEVICE iterator insert(const_iterator position, const T& value) { return emplace(position, value); }
  IMPEL_HOST_DEVICE iterator insert(const_iterator position, T&& value) {
    return emplace(position, static_cast<T&&>(value));
  }
  IMPEL_HOST_DEVICE iterator insert(const_iterator position, size_type n, const T& value) {
    return insert_with(position, [&] { resize(size_ + detail::min(n, max_size()), value); });
  }
  template <class Iterator, if_iterator<Iterator> = 0>
  IMPEL_HOST_DEVICE iterator insert(const_iterator position, Iterator first, Iterator last) {
    return insert_with(position, [&] {
      if constexpr (detail::is_random_access_v<Iterator>) {
        static_cast<void>(try_grow(size_ + static_cast<size_type>(last - first)));
      }
      for (; first != last; ++first) emplace_back(*first);
    });
  }
  IMPEL_HOST_DEVICE iterator insert(const_iterator position, std::initializer_list<T> values) {
    return insert(position, values.begin(), values.end());
  }

  IMPEL_HOST_DEVICE iterator erase(const_iterator first, const_iterator last) {
    const size_type from = offset_of(first);
    const size_type gap = offset_of(last) - from;
    for (size_type i = from; gap > 0 && i + gap < size_; ++i) data()[i] = static_cast<T&&>(data()[i + gap]);
    for (size_type i = 0; i < gap; ++i) pop_back();
    return begin() + from;
  }
  IMPEL_HOST_DEVICE iterator erase(const_iterator position) { return erase(position, position + 1); }

 private:
  IMPEL_INLINE size_type offset_of(const_iterator position) const {
    return detail::min(static_cast<size_type>(position - begin()), size_);
  }

  template <class... Args>
  IMPEL_INLINE void construct_back(Args&&... args) {
    T* const element = ::new (static_cast<void*>(data() + size_)) T(static_cast<Args&&>(args)...);
    detail::local::pass_on_heap(*element, heap_);
    ++size_;
  }

  /// An argument may refer to an element, so the new one is made before the old ones move.
  template <class... Args>
  IMPEL_HOST_DEVICE bool grow_and_emplace(Args&&... args) {
    size_type capacity = 2 * capacity_;
    T* const block = allocate(capacity);
    if (block == nullptr) return false;
    detail::local::block_guard unless_used{heap_, block, capacity * sizeof(T)};
    detail::local::pass_on_heap(*::new (static_cast<void*>(block + size_)) T(static_cast<Args&&>(args)...), heap_);
    unless_used.block = nullptr;
    move_to(block, capacity);
    ++size_;
    return true;
  }

  template <class Append>
  IMPEL_HOST_DEVICE iterator insert_with(const_iterator position, const Append& append) {
    const auto first = static_cast<detail::index>(offset_of(position));
    const auto middle = static_cast<detail::index>(size_);
    append();
    const detail::primitives::swappable_items<detail::span<T>, detail::discard> items{{data()}, {}};
    items.rotate(first, middle, static_cast<detail::index>(size_));
    return begin() + first;
  }

  template <class... Value>
  IMPEL_HOST_DEVICE void resize_or_report(size_type n, const Value&... value) {
    if (try_resize(n, value...)) return;
    report_failure(n);
    static_cast<void>(try_resize(capacity_, value...));
  }

  IMPEL_HOST_DEVICE void report_failure(size_type n) {
    heap_.report_exhaustion(detail::min(n, max_size()) * sizeof(T));
    allocation_failed_ = true;
  }

  IMPEL_HOST_DEVICE bool try_grow(size_type n) {
    return n <= capacity_ || (n < 2 * capacity_ && move_to_block_of(2 * capacity_)) || move_to_block_of(n);
  }

  /// Allocates a block, and raises `capacity` to what the block really holds.
  IMPEL_HOST_DEVICE T* allocate(size_type& capacity) const {
    if (capacity > max_size()) return nullptr;
    capacity = heap_.block_bytes(capacity * sizeof(T)) / sizeof(T);
    return static_cast<T*>(heap_.allocate(capacity * sizeof(T)));
  }

  IMPEL_HOST_DEVICE bool move_to_block_of(size_type capacity) {
    T* const block = allocate(capacity);
    if (block != nullptr) move_to(block, capacity);
    return block != nullptr;
  }

  /// Moves the elements to `block`, or to the inline storage if that is null.
  IMPEL_HOST_DEVICE void move_to(T* block, size_type capacity) {
    relocate(data(), block != nullptr ? block : __builtin_addressof(inline_[0].value));
    if (spilled_ != nullptr) heap_.deallocate(spilled_, capacity_ * sizeof(T));
    spilled_ = block;
    capacity_ = capacity;
  }

  IMPEL_INLINE void relocate(T* from, T* to) const {
    for (size_type i = 0; i < size_; ++i) {
      ::new (static_cast<void*>(to + i)) T(static_cast<T&&>(from[i]));
      from[i].~T();
    }
  }

  IMPEL_HOST_DEVICE void release() {
    clear();
    move_to(nullptr, Inline);
  }

  /// Takes the other vector's contents. This vector must be empty and have no allocated block.
  IMPEL_HOST_DEVICE void take(vector& other) {
    heap_ = other.heap_;
    spilled_ = other.spilled_;
    size_ = other.size_;
    capacity_ = other.capacity_;
    allocation_failed_ = other.allocation_failed_;
    if (spilled_ == nullptr) relocate(other.data(), data());
    other.spilled_ = nullptr;
    other.size_ = 0;
    other.capacity_ = Inline;
  }

  heap_view heap_;
  T* spilled_ = nullptr;
  size_type size_ = 0;
  size_type capacity_ = Inline;
  bool allocation_failed_ = false;  // if set, one element is always kept for positions past the end to refer to
  detail::slot<T> inline_[Inline];
};

}  // namespace local
IMPEL_NAMESPACE_END
