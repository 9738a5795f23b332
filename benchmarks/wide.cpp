// What users bring beyond the yardstick: other distributions, types, comparators and algorithms, at sizes that are no
// power of two. It uses only Thrust's API, and prints what compare.py reads.
//
// Usage:  wide [SIZES [NAME_PREFIX]]     e.g. wide 50000,1500000 sort
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include <sstream>

#include "wide_harness.hpp"
#include "wide_inputs.hpp"

namespace {

template <class Key, class Make, class... Compare>
void sort_keys(const std::string& name, std::size_t n, Make make_key, Compare... before) {
  if (!wanted(name)) return;
  const auto input = make<Key>(n, make_key);
  vec<Key> keys(n);
  measure(
      name, n, [&] { keys = input; }, [&] { thrust::stable_sort(POLICY keys.begin(), keys.end(), before...); },
      [&] { return hash(keys); });
}

template <class Key, class Value = u32, class Make, class... Compare>
void sort_pairs(const std::string& name, std::size_t n, Make make_key, Compare... before) {
  if (!wanted(name)) return;
  const auto input_keys = make<Key>(n, make_key);
  const auto input_values = make<Value>(n, noise<Value>{});
  vec<Key> keys(n);
  vec<Value> values(n);
  const auto reset = [&] {
    keys = input_keys;
    values = input_values;
  };
  measure(
      name, n, reset, [&] { thrust::stable_sort_by_key(POLICY keys.begin(), keys.end(), values.begin(), before...); },
      [&] { return hash(keys) + mix(hash(values)); });
}

template <class Key>
void sort_distributions(const std::string& type, std::size_t n) {
  for (const shape& keys : shapes) sort_pairs<Key>("sort_" + type + "_" + keys.name, n, shaped<Key>{keys.kind, n});
}

void sorts(std::size_t n) {
  sort_distributions<u32>("u32", n);
  sort_distributions<std::int64_t>("i64", n);
  sort_distributions<float>("f32", n);
  sort_distributions<double>("f64", n);
  sort_keys<u8>("sort_keys_u8", n, noise<u8>{});
  sort_keys<u64>("sort_keys_u64", n, noise<u64>{});
  // None is negative: Thrust's CPU systems misplace those, so the hashes would differ.
  sort_keys<int>("sort_keys_descending", n, below{u64{1} << 31}, thrust::greater<int>{});
  sort_pairs<u32, record<4>>("sort_values_16", n, noise<u32>{});
  sort_pairs<u32, record<16>>("sort_values_64", n, noise<u32>{});
  for (const shape& keys : shapes) {
    sort_keys<float>(std::string("sort_magnitude_") + keys.name, n, shaped<float>{keys.kind, n}, by_magnitude{});
  }
  sort_pairs<u32>("sort_last_digits", n, noise<u32>{}, by_last_digits{});
  sort_keys<record<4>>("sort_records_16", n, noise<record<4>>{}, by_first_words{});
  sort_keys<record<16>>("sort_records_64", n, noise<record<16>>{}, by_first_words{});
}

template <class T>
void copies(const std::string& bytes, std::size_t n) {
  const auto input = make<T>(n, noise<T>{});
  vec<T> out(n);
  std::ptrdiff_t count = 0;
  measure(
      "copy_shifted_" + bytes, n, [] {}, [&] { thrust::copy(POLICY input.begin() + 1, input.end(), out.begin()); },
      [&] { return hash(out, n - 1); });
  measure(
      "copy_if_" + bytes, n, [] {},
      [&] { count = thrust::copy_if(POLICY input.begin(), input.end(), out.begin(), one_in{3}) - out.begin(); },
      [&] { return hash(out, count); });
  measure(
      "scan_" + bytes, n, [] {},
      [&] { thrust::inclusive_scan(POLICY input.begin(), input.end(), out.begin(), thrust::plus<T>{}); },
      [&] { return hash(out); });
  T total{};
  measure(
      "reduce_" + bytes, n, [] {}, [&] { total = thrust::reduce(POLICY input.begin(), input.end(), T{}); },
      [&] { return first_word(total); });
}

void keyed(const std::string& runs, std::size_t n, u64 length) {
  const auto keys = make<u32>(n, run_number{length});
  const auto values = make<double>(n, small_whole{});
  vec<u32> out_keys(n);
  vec<double> out(n);
  std::ptrdiff_t count = 0;
  const auto reduce = [&] {
    const auto ends =
        thrust::reduce_by_key(POLICY keys.begin(), keys.end(), values.begin(), out_keys.begin(), out.begin());
    count = ends.second - out.begin();
  };
  measure("reduce_by_key_" + runs, n, [] {}, reduce, [&] { return hash(out_keys, count) + mix(hash(out, count)); });
  measure(
      "scan_by_key_" + runs, n, [] {},
      [&] { thrust::exclusive_scan_by_key(POLICY keys.begin(), keys.end(), values.begin(), out.begin()); },
      [&] { return hash(out); });
  measure(
      "unique_" + runs, n, [&] { out_keys = keys; },
      [&] { count = thrust::unique(POLICY out_keys.begin(), out_keys.end()) - out_keys.begin(); },
      [&] { return hash(out_keys, count); });
}

void reductions(std::size_t n) {
  const auto x = make<double>(n, small_whole{});
  const auto y = make<double>(n, run_number{n / 7});
  const auto words = make<u32>(n, noise<u32>{});
  std::int64_t result = 0;
  const auto scalar = [&](const char* name, auto compute) {
    measure(name, n, [] {}, [&] { result = static_cast<std::int64_t>(compute()); }, [&] { return result; });
  };
  scalar("inner_product", [&] { return thrust::inner_product(POLICY x.begin(), x.end(), y.begin(), 0.0); });
  scalar("sum_of_squares",
         [&] { return thrust::transform_reduce(POLICY x.begin(), x.end(), square{}, 0.0, thrust::plus<double>{}); });
  scalar("count_if", [&] { return thrust::count_if(POLICY words.begin(), words.end(), one_in{5}); });
  scalar("minmax_element",
         [&] { return thrust::minmax_element(POLICY words.begin(), words.end()).first - words.begin(); });
  scalar("find_late", [&] { return thrust::find(POLICY y.begin(), y.end(), 6.0) - y.begin(); });
  scalar("is_sorted", [&] { return thrust::is_sorted(POLICY y.begin(), y.end()); });
}

void filters(std::size_t n) {
  const auto input = make<u32>(n, noise<u32>{});
  vec<u32> data(n);
  vec<u32> rest(n);
  std::ptrdiff_t count = 0;
  const auto filter = [&](const char* name, auto run) {
    measure(name, n, [&] { data = input; }, [&] { count = run() - data.begin(); }, [&] { return hash(data, count); });
  };
  filter("remove_if_few", [&] { return thrust::remove_if(POLICY data.begin(), data.end(), one_in{100}); });
  filter("remove_if_half", [&] { return thrust::remove_if(POLICY data.begin(), data.end(), one_in{2}); });
  filter("stable_partition", [&] { return thrust::stable_partition(POLICY data.begin(), data.end(), one_in{3}); });
  filter("partition_copy", [&] {
    return thrust::stable_partition_copy(POLICY input.begin(), input.end(), data.begin(), rest.begin(), one_in{3})
        .first;
  });
}

void sorted_ranges(std::size_t n) {
  const auto a = make<u32>(n / 2, ramp{1});
  const auto b = make<u32>(n / 2, ramp{2});
  const auto needles = make<u32>(n / 4, below{2 * n});
  const auto positions = make<u32>(n / 4, below{n / 2});
  vec<u32> out(n);
  vec<u32> values(n);
  std::ptrdiff_t count = 0;
  const auto into_out = [&](const char* name, auto run) {
    measure(name, n, [] {}, [&] { count = run() - out.begin(); }, [&] { return hash(out, count); });
  };
  into_out("set_union", [&] { return thrust::set_union(POLICY a.begin(), a.end(), b.begin(), b.end(), out.begin()); });
  into_out("set_intersection",
           [&] { return thrust::set_intersection(POLICY a.begin(), a.end(), b.begin(), b.end(), out.begin()); });
  into_out("set_difference",
           [&] { return thrust::set_difference(POLICY a.begin(), a.end(), b.begin(), b.end(), out.begin()); });
  into_out("merge_by_key", [&] {
    return thrust::merge_by_key(POLICY a.begin(), a.end(), b.begin(), b.end(), b.begin(), a.begin(), values.begin(),
                                out.begin())
        .second;
  });
  into_out("search_unsorted",
           [&] { return thrust::lower_bound(POLICY a.begin(), a.end(), needles.begin(), needles.end(), out.begin()); });
  into_out("search_sorted",
           [&] { return thrust::upper_bound(POLICY a.begin(), a.end(), b.begin(), b.end(), out.begin()); });
  into_out("gather", [&] { return thrust::gather(POLICY positions.begin(), positions.end(), a.begin(), out.begin()); });
}

}  // namespace

int main(int argc, char** argv) {
  std::istringstream sizes(argc > 1 ? argv[1] : "50000,1500000,20000000");
  name_prefix = argc > 2 ? argv[2] : "";
  for (std::string size; std::getline(sizes, size, ',');) {
    const std::size_t n = std::stoull(size);
    sorts(n);
    copies<u8>("1", n);
    copies<record<4>>("16", n);
    copies<record<16>>("64", n);
    keyed("short", n, 3);
    keyed("long", n, n / 3);
    reductions(n);
    filters(n);
    sorted_ranges(n);
  }
}
