// A pool of numbered tree nodes that never move. The first `Inline` nodes are in the object, and each further segment
// doubles the capacity.
#pragma once

#include "../vector.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::local {

using node_number = std::uint32_t;
inline constexpr node_number no_node = UINT32_MAX;

template <class Value>
struct tree_node {
  slot<Value> storage;
  node_number children[2];  // in a free node, children[0] links to the next free node
  node_number parent;       // a free node is its own parent
};

/// The pool's owner constructs and destroys the values.
template <class Value, std::size_t Inline>
class node_pool {
 public:
  using node = tree_node<Value>;

  IMPEL_INLINE explicit node_pool(heap_view heap) : segments_(heap) {}
  node_pool(const node_pool&) = delete;
  node_pool& operator=(const node_pool&) = delete;
  IMPEL_HOST_DEVICE ~node_pool() { release(); }

  IMPEL_INLINE heap_view heap() const { return segments_.heap(); }
  IMPEL_INLINE void inherit_heap(heap_view heap) {
    if (segments_.empty()) segments_.inherit_heap(heap);
  }

  IMPEL_INLINE node& operator[](node_number number) const {
    if (number < Inline) return const_cast<node&>(inline_[number]);
    const int segment = detail::log2_of(number / Inline);
    return segments_.data()[segment][number - (Inline << segment)];
  }

  /// Calls f(value) for each node in use.
  template <class F>
  IMPEL_HOST_DEVICE void for_each(const F& f) const {
    for (node_number number = 0; number < used_; ++number) {
      if ((*this)[number].parent != number) f((*this)[number].storage.value);
    }
  }

  /// Returns the node that `take` would allocate, or no_node if memory has run out.
  IMPEL_HOST_DEVICE node_number next() {
    if (first_free_ != no_node) return first_free_;
    return used_ < capacity() || grow() ? used_ : no_node;
  }
  IMPEL_INLINE void take() { first_free_ != no_node ? first_free_ = (*this)[first_free_].children[0] : ++used_; }

  IMPEL_INLINE void give_back(node_number number) {
    (*this)[number].parent = number;
    (*this)[number].children[0] = first_free_;
    first_free_ = number;
  }

  IMPEL_INLINE std::size_t next_segment_bytes() const { return capacity() * sizeof(node); }

  IMPEL_HOST_DEVICE void release() {
    while (!segments_.empty()) {
      node* const segment = segments_.back();
      segments_.pop_back();
      heap().deallocate(segment, next_segment_bytes());
    }
    used_ = 0;
    first_free_ = no_node;
  }

  /// Moves all of the other pool's nodes into this one, which must have been released. The other's values are
  /// destroyed.
  IMPEL_HOST_DEVICE void take_all(node_pool& other) {
    for (node_number number = 0; number < other.used_ && number < Inline; ++number) {
      node& from = other.inline_[number];
      node& to = inline_[number];
      to.children[0] = from.children[0];
      to.children[1] = from.children[1];
      to.parent = from.parent;
      if (from.parent == number) continue;
      to.storage.put(static_cast<Value&&>(from.storage.value));
      from.storage.value.~Value();
    }
    const heap_view former = heap();
    segments_.~segment_list();  // assignment would keep our heap, from which the segments did not come
    ::new (static_cast<void*>(&segments_)) segment_list(static_cast<segment_list&&>(other.segments_));
    inherit_heap(former);
    used_ = other.used_;
    first_free_ = other.first_free_;
    other.release();
  }

 private:
  using segment_list = impel::local::vector<node*, 4>;

  IMPEL_INLINE std::size_t capacity() const { return Inline << segments_.size(); }

  IMPEL_HOST_DEVICE bool grow() {
    if (2 * capacity() >= no_node) return false;
    block_guard unless_used{heap(), heap().allocate(next_segment_bytes()), next_segment_bytes()};
    if (unless_used.block == nullptr || !segments_.try_push_back(static_cast<node*>(unless_used.block))) return false;
    unless_used.block = nullptr;
    return true;
  }

  segment_list segments_;
  node_number used_ = 0;
  node_number first_free_ = no_node;
  node inline_[Inline];
};

}  // namespace detail::local
IMPEL_NAMESPACE_END
