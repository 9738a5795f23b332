// The calls whose kernels check_resources.py inspects: sorts, scans and reductions of 4- and 8-byte types.
#include <impel/execution_policy.hpp>
#include <impel/reduce.hpp>
#include <impel/scan.hpp>
#include <impel/sort.hpp>

#include <cstdint>

struct users_less {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(T a, T b) const {
    return a < b;
  }
};

template <class T>
T reduce_scan_and_sort(T* first, T* last) {
  impel::inclusive_scan(impel::device, first, last, first);
  impel::exclusive_scan(impel::device, first, last, first);
  impel::sort(impel::device, first, last);
  return impel::reduce(impel::device, first, last);
}

template <class Key, class Value>
void sort_pairs(Key* first, Key* last, Value* values) {
  impel::sort_by_key(impel::device, first, last, values);
}

template <class T>
void sort_by_comparison(T* first, T* last, T* values) {
  impel::sort(impel::device, first, last, users_less{});
  impel::sort_by_key(impel::device, first, last, values, users_less{});
}

using std::uint32_t;
using std::uint64_t;

template uint32_t reduce_scan_and_sort(uint32_t*, uint32_t*);
template uint64_t reduce_scan_and_sort(uint64_t*, uint64_t*);
template float reduce_scan_and_sort(float*, float*);
template double reduce_scan_and_sort(double*, double*);
template void sort_pairs(uint32_t*, uint32_t*, uint32_t*);
template void sort_pairs(float*, float*, uint64_t*);
template void sort_pairs(uint64_t*, uint64_t*, uint32_t*);
template void sort_pairs(double*, double*, uint64_t*);
template void sort_by_comparison(uint32_t*, uint32_t*, uint32_t*);
template void sort_by_comparison(uint64_t*, uint64_t*, uint64_t*);
