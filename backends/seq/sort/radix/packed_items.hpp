// The radix sort's scratch format: a key and its value side by side, with no padding. A packed item moves in one step,
// and a pass over packed items writes one stream for each bucket, however many columns the input has.
#pragma once

#include <cstring>

#include "../../../base/columns.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

template <std::size_t Bytes>
struct packed_item {
  unsigned char bytes[Bytes];
};

template <class Keys, class Values, class Item>
void pack(const Keys& keys, const Values& values, index i, Item& item) {
  unsigned char* at = item.bytes;
  const auto put = [&](const auto* column) {
    std::memcpy(at, static_cast<const void*>(column + i), sizeof(*column));
    at += sizeof(*column);
  };
  detail::for_each_column(put, keys);
  detail::for_each_column(put, values);
}

template <class Keys, class Values, class Item>
void unpack(const Item& item, const Keys& keys, const Values& values, index i) {
  const unsigned char* at = item.bytes;
  const auto get = [&](auto* column) {
    std::memcpy(static_cast<void*>(column + i), at, sizeof(*column));
    at += sizeof(*column);
  };
  detail::for_each_column(get, keys);
  detail::for_each_column(get, values);
}

/// Reads an element that was packed from `Columns`, and advances `at` past it.
template <class Columns>
struct packed_reader;

template <class T>
struct packed_reader<span<T>> {
  static T read(const unsigned char*& at) {
    slot<T> element;
    std::memcpy(static_cast<void*>(__builtin_addressof(element)), at, sizeof(T));
    at += sizeof(T);
    return element.value;
  }
};

template <class Value, class Reference, class... Columns>
struct packed_reader<zipped<Value, Reference, Columns...>> {
  static Value read(const unsigned char*& at) { return Value{packed_reader<Columns>::read(at)...}; }
};

/// Returns the encoded key of a packed item.
template <class Keys, class Encoder>
struct packed_encoder {
  using bits = typename Encoder::bits;
  static constexpr int bit_count = Encoder::bit_count;
  Encoder encode;

  template <class Item>
  bits operator()(const Item& item) const {
    const unsigned char* at = item.bytes;
    value_t<Keys> key = packed_reader<Keys>::read(at);
    return encode(key);
  }
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
