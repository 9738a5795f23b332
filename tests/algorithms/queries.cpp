// The algorithms that give a value or a position. primitives/search.cpp has the binary searches.
#include <impel/impel.hpp>

#include "support/examples.hpp"

using namespace support;

TEST_SUITE_BEGIN("queries");

TEST_CASE("counts, products and extremes") {
  const numbers a = numbers_below(100, 1);
  const numbers b = numbers_below(100, 2);
  const device_numbers x = a;
  const device_numbers y = b;
  CHECK(impel::count(x.begin(), x.end(), 7) == std::count(a.begin(), a.end(), 7));
  CHECK(impel::inner_product(x.begin(), x.end(), y.begin(), 5L) ==
        std::inner_product(a.begin(), a.end(), b.begin(), 5L));
  const auto extremes = impel::minmax_element(x.begin(), x.end());
  CHECK(extremes.first - x.begin() == std::min_element(a.begin(), a.end()) - a.begin());
  CHECK(extremes.second - x.begin() == std::max_element(a.begin(), a.end()) - a.begin());
}

TEST_CASE("the first position that breaks a rule") {
  constexpr int broken = length - 77;
  const device_numbers whole = positions();
  device_numbers changed = whole;
  CHECK(impel::equal(whole.begin(), whole.end(), changed.begin()));
  changed[broken] = 0;
  CHECK(impel::mismatch(whole.begin(), whole.end(), changed.begin()).first - whole.begin() == broken);
  CHECK(impel::is_sorted_until(changed.begin(), changed.end()) - changed.begin() == broken);
  CHECK(impel::any_of(whole.begin(), whole.end(), is_odd()));
  CHECK(!impel::all_of(whole.begin(), whole.end(), is_odd()));
  CHECK(!impel::none_of(whole.begin(), whole.end(), is_odd()));
  CHECK(impel::none_of(whole.begin(), whole.begin() + 1, is_odd()));
}

TEST_SUITE_END;
