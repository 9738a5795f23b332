// Every cub::Device* entry point, on impel's vectors and iterators. CUB uses Thrust's names inside, and here those are
// the alias headers'.
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/cub.cuh>
#include <cuda/std/mdspan>

#include "cub_scratch.hpp"
#include "support/examples.hpp"

using namespace support;

#define CUB_CALL(function, ...) \
  with_scratch([&](void* scratch, std::size_t& bytes) { return cub::function(scratch, bytes, __VA_ARGS__); })

namespace {

struct is_odd {
  __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};
struct doubled {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};
struct increment {
  __device__ void operator()(int& x) const { ++x; }
};
/// Adds one to the element that its first argument names.
struct tally {
  int* counts;
  __device__ void operator()(int i, int /*coordinate*/ = 0) const { atomicAdd(counts + i, 1); }
};

constexpr int n = 6;

struct arrays {
  device_numbers keys = {3, 3, 1, 4, 0, 0};
  device_numbers values = {0, 1, 2, 3, 4, 5};
  device_numbers flags = {1, 0, 0, 1, 1, 0};
  device_numbers offsets = {0, 3, 6};
  device_numbers out_keys = device_numbers(n);
  device_numbers out_values = device_numbers(n);
  device_numbers count = device_numbers(1);

  /// Checks the first outputs, and resets all of them so that the next call has to write them again.
  void expect(const numbers& first_keys, const numbers& first_values = {}) {
    CHECK(std::equal(first_keys.begin(), first_keys.end(), numbers(out_keys.begin(), out_keys.end()).begin()));
    CHECK(std::equal(first_values.begin(), first_values.end(), numbers(out_values.begin(), out_values.end()).begin()));
    out_keys = keys;
    out_values = values;
  }
};

int* raw(device_numbers& items) { return items.data().get(); }

}  // namespace

TEST_SUITE_BEGIN("CUB's device calls");

TEST_CASE_FIXTURE(arrays, "radix sorts") {
  CUB_CALL(DeviceRadixSort::SortKeys, raw(keys), raw(out_keys), n);
  expect({0, 0, 1, 3, 3, 4});
  CUB_CALL(DeviceRadixSort::SortKeysDescending, raw(keys), raw(out_keys), n);
  expect({4, 3, 3, 1, 0, 0});
  CUB_CALL(DeviceRadixSort::SortPairs, raw(keys), raw(out_keys), raw(values), raw(out_values), n);
  expect({0, 0, 1, 3, 3, 4}, {4, 5, 2, 0, 1, 3});
  CUB_CALL(DeviceRadixSort::SortPairsDescending, raw(keys), raw(out_keys), raw(values), raw(out_values), n);
  expect({4, 3, 3, 1, 0, 0}, {3, 0, 1, 2, 4, 5});
}

