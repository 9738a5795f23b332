// Calls algorithms with a user's types inside a kernel, by a whole team or by one thread.
#pragma once

#include "fixture.hpp"

namespace user_types {

template <class Types, bool AsTeam>
struct inside_kernel {
  using with = functors<Types>;
  using iterator = decltype(std::declval<typename Types::column&>().begin());
  using output = decltype(std::declval<typename Types::output&>().begin());

  iterator a;
  iterator b;
  output out;
  std::ptrdiff_t n;

  template <class Policy>
  IMPEL_HOST_DEVICE void run(const Policy& policy) const {
    const typename with::less less{{key_unit}};
    const typename with::join join{{key_unit}};
    const typename Types::value total = impel::reduce(policy, a, a + n, Types::make(key_unit), join);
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

template <bool AsTeam, class Types>
void run_inside_kernel(fixture<Types>& s) {
  using body = inside_kernel<Types, AsTeam>;
  impel::for_each_team(impel::iterator_system_t<typename body::iterator>(), 1,
                       body{s.a.begin(), s.b.begin(), s.out.begin(), s.n / 16});
}

}  // namespace user_types
