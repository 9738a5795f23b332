// Comparisons that name the first difference. They compare bytes, so -0.0 differs from 0.0 and a NaN equals itself.
#pragma once

#include <doctest/doctest.h>
#include <impel/copy.hpp>
#include <impel/device_vector.hpp>

#include <algorithm>
#include <cstring>
#include <ostream>
#include <string>
#include <vector>

namespace support {

inline std::string hexadecimal(const unsigned char* bytes, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i)
    text += {"0123456789abcdef"[bytes[i] / 16], "0123456789abcdef"[bytes[i] % 16]};
  return text;
}

/// "none", or where two arrays of `count` elements first differ.
inline std::string difference(const void* actual, const void* expected, std::size_t count, std::size_t element_bytes) {
  if (count == 0 || std::memcmp(actual, expected, count * element_bytes) == 0) return "none";
  const auto* got = static_cast<const unsigned char*>(actual);
  const auto* wanted = static_cast<const unsigned char*>(expected);
  const auto byte = static_cast<std::size_t>(std::mismatch(got, got + count * element_bytes, wanted).first - got);
  const std::size_t i = byte / element_bytes;
  return "element " + std::to_string(i) + " of " + std::to_string(count) + " has the bytes " +
         hexadecimal(got + i * element_bytes, element_bytes) + ", not " +
         hexadecimal(wanted + i * element_bytes, element_bytes);
}

template <class T>
std::string difference(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size()) {
    return std::to_string(actual.size()) + " elements, not " + std::to_string(expected.size());
  }
  return support::difference(actual.data(), expected.data(), actual.size(), sizeof(T));
}

template <class T>
std::string difference(const T& actual, const T& expected) {
  return support::difference(&actual, &expected, 1, sizeof(T));
}

template <class T>
std::string difference(const impel::device_vector<T>& actual, const std::vector<T>& expected) {
  std::vector<T> copied(actual.size());
  impel::copy(actual.begin(), actual.end(), copied.data());
  return support::difference(copied, expected);
}

}  // namespace support

/// Ends the test case at the first difference, since a sweep would otherwise repeat it a hundred times.
#define REQUIRE_SAME(actual, ...) REQUIRE_EQ(support::difference(actual, __VA_ARGS__), "none")