// Sorts the two segments with the four functions whose names start with `sort`.
#define CHECK_SEGMENTED_SORTS(sort)                                                                              \
  CUB_CALL(sort##Keys, raw(keys), raw(out_keys), n, 2, offsets.begin(), offsets.begin() + 1);                    \
  expect({1, 3, 3, 0, 0, 4});                                                                                    \
  CUB_CALL(sort##KeysDescending, raw(keys), raw(out_keys), n, 2, offsets.begin(), offsets.begin() + 1);          \
  expect({3, 3, 1, 4, 0, 0});                                                                                    \
  CUB_CALL(sort##Pairs, raw(values), raw(out_keys), raw(keys), raw(out_values), n, 2, offsets.begin(),           \
           offsets.begin() + 1);                                                                                 \
  expect({0, 1, 2, 3, 4, 5}, {3, 3, 1, 4, 0, 0});                                                                \
  CUB_CALL(sort##PairsDescending, raw(values), raw(out_keys), raw(keys), raw(out_values), n, 2, offsets.begin(), \
           offsets.begin() + 1);                                                                                 \
  expect({2, 1, 0, 5, 4, 3}, {1, 3, 3, 0, 0, 4})

TEST_CASE_FIXTURE(arrays, "segmented sorts") {
  CHECK_SEGMENTED_SORTS(DeviceSegmentedRadixSort::Sort);
  CHECK_SEGMENTED_SORTS(DeviceSegmentedSort::Sort);
  CHECK_SEGMENTED_SORTS(DeviceSegmentedSort::StableSort);
}

TEST_CASE_FIXTURE(arrays, "merge sorts and merges") {
  const thrust::less<int> less;
  const numbers sorted = {0, 0, 1, 3, 3, 4};
  const numbers origins = {4, 5, 2, 0, 1, 3};
  CUB_CALL(DeviceMergeSort::SortKeysCopy, keys.begin(), out_keys.begin(), n, less);
  expect(sorted);
  CUB_CALL(DeviceMergeSort::StableSortKeysCopy, keys.begin(), out_keys.begin(), n, less);
  expect(sorted);
  CUB_CALL(DeviceMergeSort::SortKeys, out_keys.begin(), n, less);
  expect(sorted);
  CUB_CALL(DeviceMergeSort::StableSortKeys, out_keys.begin(), n, less);
  expect(sorted);
  CUB_CALL(DeviceMergeSort::SortPairs, out_keys.begin(), out_values.begin(), n, less);
  expect(sorted, origins);
  CUB_CALL(DeviceMergeSort::StableSortPairs, out_keys.begin(), out_values.begin(), n, less);
  expect(sorted, origins);
  CUB_CALL(DeviceMergeSort::SortPairsCopy, keys.begin(), values.begin(), out_keys.begin(), out_values.begin(), n, less);
  expect(sorted, origins);

  CUB_CALL(DeviceMerge::MergeKeys, values.begin(), 3, offsets.begin(), 3, out_keys.begin(), less);
  expect({0, 0, 1, 2, 3, 6});
  CUB_CALL(DeviceMerge::MergePairs, values.begin(), keys.begin(), 3, offsets.begin(), flags.begin(), 3,
           out_keys.begin(), out_values.begin(), less);
  expect({0, 0, 1, 2, 3, 6}, {3, 1, 3, 1, 0, 0});
}

TEST_CASE_FIXTURE(arrays, "reductions") {
  const thrust::plus<int> plus;
  CUB_CALL(DeviceReduce::Reduce, keys.begin(), out_keys.begin(), n, plus, 1);
  expect({12});
  CUB_CALL(DeviceReduce::Sum, keys.begin(), out_keys.begin(), n);
  expect({11});
  CUB_CALL(DeviceReduce::Min, keys.begin(), out_keys.begin(), n);
  expect({0});
  CUB_CALL(DeviceReduce::Max, keys.begin(), out_keys.begin(), n);
  expect({4});
  CUB_CALL(DeviceReduce::ArgMin, keys.begin(), out_keys.begin(), out_values.begin(), n);
  expect({0}, {4});
  CUB_CALL(DeviceReduce::ArgMax, keys.begin(), out_keys.begin(), out_values.begin(), n);
  expect({4}, {3});
  CUB_CALL(DeviceReduce::TransformReduce, keys.begin(), out_keys.begin(), n, plus, doubled(), 0);
  expect({22});
  CUB_CALL(DeviceReduce::ReduceByKey, keys.begin(), out_keys.begin(), values.begin(), out_values.begin(), count.begin(),
           plus, n);
  expect({3, 1, 4, 0}, {1, 2, 3, 9});
  CUB_CALL(DeviceRunLengthEncode::Encode, keys.begin(), out_keys.begin(), out_values.begin(), count.begin(), n);
  expect({3, 1, 4, 0}, {2, 1, 1, 2});
  CUB_CALL(DeviceRunLengthEncode::NonTrivialRuns, keys.begin(), out_keys.begin(), out_values.begin(), count.begin(), n);
  expect({0, 4}, {2, 2});
}

TEST_CASE_FIXTURE(arrays, "segmented reductions") {
  const auto starts = offsets.begin();
  CUB_CALL(DeviceSegmentedReduce::Reduce, keys.begin(), out_keys.begin(), 2, starts, starts + 1, thrust::plus<>(), 1);
  expect({8, 5});
  CUB_CALL(DeviceSegmentedReduce::Sum, keys.begin(), out_keys.begin(), 2, starts, starts + 1);
  expect({7, 4});
  CUB_CALL(DeviceSegmentedReduce::Min, keys.begin(), out_keys.begin(), 2, starts, starts + 1);
  expect({1, 0});
  CUB_CALL(DeviceSegmentedReduce::Max, keys.begin(), out_keys.begin(), 2, starts, starts + 1);
  expect({3, 4});

  using extremum = cub::KeyValuePair<int, int>;
  thrust::device_vector<extremum> extrema(2);
  CUB_CALL(DeviceSegmentedReduce::ArgMin, keys.begin(), extrema.begin(), 2, starts, starts + 1);
  CHECK(extremum(extrema[0]).key == 2);
  CUB_CALL(DeviceSegmentedReduce::ArgMax, keys.begin(), extrema.begin(), 2, starts, starts + 1);
  CHECK(extremum(extrema[1]).value == 4);
}

TEST_CASE_FIXTURE(arrays, "scans") {
  const thrust::plus<int> plus;
  CUB_CALL(DeviceScan::ExclusiveSum, keys.begin(), out_keys.begin(), n);
  expect({0, 3, 6, 7, 11, 11});
  CUB_CALL(DeviceScan::ExclusiveScan, keys.begin(), out_keys.begin(), plus, 1, n);
  expect({1, 4, 7, 8, 12, 12});
  CUB_CALL(DeviceScan::InclusiveSum, keys.begin(), out_keys.begin(), n);
  expect({3, 6, 7, 11, 11, 11});
  CUB_CALL(DeviceScan::InclusiveScan, keys.begin(), out_keys.begin(), plus, n);
  expect({3, 6, 7, 11, 11, 11});
  CUB_CALL(DeviceScan::InclusiveScanInit, keys.begin(), out_keys.begin(), plus, 1, n);
  expect({4, 7, 8, 12, 12, 12});
  CUB_CALL(DeviceScan::ExclusiveSumByKey, keys.begin(), values.begin(), out_keys.begin(), n);
  expect({0, 0, 0, 0, 0, 4});
  CUB_CALL(DeviceScan::ExclusiveScanByKey, keys.begin(), values.begin(), out_keys.begin(), plus, 1, n);
  expect({1, 1, 1, 1, 1, 5});
  CUB_CALL(DeviceScan::InclusiveSumByKey, keys.begin(), values.begin(), out_keys.begin(), n);
  expect({0, 1, 2, 3, 4, 9});
  CUB_CALL(DeviceScan::InclusiveScanByKey, keys.begin(), values.begin(), out_keys.begin(), plus, n);
  expect({0, 1, 2, 3, 4, 9});
}

TEST_CASE_FIXTURE(arrays, "selections and partitions") {
  CUB_CALL(DeviceSelect::Flagged, values.begin(), flags.begin(), out_keys.begin(), count.begin(), n);
  expect({0, 3, 4});
  CUB_CALL(DeviceSelect::If, values.begin(), out_keys.begin(), count.begin(), n, is_odd());
  expect({1, 3, 5});
  CUB_CALL(DeviceSelect::FlaggedIf, values.begin(), keys.begin(), out_keys.begin(), count.begin(), n, is_odd());
  expect({0, 1, 2});
  CUB_CALL(DeviceSelect::Unique, keys.begin(), out_keys.begin(), count.begin(), n);
  expect({3, 1, 4, 0});
  CUB_CALL(DeviceSelect::UniqueByKey, keys.begin(), values.begin(), out_keys.begin(), out_values.begin(), count.begin(),
           n);
  expect({3, 1, 4, 0}, {0, 2, 3, 4});
  CHECK(count[0] == 4);
  CUB_CALL(DevicePartition::Flagged, values.begin(), flags.begin(), out_keys.begin(), count.begin(), n);
  expect({0, 3, 4, 5, 2, 1});
  CUB_CALL(DevicePartition::If, values.begin(), out_keys.begin(), count.begin(), n, is_odd());
  expect({1, 3, 5, 4, 2, 0});
}

TEST_CASE_FIXTURE(arrays, "adjacent differences") {
  const thrust::minus<int> minus;
  CUB_CALL(DeviceAdjacentDifference::SubtractLeftCopy, keys.begin(), out_keys.begin(), n, minus);
  expect({3, 0, -2, 3, -4, 0});
  CUB_CALL(DeviceAdjacentDifference::SubtractLeft, out_keys.begin(), n, minus);
  expect({3, 0, -2, 3, -4, 0});
  CUB_CALL(DeviceAdjacentDifference::SubtractRightCopy, keys.begin(), out_keys.begin(), n, minus);
  expect({0, 2, -3, 4, 0, 0});
  CUB_CALL(DeviceAdjacentDifference::SubtractRight, out_keys.begin(), n, minus);
  expect({0, 2, -3, 4, 0, 0});
}

TEST_CASE_FIXTURE(arrays, "histograms") {
  CUB_CALL(DeviceHistogram::HistogramEven, keys.begin(), raw(out_keys), 4, 0, 6, n);
  expect({3, 2, 1});
  CUB_CALL(DeviceHistogram::HistogramRange, keys.begin(), raw(out_keys), 3, raw(offsets), n);
  expect({3, 3});

  // The keys are three pixels of two channels. CUB 3 takes its per-channel arguments as arrays.
#if CUB_VERSION >= 300000
  const cuda::std::array<int*, 2> counts = {raw(out_keys), raw(out_values)};
  const cuda::std::array<const int*, 2> bounds = {raw(offsets), raw(offsets)};
  const cuda::std::array<int, 2> levels = {3, 3}, lowest = {0, 0}, highest = {6, 6};  // NOLINT(*-isolate-declaration)
#else
  int* counts[] = {raw(out_keys), raw(out_values)};
  const int* bounds[] = {raw(offsets), raw(offsets)};
  const int levels[] = {3, 3}, lowest[] = {0, 0}, highest[] = {6, 6};  // NOLINT(*-isolate-declaration)
#endif
  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::MultiHistogramEven<2, 2>(scratch, bytes, keys.begin(), counts, levels, lowest, highest,
                                                          3);
  });
  expect({2, 1}, {1, 2});
  with_scratch([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::MultiHistogramRange<2, 2>(scratch, bytes, keys.begin(), counts, levels, bounds, 3);
  });
  expect({2, 1}, {1, 2});
}

