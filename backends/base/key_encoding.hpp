// Radix keys: unsigned integers whose order is that of the keys they encode.
//
// An encoder has a type `bits`, a constant `bit_count` (only that many low bits may differ) and a call from key to
// bits. Sorts move the keys themselves and encode on the fly, so an encoding need not be invertible.
#pragma once

#include <type_traits>

#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
inline constexpr bool is_radix_key_v = std::is_arithmetic_v<T> && sizeof(T) <= 8 && !std::is_same_v<T, long double>;

/// Whether T is a vendor's 16-bit floating-point class, with the sign in its top bit and the magnitude below it. Each
/// vendor's folder specialises this. Such a type can be encoded too, though it is not an arithmetic type.
template <class T>
inline constexpr bool is_half_float_v = false;

template <class T>
inline constexpr bool is_encodable_v = is_radix_key_v<T> || is_half_float_v<T>;

enum class direction { ascending, descending };

/// The encoder for numbers. -0.0 and +0.0 compare equal, and a NaN sorts beyond the infinity of its sign.
template <class T, direction Direction>
struct arithmetic_encoder {
  using bits = unsigned_of<sizeof(T)>;
  static constexpr int bit_count = std::is_same_v<T, bool> ? 1 : 8 * sizeof(T);

  IMPEL_INLINE bits operator()(T key) const {
    constexpr bits top = bits{1} << (bit_count - 1);
    constexpr bits all = top | (top - 1);
    bits code = 0;
    if constexpr (std::is_floating_point_v<T> || is_half_float_v<T>) {
      // Convert sign-magnitude to offset binary, which has a single zero and keeps trailing zero bits constant.
      const auto raw = detail::bit_cast<bits>(key);
      code = static_cast<bits>((raw & top) != 0 ? bits{0} - raw : raw | top);
    } else {
      code = static_cast<bits>(static_cast<bits>(key) ^ (std::is_signed_v<T> ? top : 0));
    }
    return Direction == direction::ascending ? code : static_cast<bits>(all - code);
  }

  /// The inverse, for floating-point keys. It gives +0.0 for both zeros.
  IMPEL_INLINE T key_of(bits code) const {
    constexpr bits top = bits{1} << (bit_count - 1);
    const bits ascending = Direction == direction::ascending ? code : ~code;
    return detail::bit_cast<T>((ascending & top) != 0 ? ascending ^ top : bits{0} - ascending);
  }
};

/// The comparator that agrees with an encoder. It is a strict weak order whatever the keys are.
template <class Encoder>
struct encoded_less {
  Encoder encode;

  template <class A, class B>
  IMPEL_INLINE bool operator()(A&& a, B&& b) const {
    return encode(a) < encode(b);
  }
};

/// The same for a key of several words: it compares those of the first encoder, and if they are equal, calls `rest`.
template <class Encoder, class Rest>
struct encoded_less_then {
  Encoder encode;
  Rest rest;

  template <class A, class B>
  IMPEL_INLINE bool operator()(A&& a, B&& b) const {
    return encode(a) == encode(b) ? rest(a, b) : encode(a) < encode(b);
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
