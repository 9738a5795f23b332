// How code deep inside a user's functor finds the error slot of the launch that runs it.
//
// Any device function can read its kernel's global offset. impel's kernels use only the last of three dimensions, so
// the offsets of the other two carry the slot's address. A user's own kernel has no such offsets.
#pragma once

#include <sycl/sycl.hpp>

#include "../base/error_slot.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::sycl::error_offset {

// DPC++ wants each global id to fit an int. An offset has a marker in bit 30, and 28 bits of the address.
inline constexpr std::size_t marker = std::size_t{1} << 30;
inline constexpr std::size_t radix = std::size_t{1} << 28;

// SYCL 2020 deprecates offsets, and has nothing else that every function of a kernel can read.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

inline ::sycl::nd_range<3> range_with(const error_slot* errors, std::size_t blocks, std::size_t threads) {
  const std::size_t number = reinterpret_cast<std::uintptr_t>(errors) / alignof(error_slot);
  const ::sycl::id<3> offset(marker + number / radix, marker + number % radix, 0);
  return {{1, 1, blocks * threads}, {1, 1, threads}, errors != nullptr ? offset : ::sycl::id<3>()};
}

inline error_slot* read() {
  const ::sycl::id<3> offset = ::sycl::ext::oneapi::this_work_item::get_nd_item<3>().get_offset();
  const std::size_t high = offset[0] - marker;
  const std::size_t low = offset[1] - marker;
  if (high >= radix || low >= radix) return nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address was passed as a number
  return reinterpret_cast<error_slot*>((high * radix + low) * alignof(error_slot));
}

#pragma clang diagnostic pop

}  // namespace detail::sycl::error_offset
IMPEL_NAMESPACE_END