TEST_CASE_FIXTURE(arrays, "batched copies") {
  thrust::device_vector<int*> sources = {raw(values)};
  thrust::device_vector<int*> targets = {raw(out_keys)};
  CUB_CALL(DeviceMemcpy::Batched, sources.begin(), targets.begin(), thrust::make_counting_iterator(12), 1);
  expect({0, 1, 2, 0});
  CUB_CALL(DeviceCopy::Batched, sources.begin(), targets.begin(), thrust::make_counting_iterator(3), 1);
  expect({0, 1, 2, 4});
}

TEST_CASE_FIXTURE(arrays, "loops and transforms") {
  const tally add_one{raw(out_keys)};
  CUB_CALL(DeviceFor::Bulk, n, add_one);
  expect({1, 1, 1, 1, 1, 1});
  // Static extents crash nvcc 12.9, with NVIDIA's Thrust too.
  CUB_CALL(DeviceFor::ForEachInExtents, cuda::std::dextents<int, 1>(2), add_one);
  expect({4, 4, 1});
  CUB_CALL(DeviceFor::ForEach, out_keys.begin(), out_keys.end(), increment());
  CUB_CALL(DeviceFor::ForEachN, out_keys.begin(), 2, increment());
  expect({5, 5, 2, 5, 1, 1});
  CUB_CALL(DeviceFor::ForEachCopy, keys.begin(), keys.end(), add_one);
  CUB_CALL(DeviceFor::ForEachCopyN, keys.begin(), 2, add_one);
  expect({5, 4, 1, 8, 1, 0});

  CHECK(cub::DeviceTransform::Transform(keys.begin(), out_keys.begin(), n, doubled()) == cudaSuccess);
  expect({6, 6, 2, 8, 0, 0});
  CHECK(cub::DeviceTransform::TransformStableArgumentAddresses(keys.begin(), out_keys.begin(), n, doubled()) ==
        cudaSuccess);
  expect({6, 6, 2, 8, 0, 0});
}

