// Calls every algorithm once with a user's element, iterator and functor types. The results must equal those for plain
// ints on the host, which the other tests of algorithms/ compare with the standard library.
#pragma once

#include <functional>

#include "inside_kernel.hpp"

namespace user_types {

template <class Types>
struct algorithm_call {
  std::string text;
  std::function<std::ptrdiff_t(fixture<Types>&)> run;
};

template <class Types, class Run>
algorithm_call<Types> make_call(const char* text, Run run) {
  if constexpr (std::is_void_v<std::invoke_result_t<Run, fixture<Types>&>>) {
    return {text, [run](fixture<Types>& s) { return run(s), 0; }};
  } else {
    return {text, run};
  }
}

template <class Column, class Iterator>
std::ptrdiff_t index_in(Column& column, Iterator position) {
  return impel::distance(column.begin(), position);
}

template <class Types>
int number(typename Types::value result) {
  return Types::number_of(result);
}

template <class Types>
inline constexpr bool has_random_access =
    std::is_convertible_v<impel::iterator_traversal_t<decltype(std::declval<typename Types::column&>().begin())>,
                          impel::random_access_traversal_tag>;

#define ALL(column) s.column.begin(), s.column.end()
#define CALL(...) \
  calls.push_back(user_types::make_call<Types>(#__VA_ARGS__, [](fixture<Types>& s) { return __VA_ARGS__; }))

template <class Types>
std::vector<algorithm_call<Types>> all_calls() {
  std::vector<algorithm_call<Types>> calls;

  // Element by element
  CALL(index_in(s.out, impel::copy(ALL(a), s.out.begin())));
  CALL(index_in(s.out, impel::copy_n(s.a.begin(), s.n, s.out.begin())));
  CALL(impel::fill(ALL(a), s.sample));
  CALL(index_in(s.out, impel::fill_n(s.out.begin(), s.n, s.sample)));
  CALL(impel::generate(ALL(a), s.from_index));
  CALL(impel::tabulate(ALL(a), s.from_index));
  CALL(index_in(s.out, impel::transform(ALL(a), s.out.begin(), s.next)));
  CALL(index_in(s.out, impel::transform(ALL(a), s.b.begin(), s.out.begin(), s.join)));
  CALL(index_in(s.a, impel::transform(ALL(a), s.b.begin(), s.a.begin(), s.join)));
  CALL(index_in(s.out, impel::transform_if(ALL(a), s.b.begin(), s.out.begin(), s.next, s.is_odd)));
  CALL(impel::replace(ALL(a), s.sample, Types::make(5)));
  CALL(impel::replace_if(ALL(a), s.b.begin(), s.is_odd, s.sample));
  CALL(index_in(s.out, impel::replace_copy(ALL(a), s.out.begin(), s.sample, Types::make(5))));
  CALL(index_in(s.out, impel::replace_copy_if(ALL(a), s.out.begin(), s.is_odd, s.sample)));
  CALL(index_in(s.out, impel::adjacent_difference(ALL(a), s.out.begin(), s.join)));
  CALL(index_in(s.a, impel::adjacent_difference(ALL(a), s.a.begin(), s.join)));
  CALL(index_in(s.b, impel::swap_ranges(ALL(a), s.b.begin())));
  CALL(impel::reverse(ALL(a)));
  CALL(index_in(s.out, impel::reverse_copy(ALL(a), s.out.begin())));

  // Queries
  CALL(impel::count(ALL(a), s.sample));
  CALL(impel::count_if(ALL(a), s.is_odd));
  CALL(impel::all_of(ALL(a), s.is_small));
  CALL(index_in(s.a, impel::find(ALL(a), s.sample)));
  CALL(index_in(s.a, impel::find_if(ALL(a), s.is_odd)));
  CALL(index_in(s.a, impel::find_if_not(ALL(a), s.is_small)));
  CALL(impel::equal(ALL(a), s.b.begin(), s.equal));
  CALL(index_in(s.a, impel::mismatch(ALL(a), s.b.begin(), s.equal).first));
  CALL(index_in(s.a, impel::min_element(ALL(a), s.less)));
  CALL(index_in(s.a, impel::minmax_element(ALL(a), s.less).second));
  CALL(index_in(s.a, impel::is_sorted_until(ALL(a), s.less)));
  CALL(impel::is_partitioned(ALL(sorted_a), s.is_small));
  CALL(index_in(s.sorted_a, impel::partition_point(ALL(sorted_a), s.is_small)));
  CALL(index_in(s.sorted_a, impel::lower_bound(ALL(sorted_a), s.sample, s.const_less)));
  CALL(index_in(s.sorted_a, impel::equal_range(ALL(sorted_a), s.sample, s.const_less).second));
  CALL(impel::binary_search(ALL(sorted_a), s.sample, s.const_less));
  CALL(index_in(s.positions, impel::lower_bound(ALL(sorted_a), ALL(a), s.positions.begin(), s.less)));
  CALL(index_in(s.positions, impel::upper_bound(ALL(sorted_a), ALL(a), s.positions.begin(), s.less)));
  CALL(index_in(s.positions, impel::binary_search(ALL(sorted_a), ALL(a), s.positions.begin(), s.less)));

  // Reductions and scans
  CALL(number<Types>(impel::reduce(ALL(a), s.sample, s.join)));
  CALL(number<Types>(impel::transform_reduce(ALL(a), s.next, s.sample, s.join)));
  CALL(number<Types>(impel::inner_product(ALL(a), s.b.begin(), s.sample, s.join, s.join)));
  CALL(index_in(s.out,
                impel::reduce_by_key(ALL(a), s.b.begin(), s.out.begin(), s.other_out.begin(), s.equal, s.join).first));
  CALL(index_in(s.out, impel::inclusive_scan(ALL(a), s.out.begin(), s.join)));
  CALL(index_in(s.a, impel::inclusive_scan(ALL(a), s.a.begin(), s.sample, s.join)));
  CALL(index_in(s.out, impel::exclusive_scan(ALL(a), s.out.begin(), s.sample, s.join)));
  CALL(index_in(s.a, impel::exclusive_scan(ALL(a), s.a.begin(), s.sample, s.join)));
  CALL(index_in(s.out, impel::transform_inclusive_scan(ALL(a), s.out.begin(), s.next, s.join)));
  CALL(index_in(s.out, impel::transform_exclusive_scan(ALL(a), s.out.begin(), s.next, s.sample, s.join)));
  CALL(index_in(s.out, impel::inclusive_scan_by_key(ALL(a), s.b.begin(), s.out.begin(), s.equal, s.join)));
  CALL(index_in(s.a, impel::inclusive_scan_by_key(ALL(a), s.b.begin(), s.a.begin(), s.equal, s.join)));
  CALL(index_in(s.out, impel::exclusive_scan_by_key(ALL(a), s.b.begin(), s.out.begin(), s.sample, s.equal, s.join)));
  CALL(index_in(s.b, impel::exclusive_scan_by_key(ALL(a), s.b.begin(), s.b.begin(), s.sample, s.equal, s.join)));

  // Filters
  CALL(index_in(s.out, impel::copy_if(ALL(a), s.out.begin(), s.is_odd)));
  CALL(index_in(s.out, impel::copy_if(ALL(a), s.b.begin(), s.out.begin(), s.is_odd)));
  CALL(index_in(s.out, impel::remove_copy(ALL(a), s.out.begin(), s.sample)));
  CALL(s.clear_tail(s.a, impel::remove(ALL(a), s.sample)));
  CALL(s.clear_tail(s.a, impel::remove_if(ALL(a), s.b.begin(), s.is_odd)));
  CALL(s.clear_tail(s.a, impel::unique(ALL(a), s.equal)));
  CALL(index_in(s.out, impel::unique_copy(ALL(a), s.out.begin(), s.equal)));
  CALL(impel::unique_count(ALL(a), s.equal));
  CALL(index_in(s.out,
                impel::unique_by_key_copy(ALL(a), s.b.begin(), s.out.begin(), s.other_out.begin(), s.equal).first));
  CALL(s.clear_tail(s.a, s.b, impel::unique_by_key(ALL(a), s.b.begin(), s.equal)));
  CALL(index_in(s.a, impel::stable_partition(ALL(a), s.is_odd)));
  CALL(index_in(s.out,
                impel::stable_partition_copy(ALL(a), s.b.begin(), s.out.begin(), s.other_out.begin(), s.is_odd).first));

  // Sorted ranges
  CALL(index_in(s.out, impel::merge(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  CALL(index_in(s.out, impel::merge_by_key(ALL(sorted_a), ALL(sorted_b), s.a.begin(), s.b.begin(), s.out.begin(),
                                           s.other_out.begin(), s.less)
                           .first));
  CALL(index_in(s.out, impel::set_union(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  CALL(index_in(s.out, impel::set_intersection(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  CALL(index_in(s.out, impel::set_difference(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  CALL(index_in(s.out, impel::set_symmetric_difference_by_key(ALL(sorted_a), ALL(sorted_b), s.a.begin(), s.b.begin(),
                                                              s.out.begin(), s.other_out.begin(), s.less)
                           .first));
  CALL(index_in(s.out, impel::set_intersection_by_key(ALL(sorted_a), ALL(sorted_b), s.a.begin(), s.out.begin(),
                                                      s.other_out.begin(), s.less)
                           .first));

  if constexpr (has_random_access<Types>) {
    CALL(impel::sort(ALL(a)));
    CALL(impel::stable_sort(ALL(a), s.less));
    CALL(impel::stable_sort_by_key(ALL(a), s.b.begin(), s.less));
    CALL(impel::sort_by_key(ALL(positions), s.a.begin()));
    CALL(index_in(s.out, impel::gather(ALL(positions), s.a.begin(), s.out.begin())));
    CALL(index_in(s.out, impel::gather_if(ALL(positions), s.b.begin(), s.a.begin(), s.out.begin(), s.is_odd)));
    CALL(impel::scatter(ALL(a), s.positions.begin(), s.out.begin()));
    CALL(impel::scatter_if(ALL(a), s.positions.begin(), s.b.begin(), s.out.begin(), s.is_odd));
    CALL(impel::shuffle(ALL(a), impel::default_random_engine(3)));
    CALL(impel::shuffle_copy(ALL(a), s.out.begin(), impel::default_random_engine(3)));

    // Algorithms that Thrust lacks
    CALL(impel::sort_by_key(ALL(a), s.b.begin(), impel::order_by(s.key_of)));
    CALL(index_in(s.out, impel::top_k(ALL(a), 50, s.out.begin(), s.less)));
    CALL(index_in(s.out,
                  impel::top_k_by_key(ALL(a), s.b.begin(), 50, s.out.begin(), s.other_out.begin(), s.less).first));
    CALL(impel::partial_sort(s.a.begin(), s.a.begin() + s.n / 9, s.a.end(), s.less),
         s.clear_tail(s.a, s.a.begin() + s.n / 9));
    CALL(impel::histogram(ALL(a), ALL(counts), s.key_of));
    CALL(impel::multisplit(ALL(a), ALL(counts), s.key_of));
    CALL(index_in(s.out, impel::run_length_encode(ALL(a), s.out.begin(), s.positions.begin(), s.equal).first));
    CALL(index_in(s.out,
                  impel::run_length_decode(s.a.begin(), s.a.begin() + s.n / 300, s.counts.begin(), s.out.begin())));
    CALL(impel::segmented_sort_by_key(ALL(a), s.b.begin(), ALL(offsets), s.less));
    CALL(index_in(s.out, impel::segmented_inclusive_scan(ALL(a), ALL(offsets), s.out.begin(), s.join)));
    CALL(index_in(s.a, impel::segmented_exclusive_scan(ALL(a), ALL(offsets), s.a.begin(), s.sample, s.join)));
    CALL(index_in(s.out, impel::segmented_reduce(ALL(a), ALL(offsets), s.out.begin(), s.sample, s.join)));
    CALL(impel::reduce_into(ALL(a), s.out.begin(), s.sample, s.join));
    CALL(user_types::run_inside_kernel<true>(s));
    CALL(user_types::run_inside_kernel<false>(s));
  }
  return calls;
}

#undef CALL
#undef ALL

struct plain_ints {
  using value = int;
  using argument = int;
  using column = vector_range<plain_ints, impel::host_vector<int>>;
  using output = column;
  using indices = impel::host_vector<int>;

  IMPEL_HOST_DEVICE static int make(int number) { return number; }
  IMPEL_HOST_DEVICE static int number_of(int x) { return x; }
};

template <class Types>
void check_all_algorithms(int longest = support::length) {
  const auto plain_calls = user_types::all_calls<plain_ints>();
  const auto calls = user_types::all_calls<Types>();
  for (const int n : {0, 1, 2, 33, longest}) {
    const inputs start(n);
    for (std::size_t i = 0; i < calls.size(); ++i) {
      INFO(calls[i].text, " on ", n, " elements");
      fixture<plain_ints> plain(start);
      fixture<Types> tested(start);
      CHECK(calls[i].run(tested) == plain_calls[i].run(plain));
      CHECK(support::difference(tested.read(), plain.read()) == "none");
    }
  }
}

}  // namespace user_types
