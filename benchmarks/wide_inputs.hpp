// The elements, distributions and functors of wide.cpp. Every sum is exact, so that hashes agree in any order.
#pragma once

#include <type_traits>

#include "wide_harness.hpp"

template <int Words>
struct alignas(16) record {
  u32 words[Words];

  friend HD record operator+(record a, const record& b) {
    for (int w = 0; w < Words; ++w) a.words[w] += b.words[w];
    return a;
  }
};

inline HD u32 first_word(u32 word) { return word; }
template <int Words>
HD u32 first_word(const record<Words>& element) {
  return element.words[0];
}

template <class T>
struct noise {
  HD T operator()(u64 i) const { return static_cast<T>(mix(i)); }
};
template <int Words>
struct noise<record<Words>> {
  HD record<Words> operator()(u64 i) const {
    record<Words> element{};
    for (int w = 0; w < Words; ++w) element.words[w] = static_cast<u32>(mix(i * Words + w));
    return element;
  }
};

enum class distribution { uniform, sorted, reversed, skewed, clustered, few };

struct shape {
  const char* name;
  distribution kind;
};
inline constexpr shape shapes[] = {{"uniform", distribution::uniform},     {"sorted", distribution::sorted},
                                   {"reversed", distribution::reversed},   {"skewed", distribution::skewed},
                                   {"clustered", distribution::clustered}, {"few", distribution::few}};

/// Keys that span their type's positive range, or [0, 1000) for floats.
template <class Key>
struct shaped {
  distribution kind;
  u64 n;

  HD Key operator()(u64 i) const {
    const u64 fraction = fraction_at(i);
    if constexpr (std::is_floating_point_v<Key>) {
      return static_cast<Key>(fraction) * static_cast<Key>(1000 * 0x1p-64);
    } else {
      return static_cast<Key>(fraction >> (64 - 8 * sizeof(Key) + (std::is_signed_v<Key> ? 1 : 0)));
    }
  }

  /// Of 2^64.
  HD u64 fraction_at(u64 i) const {
    const u64 random = mix(i);
    switch (kind) {
      case distribution::sorted:
        return i * (~u64{0} / n);
      case distribution::reversed:
        return (n - 1 - i) * (~u64{0} / n);
      case distribution::skewed:  // as many keys in each octave
        return random >> mix(random) % 32;
      case distribution::clustered:  // a thousand tight clumps
        return mix(random % 1000) ^ random >> 20;
      case distribution::few:
        return mix(random % 11);
      default:
        return random;
    }
  }
};

struct run_number {
  u64 length;
  HD u32 operator()(u64 i) const { return static_cast<u32>(i / length); }
};

struct small_whole {
  HD double operator()(u64 i) const { return static_cast<double>(mix(i) % 7) - 3; }
};

/// Ascending, and two ramps share a quarter of their values.
struct ramp {
  u64 salt;
  HD u32 operator()(u64 i) const { return static_cast<u32>(4 * i + mix(3 * i + salt) % 4); }
};

struct below {
  u64 limit;
  HD u32 operator()(u64 i) const { return static_cast<u32>(mix(i) % limit); }
};

struct one_in {
  u32 period;
  template <class T>
  HD bool operator()(const T& element) const {
    return first_word(element) % period == 0;
  }
};

struct square {
  HD double operator()(double x) const { return x * x; }
};

struct by_magnitude {
  HD bool operator()(float a, float b) const { return (a < 0 ? -a : a) < (b < 0 ? -b : b); }
};

struct by_last_digits {
  HD bool operator()(u32 a, u32 b) const { return a % 100000 < b % 100000; }
};

struct by_first_words {
  template <int Words>
  HD bool operator()(const record<Words>& a, const record<Words>& b) const {
    return a.words[0] != b.words[0] ? a.words[0] < b.words[0] : a.words[1] < b.words[1];
  }
};
