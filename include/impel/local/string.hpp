/// \file
/// `std::string` for one thread, in a kernel or on the host: bytes, with a terminator. Memory is as for local::vector.
/// Wherever a function takes text, that may be a local string of any inline size, or a terminated array of characters.
/// number_text.hpp converts numbers.
#pragma once

#include "detail/text.hpp"
#include "vector.hpp"

IMPEL_NAMESPACE_BEGIN
namespace local {

template <std::size_t Inline = 31>
class basic_string : detail::local::compared_as_text {
  using text = detail::local::text;
  template <class Iterator>
  using if_iterator = detail::require<detail::is_iterator_v<Iterator>>;
  /// The pointer type is deduced, because a literal 0 converts to a pointer as readily as to a position.
  template <class Pointer>
  using if_own_iterator = detail::require<std::is_same_v<Pointer, char*> || std::is_same_v<Pointer, const char*>>;

 public:
  using value_type = char;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using iterator = char*;
  using const_iterator = const char*;
  using reverse_iterator = impel::reverse_iterator<iterator>;
  using const_reverse_iterator = impel::reverse_iterator<const_iterator>;
  static constexpr size_type npos = SIZE_MAX;

  IMPEL_INLINE basic_string() : basic_string(heap_view()) {}
  IMPEL_INLINE explicit basic_string(heap_view heap) : bytes_(1, '\0', heap) {}
  IMPEL_HOST_DEVICE basic_string(const char* terminated, heap_view heap = {}) : basic_string(heap) {
    append(terminated);
  }
  IMPEL_HOST_DEVICE basic_string(const char* first, size_type n, heap_view heap = {}) : basic_string(heap) {
    append(first, n);
  }
  IMPEL_HOST_DEVICE basic_string(size_type n, char character, heap_view heap = {}) : basic_string(heap) {
    append(n, character);
  }
  template <class Iterator, if_iterator<Iterator> = 0>
  IMPEL_HOST_DEVICE basic_string(Iterator first, Iterator last, heap_view heap = {}) : basic_string(heap) {
    append(first, last);
  }
  template <std::size_t Other>
  IMPEL_HOST_DEVICE basic_string(const basic_string<Other>& other, size_type first, size_type n = npos)
      : basic_string(other.heap()) {
    append(other, first, n);
  }
  template <std::size_t Other>
  IMPEL_HOST_DEVICE basic_string(const basic_string<Other>& other)
      : basic_string(other.data(), other.size(), other.heap()) {}
  IMPEL_HOST_DEVICE basic_string(const basic_string& other) : basic_string(other.data(), other.size(), other.heap()) {}
  IMPEL_HOST_DEVICE basic_string(basic_string&& other) noexcept : bytes_(static_cast<bytes&&>(other.bytes_)) {
    other.clear();
  }

  IMPEL_HOST_DEVICE basic_string& operator=(const basic_string& other) {
    inherit_heap(other.heap());
    return this == &other ? *this : assign(other);
  }
  IMPEL_HOST_DEVICE basic_string& operator=(basic_string&& other) noexcept {
    if (this == &other) return *this;
    bytes_ = static_cast<bytes&&>(other.bytes_);
    other.clear();
    return *this;
  }
  IMPEL_HOST_DEVICE basic_string& operator=(const char* terminated) { return assign(terminated); }
  IMPEL_HOST_DEVICE basic_string& operator=(char character) { return assign(1, character); }
  /// This overload also makes `s = {}` mean an empty string, and not a null pointer or a null character.
  IMPEL_HOST_DEVICE basic_string& operator=(std::initializer_list<char> characters) {
    return assign(characters.begin(), characters.size());
  }
  IMPEL_HOST_DEVICE basic_string& assign(text other) { return replace(0, npos, other); }
  IMPEL_HOST_DEVICE basic_string& assign(const char* first, size_type n) { return assign({first, n}); }
  IMPEL_HOST_DEVICE basic_string& assign(size_type n, char character) {
    resize(n);
    if (size() != n) return *this;  // memory is out
    for (char& each : *this) each = character;
    return *this;
  }

