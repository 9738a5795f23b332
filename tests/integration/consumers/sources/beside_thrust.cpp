// impel:: and NVIDIA's thrust:: in one file, in either order.
#ifdef IMPEL_FIRST
#include <impel/impel.hpp>
#endif

#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

#include <cstdio>
#include <impel/impel.hpp>
#include <type_traits>

static_assert(!std::is_same_v<thrust::device_vector<int>, impel::device_vector<int>>);

int main() {
  thrust::device_vector<int> values(100);
  thrust::sequence(values.begin(), values.end());
  const int* first = thrust::raw_pointer_cast(values.data());
  std::printf("%d %d\n", thrust::reduce(values.begin(), values.end()),
              impel::reduce(impel::device, first, first + 100));
}
