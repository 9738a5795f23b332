/// \file
/// `float2`, `float3` and `float4`, the same of double, int and uint, and make_float2 and its kin. They have the
/// members x, y, z and w, and no portable operators.
///
/// Under the cuda and hip backends they are the vendor's own types. Elsewhere they are aggregates with CUDA's layout: a
/// vector of two is aligned to its size, one of three as its elements, and one of four to 16 bytes.
#pragma once

#include "detail/config.hpp"

#ifdef IMPEL_DETAIL_VECTOR_TYPES_HEADER
#include IMPEL_DETAIL_VECTOR_TYPES_HEADER

#define IMPEL_DETAIL_VECTOR_TYPES_2_AND_3(name, T) \
  using ::name##2;                                 \
  using ::name##3;                                 \
  using ::make_##name##2;                          \
  using ::make_##name##3;
#define IMPEL_DETAIL_VECTOR_TYPE_4(name, T) \
  using ::name##4;                          \
  using ::make_##name##4;

#else

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define IMPEL_DETAIL_VECTOR_TYPES_2_AND_3(name, T)                           \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                         \
  struct name##3 { T x, y, z; };                                             \
  IMPEL_INLINE constexpr name##2 make_##name##2(T x, T y) { return {x, y}; } \
  IMPEL_INLINE constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }
#define IMPEL_DETAIL_VECTOR_TYPE_4(name, T)     \
  struct alignas(16) name##4 { T x, y, z, w; }; \
  IMPEL_INLINE constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// NOLINTEND(bugprone-macro-parentheses)

#endif

IMPEL_NAMESPACE_BEGIN

IMPEL_DETAIL_VECTOR_TYPES_2_AND_3(float, float)
IMPEL_DETAIL_VECTOR_TYPES_2_AND_3(double, double)
IMPEL_DETAIL_VECTOR_TYPES_2_AND_3(int, int)
IMPEL_DETAIL_VECTOR_TYPES_2_AND_3(uint, unsigned)
IMPEL_DETAIL_VECTOR_TYPE_4(float, float)
IMPEL_DETAIL_VECTOR_TYPE_4(int, int)
IMPEL_DETAIL_VECTOR_TYPE_4(uint, unsigned)

#if defined(IMPEL_DETAIL_VECTOR_TYPES_HEADER) && IMPEL_DETAIL_DEPRECATES_DOUBLE4
/// CUDA 13 deprecates its double4 for double4_16a, which has the same layout.
using double4 = ::double4_16a;
IMPEL_INLINE double4
make_double4(double x, double y, double z, double w) {
  return {x, y, z, w};
}
#else
IMPEL_DETAIL_VECTOR_TYPE_4(double, double)
#endif

IMPEL_NAMESPACE_END

#undef IMPEL_DETAIL_VECTOR_TYPES_2_AND_3
#undef IMPEL_DETAIL_VECTOR_TYPE_4
