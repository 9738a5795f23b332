// A case of compile_time.py: one fill.
#include <thrust/device_vector.h>
#include <thrust/fill.h>

void set_to_one(thrust::device_vector<float>& values) { thrust::fill(values.begin(), values.end(), 1.0F); }