  IMPEL_INLINE heap_view heap() const { return bytes_.heap(); }
  IMPEL_INLINE void inherit_heap(heap_view heap) { bytes_.inherit_heap(heap); }

  // ---- Access.

  IMPEL_INLINE char* data() { return bytes_.data(); }
  IMPEL_INLINE const char* data() const { return bytes_.data(); }
  IMPEL_INLINE const char* c_str() const { return data(); }
  IMPEL_INLINE char& operator[](size_type i) { return bytes_[i]; }
  IMPEL_INLINE const char& operator[](size_type i) const { return bytes_[i]; }
  IMPEL_INLINE char& at(size_type i) { return data()[detail::local::position_below(i, size())]; }
  IMPEL_INLINE const char& at(size_type i) const { return data()[detail::local::position_below(i, size())]; }
  IMPEL_INLINE char& front() { return bytes_[0]; }
  IMPEL_INLINE const char& front() const { return bytes_[0]; }
  IMPEL_INLINE char& back() { return bytes_[size() - 1]; }
  IMPEL_INLINE const char& back() const { return bytes_[size() - 1]; }
  IMPEL_INLINE iterator begin() { return data(); }
  IMPEL_INLINE iterator end() { return data() + size(); }
  IMPEL_INLINE const_iterator begin() const { return data(); }
  IMPEL_INLINE const_iterator end() const { return data() + size(); }
  IMPEL_INLINE const_iterator cbegin() const { return begin(); }
  IMPEL_INLINE const_iterator cend() const { return end(); }
  IMPEL_INLINE reverse_iterator rbegin() { return reverse_iterator(end()); }
  IMPEL_INLINE reverse_iterator rend() { return reverse_iterator(begin()); }
  IMPEL_INLINE const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  IMPEL_INLINE const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }

  IMPEL_INLINE bool empty() const { return size() == 0; }
  IMPEL_INLINE size_type size() const { return bytes_.size() - 1; }
  IMPEL_INLINE size_type length() const { return size(); }
  IMPEL_INLINE size_type capacity() const { return bytes_.capacity() - 1; }

  // ---- Changes. If memory runs out, the string is unchanged.

  [[nodiscard]] IMPEL_HOST_DEVICE bool try_reserve(size_type n) { return n < npos && bytes_.try_reserve(n + 1); }
  [[nodiscard]] IMPEL_HOST_DEVICE bool try_append(text more) { return try_replace(size(), 0, more); }
  [[nodiscard]] IMPEL_HOST_DEVICE bool try_push_back(char character) { return try_append({&character, 1}); }

  [[nodiscard]] IMPEL_HOST_DEVICE bool try_replace(size_type first, size_type n, text with) {
    const size_type removed = text(*this).part(first, n).size;
    const size_type old_size = size();
    // `with` may be a part of this string, which is about to move. So it is first copied to the end.
    const auto offset = reinterpret_cast<std::uintptr_t>(with.data) - reinterpret_cast<std::uintptr_t>(data());
    if (!bytes_.try_resize(old_size + with.size + 1, '\0')) return false;
    const char* const source = offset <= old_size ? data() + offset : with.data;
    for (size_type i = 0; i < with.size; ++i) data()[old_size + i] = source[i];
    move_tail(old_size, first + removed);
    if (removed > 0) bytes_.erase(data() + first, data() + first + removed);
    return true;
  }

  IMPEL_HOST_DEVICE basic_string& replace(size_type first, size_type n, text with) {
    if (!try_replace(first, n, with)) heap().report_exhaustion(size() + with.size);
    return *this;
  }
  IMPEL_HOST_DEVICE void reserve(size_type n) {
    if (!try_reserve(n)) heap().report_exhaustion(n);
  }
  IMPEL_HOST_DEVICE void resize(size_type n, char filler = '\0') {
    const size_type old_size = size();
    if (n == npos || !bytes_.try_resize(n + 1, filler)) return heap().report_exhaustion(n);
    if (n > old_size) data()[old_size] = filler;
    data()[n] = '\0';
  }

