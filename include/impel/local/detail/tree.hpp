// The ordered container behind local::map and local::set: a treap (Seidel and Aragon, 1996), with no recursion. A
// node's priority is a hash of its number, so it is not stored.
#pragma once

#include "../../functional.hpp"
#include "node_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::local {

namespace adl {
template <class Tree, class Value>
class tree_iterator {
 public:
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = std::remove_const_t<Value>;
  using difference_type = std::ptrdiff_t;
  using pointer = Value*;
  using reference = Value&;

  tree_iterator() = default;
  template <class Other, require<std::is_same_v<const Other, Value> && !std::is_same_v<Other, Value>> = 0>
  IMPEL_INLINE tree_iterator(const tree_iterator<Tree, Other>& other) : tree_(other.tree_), node_(other.node_) {}

  IMPEL_INLINE Value& operator*() const { return tree_->nodes_[node_].storage.value; }
  IMPEL_INLINE Value* operator->() const { return __builtin_addressof(**this); }

  IMPEL_INLINE tree_iterator& operator++() { return *this = {tree_, tree_->neighbour(node_, 1)}; }
  IMPEL_INLINE tree_iterator& operator--() { return *this = {tree_, tree_->neighbour(node_, 0)}; }
  IMPEL_INLINE tree_iterator operator++(int) {
    const tree_iterator former = *this;
    ++*this;
    return former;
  }
  IMPEL_INLINE tree_iterator operator--(int) {
    const tree_iterator former = *this;
    --*this;
    return former;
  }

  template <class Other>
  IMPEL_INLINE bool operator==(const tree_iterator<Tree, Other>& other) const {
    return node_ == other.node_;
  }
  template <class Other>
  IMPEL_INLINE bool operator!=(const tree_iterator<Tree, Other>& other) const {
    return node_ != other.node_;
  }

 private:
  friend Tree;
  template <class, class>
  friend class tree_iterator;

  IMPEL_INLINE tree_iterator(const Tree* tree, node_number node) : tree_(tree), node_(node) {}

  const Tree* tree_ = nullptr;
  node_number node_ = no_node;
};

/// `Value` is the key itself, or a pair that starts with it.
template <class Key, class Value, class Compare, std::size_t Inline>
class tree {
  static_assert(Inline > 0, "impel: a local container holds at least one element inline");
  static constexpr bool is_set = std::is_same_v<Key, Value>;

 public:
  using key_type = Key;
  using value_type = Value;
  using key_compare = Compare;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using const_iterator = tree_iterator<tree, const Value>;
  using iterator = tree_iterator<tree, std::conditional_t<is_set, const Value, Value>>;
  using reverse_iterator = impel::reverse_iterator<iterator>;
  using const_reverse_iterator = impel::reverse_iterator<const_iterator>;

  IMPEL_INLINE tree() : tree(heap_view()) {}
  IMPEL_INLINE explicit tree(heap_view heap) : tree(Compare(), heap) {}
  IMPEL_INLINE explicit tree(const Compare& before, heap_view heap = {}) : nodes_(heap), before_(before) {}
  template <class Iterator, require<is_iterator_v<Iterator>> = 0>
  IMPEL_HOST_DEVICE tree(Iterator first, Iterator last, heap_view heap = {}) : tree(heap) {
    insert(first, last);
  }
  IMPEL_HOST_DEVICE tree(std::initializer_list<Value> values, heap_view heap = {})
      : tree(values.begin(), values.end(), heap) {}
  IMPEL_HOST_DEVICE tree(const tree& other) : tree(other.before_, other.heap()) { insert(other.begin(), other.end()); }
  IMPEL_HOST_DEVICE tree(tree&& other) noexcept : tree(other.before_, other.heap()) { take(other); }
  IMPEL_HOST_DEVICE ~tree() { clear(); }

  IMPEL_HOST_DEVICE tree& operator=(const tree& other) {
    if (this == &other) return *this;
    clear();
    inherit_heap(other.heap());
    before_ = other.before_;
    insert(other.begin(), other.end());
    return *this;
  }
  IMPEL_HOST_DEVICE tree& operator=(tree&& other) noexcept {
    if (this == &other) return *this;
    clear();
    before_ = other.before_;
    take(other);
    return *this;
  }

  IMPEL_INLINE heap_view heap() const { return nodes_.heap(); }
  IMPEL_HOST_DEVICE void inherit_heap(heap_view heap) {
    nodes_.inherit_heap(heap);
    if constexpr (holds_containers_v<Value>) nodes_.for_each([&](Value& value) { local::pass_on_heap(value, heap); });
  }

