// CUB and cuda::std in the same file as the alias headers.
#include <impel/impel.hpp>

#include <thrust/device_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/detail/cross_system.h>

#include <cub/cub.cuh>
#include <cuda/std/functional>
#include <cuda/std/tuple>
#include <cuda/stream_ref>

#include "cub_scratch.hpp"
#include "support/examples.hpp"

using namespace support;

namespace {

struct product_of_pair {
  __host__ __device__ int operator()(cuda::std::tuple<int, int> row) const {
    return cuda::std::get<0>(row) * cuda::std::get<1>(row);
  }
};

/// Counts its waits, and does them itself.
struct counting_policy : thrust::cuda_cub::execution_policy<counting_policy> {
  int waits = 0;

  friend cudaError_t synchronize_stream(counting_policy& policy) {
    ++policy.waits;
    return cudaStreamSynchronize(thrust::cuda_cub::stream(policy));
  }
};

}  // namespace

TEST_SUITE_BEGIN("beside_cub");

TEST_CASE("CUB takes our vectors and iterators, and agrees with our algorithms") {
  numbers keys = numbers_below(100, 1);
  const device_numbers in = keys;
  device_numbers out(length);
  const auto squares =
      thrust::make_transform_iterator(thrust::make_zip_iterator(in.begin(), in.begin()), product_of_pair());
  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, squares, out.begin(), length);
  });
  CHECK(out[0] == std::inner_product(keys.begin(), keys.end(), keys.begin(), 0));
  CHECK(out[0] == thrust::reduce(squares, squares + length, 0, cuda::std::plus<>()));

  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, in.data().get(), out.data().get(), length);
  });
  std::sort(keys.begin(), keys.end());
  REQUIRE_SAME(out, keys);

  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, out.begin(), out.begin(), length);
  });
  std::partial_sum(keys.begin(), keys.end(), keys.begin());
  REQUIRE_SAME(out, keys);

  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortKeys(scratch, bytes, out.begin(), length, thrust::greater<int>());
  });
  std::reverse(keys.begin(), keys.end());
  REQUIRE_SAME(out, keys);
}

TEST_CASE("CUB's segmented sort reads through its own cached iterators") {
  const device_numbers in = {3, 1, 2, 9, 8};
  const device_numbers offsets = {0, 3, 5};
  device_numbers out(5);
  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, in.data().get(), out.data().get(), 5, 2, offsets.begin(),
                                              offsets.begin() + 1);
  });
  REQUIRE_SAME(out, (numbers{1, 2, 3, 8, 9}));
}

TEST_CASE("a policy takes a cuda::stream_ref, and may wait in its own way") {
  const impel::stream stream;
  device_numbers values(100);
  const auto policy = thrust::cuda::par.on(cuda::stream_ref(stream.native_handle()));
  CHECK(thrust::cuda_cub::stream(policy) == stream.native_handle());

  counting_policy counting;
  thrust::fill(counting, values.begin(), values.end(), 2);
  CHECK(thrust::reduce(counting, values.begin(), values.end()) == 200);
  CHECK(counting.waits == 2);
}

TEST_CASE("cuda_cub::cross_system copies between the systems that it names") {
  thrust::host_system_tag host;
  thrust::device_system_tag device;
  const thrust::cuda_cub::cross_system<thrust::host_system_tag, thrust::device_system_tag> upload(host, device);
  const numbers here = {4, 5, 6};
  numbers back(3);
  device_numbers there(3);
  thrust::copy(upload, here.begin(), here.end(), there.begin());
  thrust::copy_n(upload.rotate(), there.begin(), 3, back.begin());
  CHECK(back == here);
}

TEST_SUITE_END;