  IMPEL_HOST_DEVICE basic_string& append(text more) { return replace(size(), 0, more); }
  IMPEL_HOST_DEVICE basic_string& append(const char* first, size_type n) { return append({first, n}); }
  IMPEL_HOST_DEVICE basic_string& append(size_type n, char character) {
    resize(size() + detail::min(n, npos - size()), character);
    return *this;
  }
  IMPEL_HOST_DEVICE basic_string& append(text more, size_type first, size_type n = npos) {
    return append(more.part(first, n));
  }
  template <class Iterator, if_iterator<Iterator> = 0>
  IMPEL_HOST_DEVICE basic_string& append(Iterator first, Iterator last) {
    if constexpr (std::is_convertible_v<Iterator, const char*>) {
      return append(first, static_cast<size_type>(last - first));
    } else {
      bytes copy(heap());  // the range may read this string, which is about to move
      for (; first != last; ++first) {
        if (copy.try_push_back(static_cast<char>(*first))) continue;
        heap().report_exhaustion(copy.size() + 1);
        return *this;
      }
      return append(copy.data(), copy.size());
    }
  }
  IMPEL_HOST_DEVICE basic_string& operator+=(text more) { return append(more); }
  IMPEL_HOST_DEVICE basic_string& operator+=(char character) { return append(1, character); }
  IMPEL_HOST_DEVICE void push_back(char character) { append(1, character); }
  IMPEL_HOST_DEVICE void pop_back() { resize(empty() ? 0 : size() - 1); }
  IMPEL_HOST_DEVICE basic_string& insert(size_type position, text more) { return replace(position, 0, more); }
  IMPEL_HOST_DEVICE basic_string& insert(size_type position, size_type n, char character) {
    const size_type old_size = size();
    detail::local::position_below(position, old_size + 1);
    append(n, character);
    move_tail(old_size, position);
    return *this;
  }
  template <class Pointer, if_own_iterator<Pointer> = 0>
  IMPEL_HOST_DEVICE iterator insert(Pointer position, char character) {
    const size_type offset = offset_of(position);
    return insert(offset, 1, character).begin() + offset;
  }
  IMPEL_HOST_DEVICE basic_string& erase(size_type first = 0, size_type n = npos) { return replace(first, n, ""); }
  template <class Pointer, if_own_iterator<Pointer> = 0>
  IMPEL_HOST_DEVICE iterator erase(Pointer first, const_iterator last) {
    const size_type offset = offset_of(first);
    return erase(offset, offset_of(last) - offset).begin() + offset;
  }
  template <class Pointer, if_own_iterator<Pointer> = 0>
  IMPEL_HOST_DEVICE iterator erase(Pointer position) {
    return erase(position, position + 1);
  }
  IMPEL_HOST_DEVICE void clear() { bytes_.assign(1, '\0'); }
  IMPEL_HOST_DEVICE void swap(basic_string& other) { bytes_.swap(other.bytes_); }

  IMPEL_HOST_DEVICE friend basic_string operator+(const basic_string& left, text right) {
    return basic_string(left) + right;
  }
  IMPEL_HOST_DEVICE friend basic_string operator+(const basic_string& left, char right) {
    return basic_string(left) + right;
  }
  IMPEL_HOST_DEVICE friend basic_string operator+(basic_string&& left, text right) {
    return static_cast<basic_string&&>(left += right);
  }
  IMPEL_HOST_DEVICE friend basic_string operator+(basic_string&& left, char right) {
    return static_cast<basic_string&&>(left += right);
  }
  template <class Self, detail::require<std::is_same_v<Self, basic_string>> = 0>
  IMPEL_HOST_DEVICE friend basic_string operator+(const char* left, const Self& right) {
    return basic_string(left, right.heap()) + right;
  }
  template <class Self, detail::require<std::is_same_v<Self, basic_string>> = 0>
  IMPEL_HOST_DEVICE friend basic_string operator+(char left, const Self& right) {
    return basic_string(1, left, right.heap()) + right;
  }

  // ---- Parts and searches.

  IMPEL_HOST_DEVICE basic_string substr(size_type first = 0, size_type n = npos) const {
    const text part = text(*this).part(first, n);
    return {part.data, part.size, heap()};
  }

