// A Thrust program in two files. It prints its device system, and a result that is right only if both files agree.
#include <thrust/device_vector.h>

#include <cstdio>
#include <vector>

int sort_and_sum(thrust::device_vector<int>& values);

int main() {
  const std::vector<int> given{30, 10, 20};
  thrust::device_vector<int> values(given.begin(), given.end());
  const int sum = sort_and_sum(values);
  std::printf("system %d first %d sum %d\n", THRUST_DEVICE_SYSTEM, static_cast<int>(values[0]), sum);
}