  IMPEL_INLINE bool empty() const { return size_ == 0; }
  IMPEL_INLINE size_type size() const { return size_; }
  IMPEL_INLINE Compare key_comp() const { return before_; }

  IMPEL_INLINE iterator begin() { return {this, neighbour(no_node, 1)}; }
  IMPEL_INLINE iterator end() { return {this, no_node}; }
  IMPEL_INLINE const_iterator begin() const { return {this, neighbour(no_node, 1)}; }
  IMPEL_INLINE const_iterator end() const { return {this, no_node}; }
  IMPEL_INLINE const_iterator cbegin() const { return begin(); }
  IMPEL_INLINE const_iterator cend() const { return end(); }
  IMPEL_INLINE reverse_iterator rbegin() { return reverse_iterator(end()); }
  IMPEL_INLINE reverse_iterator rend() { return reverse_iterator(begin()); }
  IMPEL_INLINE const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  IMPEL_INLINE const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }

  // ---- Searches.

  IMPEL_INLINE iterator find(const Key& key) { return {this, locate(key).match}; }
  IMPEL_INLINE const_iterator find(const Key& key) const { return {this, locate(key).match}; }
  IMPEL_INLINE bool contains(const Key& key) const { return locate(key).match != no_node; }
  IMPEL_INLINE size_type count(const Key& key) const { return contains(key) ? 1 : 0; }
  IMPEL_INLINE iterator lower_bound(const Key& key) { return {this, locate(key).not_less}; }
  IMPEL_INLINE const_iterator lower_bound(const Key& key) const { return {this, locate(key).not_less}; }
  IMPEL_INLINE iterator upper_bound(const Key& key) { return {this, first_greater(key)}; }
  IMPEL_INLINE const_iterator upper_bound(const Key& key) const { return {this, first_greater(key)}; }
  IMPEL_INLINE pair<iterator, iterator> equal_range(const Key& key) { return {lower_bound(key), upper_bound(key)}; }
  IMPEL_INLINE pair<const_iterator, const_iterator> equal_range(const Key& key) const {
    return {lower_bound(key), upper_bound(key)};
  }

  // ---- Changes.

  /// Returns false only if memory has run out. A key that is already present keeps its value.
  [[nodiscard]] IMPEL_HOST_DEVICE bool try_insert(const Value& value) {
    return try_place(key_of(value), [&] { return value; }).first != end();
  }

  IMPEL_HOST_DEVICE pair<iterator, bool> insert(const Value& value) {
    return place(key_of(value), [&]() -> const Value& { return value; });
  }
  IMPEL_HOST_DEVICE pair<iterator, bool> insert(Value&& value) {
    return place(key_of(value), [&]() -> Value&& { return static_cast<Value&&>(value); });
  }
  IMPEL_HOST_DEVICE iterator insert(const_iterator /*hint*/, const Value& value) { return insert(value).first; }
  IMPEL_HOST_DEVICE iterator insert(const_iterator /*hint*/, Value&& value) {
    return insert(static_cast<Value&&>(value)).first;
  }
  template <class Iterator, require<is_iterator_v<Iterator>> = 0>
  IMPEL_HOST_DEVICE void insert(Iterator first, Iterator last) {
    for (; first != last; ++first) insert(*first);
  }
  IMPEL_HOST_DEVICE void insert(std::initializer_list<Value> values) { insert(values.begin(), values.end()); }
  template <class... Args>
  IMPEL_HOST_DEVICE pair<iterator, bool> emplace(Args&&... args) {
    return insert(Value(static_cast<Args&&>(args)...));
  }

  IMPEL_HOST_DEVICE iterator erase(const_iterator position) {
    const node_number erased = position.node_;
    if (erased == no_node) return end();
    const node_number following = neighbour(erased, 1);
    const node_number(&children)[2] = nodes_[erased].children;
    while (children[0] != no_node || children[1] != no_node) {
      const bool right_rises =
          children[0] == no_node || (children[1] != no_node && has_priority_over(children[1], children[0]));
      rotate_up(children[right_rises ? 1 : 0]);
    }
    link_to(erased) = no_node;
    nodes_[erased].storage.value.~Value();
    nodes_.give_back(erased);
    --size_;
    return {this, following};
  }
  IMPEL_HOST_DEVICE iterator erase(const_iterator first, const_iterator last) {
    while (first != last) first = erase(first);
    return {this, last.node_};
  }
  IMPEL_HOST_DEVICE size_type erase(const Key& key) {
    const size_type former = size_;
    erase(const_iterator(find(key)));
    return former - size_;
  }

