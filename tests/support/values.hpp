// Awkward value types, and functors over them. None has padding, so comparing bytes compares every field.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <type_traits>

#include "../../backends/base/config.hpp"
#include "random.hpp"

namespace support {

/// A key and a payload, with no default constructor and no operators.
template <class Field, int Count>
struct record {
  Field fields[Count];

  explicit record(generator& random) {
    for (Field& field : fields) field = static_cast<Field>(random());
    fields[0] |= 1;  // invertible, so that `compose` forgets nothing
  }
};

using bytes_3 = record<std::uint8_t, 3>;
using bytes_12 = record<std::uint32_t, 3>;
using bytes_32 = record<std::uint64_t, 4>;
using bytes_64 = record<std::uint64_t, 8>;
using bytes_96 = record<std::uint64_t, 12>;
using bytes_200 = record<std::uint64_t, 25>;

template <class T>
T random_value(generator& random) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(random());
  } else {
    return T(random);
  }
}

template <class T>
std::vector<T> random_values(std::size_t n, generator& random) {
  return tabulated(n, [&](std::size_t /*i*/) { return random_value<T>(random); });
}

/// A record's first field, or an integer itself.
template <class T>
IMPEL_HOST_DEVICE auto& key_of(T& value) {
  if constexpr (std::is_integral_v<T>) {
    return value;
  } else {
    return value.fields[0];
  }
}

template <class T>
void set_key(T& value, std::uint64_t key) {
  key_of(value) = static_cast<std::remove_reference_t<decltype(key_of(value))>>(key);
}

struct key_less {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& a, const T& b) const {
    return key_of(a) < key_of(b);
  }
};

struct key_equal {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& a, const T& b) const {
    return key_of(a) == key_of(b);
  }
};

struct is_odd {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& item) const {
    return key_of(item) % 2 != 0;
  }
};

/// Composes records as the affine maps x -> fields[0] * x + fields[k]. Associative, and far from commutative.
struct compose {
  template <class Field, int Count>
  IMPEL_HOST_DEVICE record<Field, Count> operator()(record<Field, Count> a, const record<Field, Count>& b) const {
    for (int k = 0; k < Count; ++k) {
      a.fields[k] = static_cast<Field>(a.fields[k] * b.fields[0] + (k == 0 ? 0 : b.fields[k]));
    }
    return a;
  }
};

/// The positions [first, last) that a value stands for.
struct interval {
  std::uint32_t first;
  std::uint32_t last;
};

/// Element i is [i + 1, i + 2), which leaves [0, 1) for an initial value.
inline std::vector<interval> unit_intervals(std::size_t n) {
  return tabulated(
      n, [](std::size_t i) { return interval{static_cast<std::uint32_t>(i + 1), static_cast<std::uint32_t>(i + 2)}; });
}

/// Joins intervals, and raises a flag if it ever sees two that are not real and adjacent, even if the result is unused.
struct join {
  std::uint8_t* misused;

  IMPEL_HOST_DEVICE interval operator()(interval a, interval b) const {
    if (a.first >= a.last || a.last != b.first || b.first >= b.last) *misused = 1;
    return {a.first, b.last};
  }
};

}  // namespace support

TYPE_TO_STRING_AS("3 bytes", support::bytes_3);
TYPE_TO_STRING_AS("12 bytes", support::bytes_12);
TYPE_TO_STRING_AS("32 bytes", support::bytes_32);
TYPE_TO_STRING_AS("64 bytes", support::bytes_64);
TYPE_TO_STRING_AS("96 bytes", support::bytes_96);
TYPE_TO_STRING_AS("200 bytes", support::bytes_200);
