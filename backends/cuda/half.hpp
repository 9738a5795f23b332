// Makes CUDA's 16-bit floating-point types radix keys. Declaring them spares every program their large headers.
#pragma once

#include "../base/key_encoding.hpp"

struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <>
inline constexpr bool is_half_float_v<::__half> = true;
template <>
inline constexpr bool is_half_float_v<::__nv_bfloat16> = true;

}  // namespace detail
IMPEL_NAMESPACE_END
