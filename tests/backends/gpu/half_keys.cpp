// 16-bit floating-point keys take the radix sorts. Outside CUDA, a type of the test's own stands in for the vendor's.
#include <impel/functional.hpp>
#include <impel/sort.hpp>

#include "support/sort_inputs.hpp"
#include "support/sweep.hpp"

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
using half_type = __half;
using bfloat_type = __nv_bfloat16;
#else
/// The upper half of a float.
struct bfloat_type {
  std::uint16_t bits;

  IMPEL_HOST_DEVICE explicit operator float() const {
    return impel::detail::bit_cast<float>(std::uint32_t{bits} << 16);
  }
  IMPEL_HOST_DEVICE bool operator<(bfloat_type other) const { return float{*this} < float{other}; }
  IMPEL_HOST_DEVICE bool operator>(bfloat_type other) const { return other < *this; }
};
using half_type = bfloat_type;

template <>
inline constexpr bool impel::detail::is_half_float_v<bfloat_type> = true;
#endif

namespace {

using namespace support;
namespace gpu = impel::detail::gpu;

template <class Key>
Key from_bits(std::uint16_t bits) {
  Key key;
  std::memcpy(static_cast<void*>(&key), &bits, sizeof key);
  return key;
}

/// Sorts random bit patterns, with zeros of both signs in place of NaNs, and expects the order of their floats.
template <class Key, template <class> class Compare>
void check_sort(std::size_t n, gpu::sort_path path) {
  trial test{n};
  const auto keys = tabulated(n, [&](std::size_t /*i*/) {
    const auto bits = static_cast<std::uint16_t>(test.random());
    return from_bits<Key>(std::isnan(static_cast<float>(from_bits<Key>(bits))) ? bits & 0x8000 : bits);
  });
  const auto floats = tabulated(n, [&](std::size_t i) { return static_cast<float>(keys[i]); });
  const auto order = stable_order(floats, Compare<float>());

  impel::device_vector<Key> sorted = keys;
  impel::device_vector<std::uint32_t> origins = identity_order(n);
  gpu::sort_trace = {path};
  impel::sort_by_key(sorted.begin(), sorted.end(), origins.begin(), Compare<Key>());
  CHECK(gpu::sort_trace[path] == gpu::sort_outcome::finished);
  gpu::sort_trace = {};
  REQUIRE_SAME(origins, order);
  REQUIRE_SAME(sorted, gathered(keys, order));
}

}  // namespace

TEST_SUITE_BEGIN("half keys");

TEST_CASE("16-bit floats sort as their values do") {
  for (const gpu::sort_path path : {gpu::sort_path::multiway_merge, gpu::sort_path::lsd_radix}) {
    check_sort<half_type, impel::less>(20'001, path);
    check_sort<bfloat_type, impel::greater>(20'001, path);
  }
}

TEST_SUITE_END;