#if CUB_VERSION >= 300200
namespace {
struct seven {
  __device__ int operator()() const { return 7; }
};
}  // namespace

TEST_CASE_FIXTURE(arrays, "the calls that CCCL 3.1 and 3.2 added") {
  CHECK(cub::DeviceTransform::Fill(out_keys.begin(), n, 9) == cudaSuccess);
  expect({9, 9, 9, 9, 9, 9});
  CHECK(cub::DeviceTransform::Generate(out_keys.begin(), n, seven()) == cudaSuccess);
  expect({7, 7, 7, 7, 7, 7});
  CHECK(cub::DeviceTransform::TransformIf(values.begin(), out_keys.begin(), n, is_odd(), doubled()) == cudaSuccess);
  expect({3, 2, 1, 6, 0, 10});

  const cuda::std::layout_left::mapping layout(cuda::std::extents<int, 2>{});
  CHECK(cub::DeviceFor::ForEachInLayout(layout, tally{raw(out_keys)}) == cudaSuccess);
  expect({4, 4, 1});
  CUB_CALL(DeviceCopy::Copy, cuda::std::mdspan(raw(values), n), cuda::std::mdspan(raw(out_keys), n));
  expect({0, 1, 2, 3, 4, 5});

  const auto unsorted = cuda::execution::require(cuda::execution::determinism::not_guaranteed,
                                                 cuda::execution::output_ordering::unsorted);
  CUB_CALL(DeviceTopK::MaxKeys, keys.begin(), out_keys.begin(), n, 1, unsorted);
  expect({4});
  CUB_CALL(DeviceTopK::MinKeys, keys.begin(), out_keys.begin(), n, 1, unsorted);
  expect({0});
  CUB_CALL(DeviceTopK::MaxPairs, keys.begin(), out_keys.begin(), values.begin(), out_values.begin(), n, 1, unsorted);
  expect({4}, {3});
  CUB_CALL(DeviceTopK::MinPairs, values.begin(), out_keys.begin(), keys.begin(), out_values.begin(), n, 1, unsorted);
  expect({0}, {3});
}
#endif

TEST_SUITE_END;
