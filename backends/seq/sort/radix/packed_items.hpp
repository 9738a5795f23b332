// A key and its value side by side, with no padding. Such a row moves in one step, and a pass over such rows writes one
// stream where a pass over columns would write one for each column.
#pragma once

#include <cstring>

#include "../../../base/columns.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

template <std::size_t Bytes>
struct packed_item {
  unsigned char bytes[Bytes];
};

template <class Keys, class Values, class Row>
void pack(const Keys& keys, const Values& values, index i, Row& row) {
  unsigned char* at = row.bytes;
  const auto put = [&](const auto* column) {
    std::memcpy(at, static_cast<const void*>(column + i), sizeof(*column));
    at += sizeof(*column);
  };
  detail::for_each_column(put, keys);
  detail::for_each_column(put, values);
}

template <class Keys, class Values, class Row>
void unpack(const Row& row, const Keys& keys, const Values& values, index i) {
  const unsigned char* at = row.bytes;
  const auto get = [&](auto* column) {
    std::memcpy(static_cast<void*>(column + i), at, sizeof(*column));
    at += sizeof(*column);
  };
  detail::for_each_column(get, keys);
  detail::for_each_column(get, values);
}

/// Reads what was packed from `Columns`, and moves `at` past it.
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

/// The encoded key of a packed row.
template <class Keys, class Encoder>
struct packed_encoder {
  using bits = typename Encoder::bits;
  static constexpr int bit_count = Encoder::bit_count;
  Encoder encode;

  template <class Row>
  bits operator()(const Row& row) const {
    const unsigned char* at = row.bytes;
    value_t<Keys> key = packed_reader<Keys>::read(at);
    return encode(key);
  }
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