  IMPEL_HOST_DEVICE void clear() {
    nodes_.for_each([](Value& value) { value.~Value(); });
    nodes_.release();
    root_ = no_node;
    size_ = 0;
  }

 protected:
  /// Inserts make() unless `key` is present. If memory has run out, it reports that and returns some other element.
  template <class Make>
  IMPEL_HOST_DEVICE pair<iterator, bool> place(const Key& key, const Make& make) {
    const pair<iterator, bool> placed = try_place(key, make);
    if (placed.first != end()) return placed;
    heap().report_exhaustion(nodes_.next_segment_bytes());
    return {begin(), false};
  }

 private:
  template <class, class>
  friend class tree_iterator;

  struct location {
    node_number match = no_node;
    node_number not_less = no_node;
    node_number parent = no_node;  // of the leaf where the key would go
    int side = 0;
  };

  static IMPEL_INLINE const Key& key_of(const Value& value) {
    if constexpr (is_set) {
      return value;
    } else {
      return value.first;
    }
  }

  static IMPEL_INLINE bool has_priority_over(node_number a, node_number b) {
    return detail::scrambled(a + std::uint64_t{1}) > detail::scrambled(b + std::uint64_t{1});
  }

  IMPEL_HOST_DEVICE location locate(const Key& key) const {
    location found;
    for (node_number at = root_; at != no_node; at = nodes_[at].children[found.side]) {
      found.parent = at;
      found.side = before_(key_of(nodes_[at].storage.value), key) ? 1 : 0;
      if (found.side == 0) found.not_less = at;
    }
    if (found.not_less != no_node && !before_(key, key_of(nodes_[found.not_less].storage.value)))
      found.match = found.not_less;
    return found;
  }

  IMPEL_INLINE node_number first_greater(const Key& key) const {
    const location found = locate(key);
    return found.match != no_node ? neighbour(found.match, 1) : found.not_less;
  }

  /// Returns the next node (side 1) or the previous one (side 0). no_node comes after the last node and before the
  /// first.
  IMPEL_HOST_DEVICE node_number neighbour(node_number at, int side) const {
    node_number below = at == no_node ? root_ : nodes_[at].children[side];
    if (below != no_node) {
      while (nodes_[below].children[1 - side] != no_node) below = nodes_[below].children[1 - side];
      return below;
    }
    while (at != no_node && nodes_[at].parent != no_node && side_of(at) == side) at = nodes_[at].parent;
    return at == no_node ? no_node : nodes_[at].parent;
  }

  IMPEL_INLINE int side_of(node_number child) const {
    return nodes_[nodes_[child].parent].children[1] == child ? 1 : 0;
  }
  IMPEL_INLINE node_number& link_to(node_number child) {
    return nodes_[child].parent == no_node ? root_ : nodes_[nodes_[child].parent].children[side_of(child)];
  }

  /// Rotates a node above its parent.
  IMPEL_HOST_DEVICE void rotate_up(node_number child) {
    const node_number parent = nodes_[child].parent;
    const int side = side_of(child);
    const node_number inner = nodes_[child].children[1 - side];
    link_to(parent) = child;
    nodes_[child].parent = nodes_[parent].parent;
    nodes_[child].children[1 - side] = parent;
    nodes_[parent].parent = child;
    nodes_[parent].children[side] = inner;
    if (inner != no_node) nodes_[inner].parent = parent;
  }

  template <class Make>
  IMPEL_HOST_DEVICE pair<iterator, bool> try_place(const Key& key, const Make& make) {
    const location found = locate(key);
    const node_number fresh = found.match == no_node ? nodes_.next() : no_node;
    if (fresh == no_node) return {iterator(this, found.match), false};
    tree_node<Value>& node = nodes_[fresh];
    local::pass_on_heap(node.storage.put(make()), heap());
    nodes_.take();
    node.children[0] = node.children[1] = no_node;
    node.parent = found.parent;
    (found.parent == no_node ? root_ : nodes_[found.parent].children[found.side]) = fresh;
    while (node.parent != no_node && has_priority_over(fresh, node.parent)) rotate_up(fresh);
    ++size_;
    return {iterator(this, fresh), true};
  }

  IMPEL_HOST_DEVICE void take(tree& other) {
    nodes_.take_all(other.nodes_);
    root_ = other.root_;
    size_ = other.size_;
    other.root_ = no_node;
    other.size_ = 0;
  }

  node_pool<Value, Inline> nodes_;
  node_number root_ = no_node;
  node_number size_ = 0;
  Compare before_;
};
}  // namespace adl

}  // namespace detail::local
IMPEL_NAMESPACE_END
