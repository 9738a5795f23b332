// Every algorithm once, for one kind of element, iterator and functor. It must do what it does to plain ints on the
// host, which algorithms/ and primitives/ compare with the standard library.
#pragma once

#include <functional>

#include "inside_kernel.hpp"

namespace kinds {

template <class Kind>
struct step {
  std::string call;
  std::function<std::ptrdiff_t(stage<Kind>&)> run;
};

template <class Kind, class Run>
step<Kind> make_step(const char* call, Run run) {
  if constexpr (std::is_void_v<std::invoke_result_t<Run, stage<Kind>&>>) {
    return {call, [run](stage<Kind>& s) { return run(s), 0; }};
  } else {
    return {call, run};
  }
}

template <class Column, class Iterator>
std::ptrdiff_t place(Column& column, Iterator position) {
  return impel::distance(column.begin(), position);
}

template <class Kind>
int number(typename Kind::value result) {
  return Kind::number_of(result);
}

template <class Kind>
inline constexpr bool has_random_access =
    std::is_convertible_v<impel::iterator_traversal_t<decltype(std::declval<typename Kind::column&>().begin())>,
                          impel::random_access_traversal_tag>;

#define ALL(column) s.column.begin(), s.column.end()
#define STEP(...) steps.push_back(kinds::make_step<Kind>(#__VA_ARGS__, [](stage<Kind>& s) { return __VA_ARGS__; }))

template <class Kind>
std::vector<step<Kind>> tour() {
  std::vector<step<Kind>> steps;

  // Element by element
  STEP(place(s.out, impel::copy(ALL(a), s.out.begin())));
  STEP(place(s.out, impel::copy_n(s.a.begin(), s.n, s.out.begin())));
  STEP(impel::fill(ALL(a), s.some));
  STEP(place(s.out, impel::fill_n(s.out.begin(), s.n, s.some)));
  STEP(impel::generate(ALL(a), s.from_index));
  STEP(impel::tabulate(ALL(a), s.from_index));
  STEP(place(s.out, impel::transform(ALL(a), s.out.begin(), s.next)));
  STEP(place(s.out, impel::transform(ALL(a), s.b.begin(), s.out.begin(), s.join)));
  STEP(place(s.a, impel::transform(ALL(a), s.b.begin(), s.a.begin(), s.join)));
  STEP(place(s.out, impel::transform_if(ALL(a), s.b.begin(), s.out.begin(), s.next, s.is_odd)));
  STEP(impel::replace(ALL(a), s.some, Kind::make(5)));
  STEP(impel::replace_if(ALL(a), s.b.begin(), s.is_odd, s.some));
  STEP(place(s.out, impel::replace_copy(ALL(a), s.out.begin(), s.some, Kind::make(5))));
  STEP(place(s.out, impel::replace_copy_if(ALL(a), s.out.begin(), s.is_odd, s.some)));
  STEP(place(s.out, impel::adjacent_difference(ALL(a), s.out.begin(), s.join)));
  STEP(place(s.a, impel::adjacent_difference(ALL(a), s.a.begin(), s.join)));
  STEP(place(s.b, impel::swap_ranges(ALL(a), s.b.begin())));
  STEP(impel::reverse(ALL(a)));
  STEP(place(s.out, impel::reverse_copy(ALL(a), s.out.begin())));

  // Queries
  STEP(impel::count(ALL(a), s.some));
  STEP(impel::count_if(ALL(a), s.is_odd));
  STEP(impel::all_of(ALL(a), s.is_small));
  STEP(place(s.a, impel::find(ALL(a), s.some)));
  STEP(place(s.a, impel::find_if(ALL(a), s.is_odd)));
  STEP(place(s.a, impel::find_if_not(ALL(a), s.is_small)));
  STEP(impel::equal(ALL(a), s.b.begin(), s.equal));
  STEP(place(s.a, impel::mismatch(ALL(a), s.b.begin(), s.equal).first));
  STEP(place(s.a, impel::min_element(ALL(a), s.less)));
  STEP(place(s.a, impel::minmax_element(ALL(a), s.less).second));
  STEP(place(s.a, impel::is_sorted_until(ALL(a), s.less)));
  STEP(impel::is_partitioned(ALL(sorted_a), s.is_small));
  STEP(place(s.sorted_a, impel::partition_point(ALL(sorted_a), s.is_small)));
  STEP(place(s.sorted_a, impel::lower_bound(ALL(sorted_a), s.some, s.const_less)));
  STEP(place(s.sorted_a, impel::equal_range(ALL(sorted_a), s.some, s.const_less).second));
  STEP(impel::binary_search(ALL(sorted_a), s.some, s.const_less));
  STEP(place(s.positions, impel::lower_bound(ALL(sorted_a), ALL(a), s.positions.begin(), s.less)));
  STEP(place(s.positions, impel::upper_bound(ALL(sorted_a), ALL(a), s.positions.begin(), s.less)));
  STEP(place(s.positions, impel::binary_search(ALL(sorted_a), ALL(a), s.positions.begin(), s.less)));

  // Reductions and scans
  STEP(number<Kind>(impel::reduce(ALL(a), s.some, s.join)));
  STEP(number<Kind>(impel::transform_reduce(ALL(a), s.next, s.some, s.join)));
  STEP(number<Kind>(impel::inner_product(ALL(a), s.b.begin(), s.some, s.join, s.join)));
  STEP(place(s.out,
             impel::reduce_by_key(ALL(a), s.b.begin(), s.out.begin(), s.other_out.begin(), s.equal, s.join).first));
  STEP(place(s.out, impel::inclusive_scan(ALL(a), s.out.begin(), s.join)));
  STEP(place(s.a, impel::inclusive_scan(ALL(a), s.a.begin(), s.some, s.join)));
  STEP(place(s.out, impel::exclusive_scan(ALL(a), s.out.begin(), s.some, s.join)));
  STEP(place(s.a, impel::exclusive_scan(ALL(a), s.a.begin(), s.some, s.join)));
  STEP(place(s.out, impel::transform_inclusive_scan(ALL(a), s.out.begin(), s.next, s.join)));
  STEP(place(s.out, impel::transform_exclusive_scan(ALL(a), s.out.begin(), s.next, s.some, s.join)));
  STEP(place(s.out, impel::inclusive_scan_by_key(ALL(a), s.b.begin(), s.out.begin(), s.equal, s.join)));
  STEP(place(s.a, impel::inclusive_scan_by_key(ALL(a), s.b.begin(), s.a.begin(), s.equal, s.join)));
  STEP(place(s.out, impel::exclusive_scan_by_key(ALL(a), s.b.begin(), s.out.begin(), s.some, s.equal, s.join)));
  STEP(place(s.b, impel::exclusive_scan_by_key(ALL(a), s.b.begin(), s.b.begin(), s.some, s.equal, s.join)));

  // Filters
  STEP(place(s.out, impel::copy_if(ALL(a), s.out.begin(), s.is_odd)));
  STEP(place(s.out, impel::copy_if(ALL(a), s.b.begin(), s.out.begin(), s.is_odd)));
  STEP(place(s.out, impel::remove_copy(ALL(a), s.out.begin(), s.some)));
  STEP(s.cut(s.a, impel::remove(ALL(a), s.some)));
  STEP(s.cut(s.a, impel::remove_if(ALL(a), s.b.begin(), s.is_odd)));
  STEP(s.cut(s.a, impel::unique(ALL(a), s.equal)));
  STEP(place(s.out, impel::unique_copy(ALL(a), s.out.begin(), s.equal)));
  STEP(impel::unique_count(ALL(a), s.equal));
  STEP(place(s.out, impel::unique_by_key_copy(ALL(a), s.b.begin(), s.out.begin(), s.other_out.begin(), s.equal).first));
  STEP(s.cut(s.a, s.b, impel::unique_by_key(ALL(a), s.b.begin(), s.equal)));
  STEP(place(s.a, impel::stable_partition(ALL(a), s.is_odd)));
  STEP(place(s.out,
             impel::stable_partition_copy(ALL(a), s.b.begin(), s.out.begin(), s.other_out.begin(), s.is_odd).first));

  // Sorted ranges
  STEP(place(s.out, impel::merge(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  STEP(place(s.out, impel::merge_by_key(ALL(sorted_a), ALL(sorted_b), s.a.begin(), s.b.begin(), s.out.begin(),
                                        s.other_out.begin(), s.less)
                        .first));
  STEP(place(s.out, impel::set_union(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  STEP(place(s.out, impel::set_intersection(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  STEP(place(s.out, impel::set_difference(ALL(sorted_a), ALL(sorted_b), s.out.begin(), s.less)));
  STEP(place(s.out, impel::set_symmetric_difference_by_key(ALL(sorted_a), ALL(sorted_b), s.a.begin(), s.b.begin(),
                                                           s.out.begin(), s.other_out.begin(), s.less)
                        .first));
  STEP(place(s.out, impel::set_intersection_by_key(ALL(sorted_a), ALL(sorted_b), s.a.begin(), s.out.begin(),
                                                   s.other_out.begin(), s.less)
                        .first));

  if constexpr (has_random_access<Kind>) {
    STEP(impel::sort(ALL(a)));
    STEP(impel::stable_sort(ALL(a), s.less));
    STEP(impel::stable_sort_by_key(ALL(a), s.b.begin(), s.less));
    STEP(impel::sort_by_key(ALL(positions), s.a.begin()));
    STEP(place(s.out, impel::gather(ALL(positions), s.a.begin(), s.out.begin())));
    STEP(place(s.out, impel::gather_if(ALL(positions), s.b.begin(), s.a.begin(), s.out.begin(), s.is_odd)));
    STEP(impel::scatter(ALL(a), s.positions.begin(), s.out.begin()));
    STEP(impel::scatter_if(ALL(a), s.positions.begin(), s.b.begin(), s.out.begin(), s.is_odd));
    STEP(impel::shuffle(ALL(a), impel::default_random_engine(3)));
    STEP(impel::shuffle_copy(ALL(a), s.out.begin(), impel::default_random_engine(3)));

    // Beyond Thrust
    STEP(impel::sort_by_key(ALL(a), s.b.begin(), impel::order_by(s.key_of)));
    STEP(place(s.out, impel::top_k(ALL(a), 50, s.out.begin(), s.less)));
    STEP(place(s.out, impel::top_k_by_key(ALL(a), s.b.begin(), 50, s.out.begin(), s.other_out.begin(), s.less).first));
    STEP(impel::partial_sort(s.a.begin(), s.a.begin() + s.n / 9, s.a.end(), s.less), s.cut(s.a, s.a.begin() + s.n / 9));
    STEP(impel::histogram(ALL(a), ALL(counts), s.key_of));
    STEP(impel::multisplit(ALL(a), ALL(counts), s.key_of));
    STEP(place(s.out, impel::run_length_encode(ALL(a), s.out.begin(), s.positions.begin(), s.equal).first));
    STEP(place(s.out, impel::run_length_decode(s.a.begin(), s.a.begin() + s.n / 300, s.counts.begin(), s.out.begin())));
    STEP(impel::segmented_sort_by_key(ALL(a), s.b.begin(), ALL(offsets), s.less));
    STEP(place(s.out, impel::segmented_inclusive_scan(ALL(a), ALL(offsets), s.out.begin(), s.join)));
    STEP(place(s.a, impel::segmented_exclusive_scan(ALL(a), ALL(offsets), s.a.begin(), s.some, s.join)));
    STEP(place(s.out, impel::segmented_reduce(ALL(a), ALL(offsets), s.out.begin(), s.some, s.join)));
    STEP(impel::reduce_into(ALL(a), s.out.begin(), s.some, s.join));
    STEP(kinds::run_inside_kernel<true>(s));
    STEP(kinds::run_inside_kernel<false>(s));
  }
  return steps;
}

#undef STEP
#undef ALL

struct plain_ints {
  using value = int;
  using argument = int;
  using column = stored<plain_ints, impel::host_vector<int>>;
  using output = column;
  using indices = impel::host_vector<int>;

  IMPEL_HOST_DEVICE static int make(int number) { return number; }
  IMPEL_HOST_DEVICE static int number_of(int x) { return x; }
};

template <class Kind>
void check_tour(int longest = support::length) {
  const auto plain_steps = kinds::tour<plain_ints>();
  const auto steps = kinds::tour<Kind>();
  for (const int n : {0, 1, 2, 33, longest}) {
    const contents start(n);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      INFO(steps[i].call, " on ", n, " elements");
      stage<plain_ints> plain(start);
      stage<Kind> awkward(start);
      CHECK(steps[i].run(awkward) == plain_steps[i].run(plain));
      CHECK(support::difference(awkward.read(), plain.read()) == "none");
    }
  }
}

}  // namespace kinds
