#include <cstdio>
#include <impel/device_vector.hpp>
#include <impel/reduce.hpp>
#include <impel/sort.hpp>
#include <vector>

// Large enough to run in parallel, and to need scratch memory.
void PART() {  // NOLINT(readability-identifier-naming): the build names it
  std::vector<long> descending(100'000);
  long next = 100'000;
  for (long& value : descending) value = next--;
  impel::device_vector<long> values(descending.begin(), descending.end());
  impel::sort(values.begin(), values.end());
  std::printf("backend %d sum %ld\n", IMPEL_DEVICE_BACKEND, impel::reduce(values.begin(), values.begin() + 1000));
}
