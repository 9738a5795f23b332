// A case of compile_time.py: one sort_by_key and one reduce.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

float sort_and_sum(thrust::device_vector<int>& keys, thrust::device_vector<float>& values) {
  thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
  return thrust::reduce(values.begin(), values.end());
}
