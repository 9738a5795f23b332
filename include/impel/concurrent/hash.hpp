/// \file
/// The concurrent containers' default hash: for numbers, enumerations and pointers, for pairs and tuples of such keys,
/// and for any type whose equal values have equal bytes. The containers mix its result, so a hash of your own need
/// only tell keys apart.
#pragma once

#include "../detail/primitives/views.hpp"
#include "../pair.hpp"
#include "../tuple.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

IMPEL_INLINE std::uint64_t
hash_after(std::uint64_t earlier, std::uint64_t part) {
  return detail::scrambled(earlier) + part;
}

}  // namespace detail

template <class Key>
struct hash {
  IMPEL_INLINE std::uint64_t operator()(const Key& key) const {
    static_assert(std::is_floating_point_v<Key> || std::has_unique_object_representations_v<Key>,
                  "impel: this key has padding or floating-point members, so its container needs a hash of yours");
    if constexpr (std::is_floating_point_v<Key>) {
      if (key == 0) return 0;  // -0.0 too
    }
    std::uint64_t words[detail::divide_up(sizeof(Key), 8)] = {};
    IMPEL_MEMCPY(words, static_cast<const void*>(__builtin_addressof(key)), sizeof(Key));
    std::uint64_t result = 0;
    for (const std::uint64_t word : words) result = detail::hash_after(result, word);
    return result;
  }
};

template <class First, class Second>
struct hash<pair<First, Second>> {
  IMPEL_INLINE std::uint64_t operator()(const pair<First, Second>& key) const {
    return detail::hash_after(hash<First>()(key.first), hash<Second>()(key.second));
  }
};

template <class... Fields>
struct hash<tuple<Fields...>> {
  IMPEL_INLINE std::uint64_t operator()(const tuple<Fields...>& key) const {
    return of_fields(key, std::index_sequence_for<Fields...>{});
  }

 private:
  template <std::size_t... Positions>
  static IMPEL_INLINE std::uint64_t of_fields(const tuple<Fields...>& key, std::index_sequence<Positions...> /*all*/) {
    std::uint64_t result = 0;
    ((result = detail::hash_after(result, hash<Fields>()(detail::field<Positions>(key)))), ...);
    return result;
  }
};

IMPEL_NAMESPACE_END
