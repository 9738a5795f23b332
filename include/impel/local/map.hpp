/// \file
/// `std::map` for one thread, in a kernel or on the host. Memory is as for local::vector. Operations take O(log n)
/// expected steps. Iterators and references stay valid until their element is erased, or the map is moved.
///
/// `try_insert` is the form that returns false when memory is out; `try_emplace` means what it does in std::map.
#pragma once

#include "detail/tree.hpp"

IMPEL_NAMESPACE_BEGIN
namespace local {

template <class Key, class T, std::size_t Inline = detail::local::default_inline_v<pair<Key, T>>,
          class Compare = less<Key>>
class map : public detail::local::tree<Key, pair<const Key, T>, Compare, Inline>,
            public detail::local::compared_by_elements<map<Key, T, Inline, Compare>> {
  using tree = detail::local::tree<Key, pair<const Key, T>, Compare, Inline>;

 public:
  using mapped_type = T;
  using tree::tree;
  using typename tree::iterator;
  using typename tree::value_type;

  template <class... Args>
  IMPEL_HOST_DEVICE pair<iterator, bool> try_emplace(const Key& key, Args&&... args) {
    return this->place(key, [&] { return value_type(key, T(static_cast<Args&&>(args)...)); });
  }

  IMPEL_HOST_DEVICE pair<iterator, bool> insert_or_assign(const Key& key, const T& value) {
    return insert_or_assign(key, T(value));
  }
  IMPEL_HOST_DEVICE pair<iterator, bool> insert_or_assign(const Key& key, T&& value) {
    const iterator found = this->find(key);
    if (found == this->end()) return try_emplace(key, static_cast<T&&>(value));
    found->second = static_cast<T&&>(value);
    return {found, false};
  }

  IMPEL_HOST_DEVICE T& operator[](const Key& key) { return try_emplace(key).first->second; }

  IMPEL_HOST_DEVICE T& at(const Key& key) { return present(this->find(key))->second; }
  IMPEL_HOST_DEVICE const T& at(const Key& key) const { return present(this->find(key))->second; }

 private:
  template <class Iterator>
  IMPEL_INLINE Iterator present(Iterator found) const {
    if (found == this->end()) detail::this_thread::fail<std::out_of_range>("impel: local::map::at found no such key");
    return found;
  }
};

}  // namespace local
IMPEL_NAMESPACE_END
