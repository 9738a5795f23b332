// The algorithms of the tour that also run inside a kernel, as the body of a for_each_team.
#pragma once

#include "fixture.hpp"

namespace kinds {

template <class Kind, bool AsTeam>
struct inside_kernel {
  using with = functors<Kind>;
  using iterator = decltype(std::declval<typename Kind::column&>().begin());
  using output = decltype(std::declval<typename Kind::output&>().begin());

  iterator a;
  iterator b;
  output out;
  std::ptrdiff_t n;

  template <class Policy>
  IMPEL_HOST_DEVICE void run(const Policy& policy) const {
    const typename with::less less{{key_unit}};
    const typename with::join join{{key_unit}};
    const typename Kind::value total = impel::reduce(policy, a, a + n, Kind::make(key_unit), join);
    impel::exclusive_scan(policy, b, b + n, b, total, join);
    impel::transform(policy, a, a + n, a, typename with::next{{key_unit}});
    impel::stable_sort_by_key(policy, a, a + n, b, less);
    const output kept = impel::copy_if(policy, b, b + n, out, typename with::is_odd{{key_unit}});
    impel::fill_n(policy, kept, impel::min_element(policy, b, b + n, less) - b, total);
  }

  IMPEL_HOST_DEVICE void operator()([[maybe_unused]] const impel::team& team, std::int64_t /*i*/) const {
    if constexpr (AsTeam) {
      run(team);
    } else if (team.rank() == 0) {
      run(impel::seq);
    }
  }
};

template <bool AsTeam, class Kind>
void run_inside_kernel(stage<Kind>& s) {
  using body = inside_kernel<Kind, AsTeam>;
  impel::for_each_team(impel::iterator_system_t<typename body::iterator>(), 1,
                       body{s.a.begin(), s.b.begin(), s.out.begin(), s.n / 16});
}

}  // namespace kinds
