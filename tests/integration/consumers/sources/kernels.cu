#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

int sort_and_sum(thrust::device_vector<int>& values) {
  thrust::sort(values.begin(), values.end());
  return thrust::reduce(values.begin(), values.end());
}
