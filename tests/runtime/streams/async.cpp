// thrust::async: events, futures and the order that after() gives.
#include <impel/impel.hpp>

#include <thrust/async/copy.h>
#include <thrust/async/for_each.h>
#include <thrust/async/reduce.h>
#include <thrust/async/scan.h>
#include <thrust/async/sort.h>

#include "support/sizes.hpp"
#include "support/time_step.hpp"

using namespace support;

TEST_SUITE_BEGIN("async");

TEST_CASE("a chain of calls runs in order, from the host and back") {
  numbers wanted = numbers_below(1'000, 1);
  numbers returned(wanted.size());
  device_numbers data(wanted.size());
  auto arrived =
      thrust::async::copy(thrust::host, thrust::device, wanted.data(), wanted.data() + wanted.size(), data.begin());
  auto sorted = thrust::async::sort(thrust::device.after(arrived), data.begin(), data.end());
  auto scanned = thrust::async::inclusive_scan(thrust::device.after(sorted), data.begin(), data.end(), data.begin(),
                                               thrust::bit_xor<int>());
  thrust::async::copy(thrust::device.after(scanned), thrust::host, data.begin(), data.end(), returned.data()).wait();

  std::sort(wanted.begin(), wanted.end());
  std::partial_sum(wanted.begin(), wanted.end(), wanted.begin(), std::bit_xor<>());
  REQUIRE_SAME(returned, wanted);
}

TEST_CASE("a future follows several events") {
  device_numbers data(2 * length, 1);
  const auto middle = data.begin() + length;
  auto low = thrust::async::for_each(data.begin(), middle, add_one());
  auto high = thrust::async::for_each(middle, data.end(), add_one());
  auto sum = thrust::async::reduce(thrust::device.after(low, high), data.begin(), data.end(), std::size_t{5});
  CHECK(sum.get() == 4 * length + 5);
  CHECK(sum.ready());
}

TEST_SUITE_END;