  IMPEL_HOST_DEVICE int compare(text other) const { return text(*this).compare(other); }
  IMPEL_HOST_DEVICE int compare(size_type first, size_type n, text other) const {
    return text(*this).part(first, n).compare(other);
  }
  IMPEL_HOST_DEVICE bool starts_with(text start) const { return occurs_at(0, start); }
  IMPEL_HOST_DEVICE bool ends_with(text end) const { return end.size <= size() && occurs_at(size() - end.size, end); }
  IMPEL_HOST_DEVICE bool contains(text wanted) const { return find(wanted) != npos; }

  IMPEL_HOST_DEVICE size_type find(text wanted, size_type from = 0) const {
    return first_where(from, size() + 1, [&](size_type i) { return occurs_at(i, wanted); });
  }
  IMPEL_HOST_DEVICE size_type rfind(text wanted, size_type from = npos) const {
    return last_where(from, size() + 1, [&](size_type i) { return occurs_at(i, wanted); });
  }
  IMPEL_HOST_DEVICE size_type find(char wanted, size_type from = 0) const { return find({&wanted, 1}, from); }
  IMPEL_HOST_DEVICE size_type rfind(char wanted, size_type from = npos) const { return rfind({&wanted, 1}, from); }
  IMPEL_HOST_DEVICE size_type find_first_of(text any, size_type from = 0) const {
    return first_where(from, size(), [&](size_type i) { return any.holds(data()[i]); });
  }
  IMPEL_HOST_DEVICE size_type find_first_not_of(text any, size_type from = 0) const {
    return first_where(from, size(), [&](size_type i) { return !any.holds(data()[i]); });
  }
  IMPEL_HOST_DEVICE size_type find_last_of(text any, size_type from = npos) const {
    return last_where(from, size(), [&](size_type i) { return any.holds(data()[i]); });
  }
  IMPEL_HOST_DEVICE size_type find_last_not_of(text any, size_type from = npos) const {
    return last_where(from, size(), [&](size_type i) { return !any.holds(data()[i]); });
  }
  IMPEL_HOST_DEVICE size_type find_first_of(char one, size_type from = 0) const {
    return find_first_of({&one, 1}, from);
  }
  IMPEL_HOST_DEVICE size_type find_first_not_of(char one, size_type from = 0) const {
    return find_first_not_of({&one, 1}, from);
  }
  IMPEL_HOST_DEVICE size_type find_last_of(char one, size_type from = npos) const {
    return find_last_of({&one, 1}, from);
  }
  IMPEL_HOST_DEVICE size_type find_last_not_of(char one, size_type from = npos) const {
    return find_last_not_of({&one, 1}, from);
  }

 private:
  using bytes = vector<char, Inline + 1>;

  static IMPEL_INLINE detail::index signed_size(size_type n) { return static_cast<detail::index>(n); }

  IMPEL_INLINE size_type offset_of(const_iterator position) const {
    return detail::min(static_cast<size_type>(position - begin()), size());
  }

  /// Moves the characters from `tail` on to the earlier position `to`.
  IMPEL_INLINE void move_tail(size_type tail, size_type to) {
    const detail::primitives::swappable_items<detail::span<char>, detail::discard> characters{{data()}, {}};
    characters.rotate(signed_size(to), signed_size(tail), signed_size(size()));
  }

  IMPEL_INLINE bool occurs_at(size_type i, text wanted) const {
    return text(*this).part(i, wanted.size).compare(wanted) == 0;
  }

  template <class Test>
  static IMPEL_INLINE size_type first_where(size_type from, size_type end, const Test& holds) {
    while (from < end && !holds(from)) ++from;
    return from < end ? from : npos;
  }
  template <class Test>
  static IMPEL_INLINE size_type last_where(size_type from, size_type end, const Test& holds) {
    size_type i = detail::min(from, end - 1);
    while (end > 0 && i != npos && !holds(i)) --i;
    return end > 0 ? i : npos;
  }

  bytes bytes_;
};

using string = basic_string<>;

}  // namespace local
IMPEL_NAMESPACE_END
