// The patterns that CUB has too, against CUB, and top_k against Thrust's full sort. race.hpp has the usage.
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include <cub/cub.cuh>

#include "race.hpp"

namespace {

struct below {
  unsigned bound;
  __host__ __device__ int operator()(std::int64_t i) const { return static_cast<int>(draw(i) % bound); }
};

struct draw_of_run {
  int length;
  __host__ __device__ int operator()(std::int64_t i) const { return static_cast<int>(draw(i / length) >> 1); }
};

/// Lengths up to `longest`; if that is negative, of every magnitude up to its size.
vec<int> offsets_for(int n, int longest) {
  std::vector<int> offsets = {0};
  while (offsets.back() < n) {
    const auto s = static_cast<std::int64_t>(offsets.size());
    const unsigned bound = longest > 0 ? longest : -longest >> draw(-s) % 18;
    offsets.push_back(std::min(n, offsets.back() + static_cast<int>(draw(s) % (bound + 1))));
  }
  return offsets;
}

template <class T>
void sums(const std::string& name, const vec<T>& items, const vec<int>& offsets, peer_scratch& scratch) {
  const int count = static_cast<int>(offsets.size()) - 1;
  vec<T> ours(count);
  vec<T> theirs(count);
  std::size_t bytes = scratch.block.size();
  race(
      name, [&] { impel::segmented_reduce(items.begin(), items.end(), offsets.begin(), offsets.end(), ours.begin()); },
      [&] {
        check(cub::DeviceSegmentedReduce::Sum(raw(scratch.block), bytes, raw(items), raw(theirs), count, raw(offsets),
                                              raw(offsets) + 1));
      },
      [&] { return ours == theirs; });
}

void segments(int n, int longest, peer_scratch& scratch) {
  const std::string shape = " " + std::to_string(n) + (longest > 0 ? " up to " + std::to_string(longest) : " mixed");
  vec<int> offsets = offsets_for(n, longest);
  const int count = static_cast<int>(offsets.size()) - 1;
  const vec<int> keys = tabulated<int>(n, below{1U << 30});
  sums("segmented_reduce i32" + shape, keys, offsets, scratch);
  sums("segmented_reduce f32" + shape, tabulated<float>(n, below{2}), offsets, scratch);  // exact in any order

  vec<int> ours(n);
  vec<int> theirs(n);
  vec<int> our_values(n);
  vec<int> their_values(n);
  std::size_t bytes = scratch.block.size();
  race(
      "segmented_sort" + shape, [&] { our_values = ours = keys; },
      [&] {
        impel::segmented_sort_by_key(ours.begin(), ours.end(), our_values.begin(), offsets.begin(), offsets.end());
      },
      [&] {
        check(cub::DeviceSegmentedSort::StableSortPairs(raw(scratch.block), bytes, raw(keys), raw(theirs), raw(keys),
                                                        raw(their_values), n, count, raw(offsets), raw(offsets) + 1));
      },
      [&] { return ours == theirs && our_values == their_values; });
}

template <class T>
void histogram(const std::string& type, int n, int bins, int high, peer_scratch& scratch) {
  const vec<T> samples = tabulated<T>(n, below{static_cast<unsigned>(high)});
  vec<unsigned> ours(bins);
  vec<unsigned> theirs(bins);
  std::size_t bytes = scratch.block.size();
  using bound = std::common_type_t<T, int>;
  race(
      "histogram " + type + " " + std::to_string(n) + " in " + std::to_string(bins),
      [&] {
        impel::histogram(samples.begin(), samples.end(), ours.begin(), ours.end(),
                         impel::even_bins(bound{0}, static_cast<bound>(high)));
      },
      [&] {
        check(cub::DeviceHistogram::HistogramEven(raw(scratch.block), bytes, raw(samples), raw(theirs), bins + 1,
                                                  bound{0}, static_cast<bound>(high), n));
      },
      [&] { return ours == theirs; });
}

void runs(int n, int length, peer_scratch& scratch) {
  const vec<int> items = tabulated<int>(n, draw_of_run{length});
  vec<int> firsts(n);
  vec<int> ours(n);
  vec<int> theirs(n);
  vec<int> count(1);
  std::size_t bytes = scratch.block.size();
  race(
      "run_length_encode " + std::to_string(n) + " of " + std::to_string(length),
      [&] { impel::run_length_encode(items.begin(), items.end(), firsts.begin(), ours.begin()); },
      [&] {
        check(cub::DeviceRunLengthEncode::Encode(raw(scratch.block), bytes, raw(items), raw(firsts), raw(theirs),
                                                 raw(count), n));
      },
      [&] { return ours == theirs; });
}

void top_k(int n, int k, peer_scratch& scratch) {
  const vec<float> items = tabulated<float>(n, below{1U << 31});
  vec<float> ours(k);
  vec<float> theirs(n);
  // The last reset is impel's, so the check sorts again.
  const auto sort = [&] {
    thrust::sort(thrust::cuda::par(scratch), raw(theirs), raw(theirs) + n, thrust::greater<float>());
  };
  race(
      "top_k " + std::to_string(k) + " of " + std::to_string(n) + " against a sort", [&] { theirs = items; },
      [&] { impel::top_k(items.begin(), items.end(), k, ours.begin()); }, sort,
      [&] { return sort(), impel::equal(ours.begin(), ours.end(), theirs.begin()); });
}

}  // namespace

int main(int argc, char** argv) {
  name_prefix = argc > 1 ? argv[1] : "";
  peer_scratch scratch;
  for (const int n : {70'001, 1'500'003, 20'000'001}) {
    for (const int longest : {6, 60, 600, 6'000, 60'000, n / 2, -n / 8}) {
      if (wanted("segmented")) segments(n, longest, scratch);
    }
    histogram<unsigned char>("u8", n, 256, 256, scratch);
    for (const int bins : {10, 2'000, 100'000}) histogram<int>("i32", n, bins, 1'000'003, scratch);
    histogram<float>("f32", n, 256, 1 << 20, scratch);
    for (const int length : {3, 1'000}) runs(n, length, scratch);
  }
  top_k(1 << 24, 100, scratch);
}
