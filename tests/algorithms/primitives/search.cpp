// Binary searches, for one value and for many at once.
#include <impel/binary_search.hpp>
#include <impel/iterator/counting_iterator.hpp>

#include <algorithm>

#include "support/examples.hpp"

namespace {

using namespace support;

/// Searches `a` for each of `b`.
void check_searches(const numbers& a, const numbers& b) {
  const device_numbers sorted = a;
  const device_numbers values = b;
  device_numbers out(length);
  impel::lower_bound(sorted.begin(), sorted.end(), values.begin(), values.end(), out.begin());
  REQUIRE_SAME(
      out, expected([&](int i) { return static_cast<int>(std::lower_bound(a.begin(), a.end(), b[i]) - a.begin()); }));
  impel::upper_bound(sorted.begin(), sorted.end(), values.begin(), values.end(), out.begin());
  REQUIRE_SAME(
      out, expected([&](int i) { return static_cast<int>(std::upper_bound(a.begin(), a.end(), b[i]) - a.begin()); }));
  impel::binary_search(sorted.begin(), sorted.end(), values.begin(), values.end(), out.begin());
  REQUIRE_SAME(out, expected([&](int i) { return std::binary_search(a.begin(), a.end(), b[i]); }));
}

}  // namespace

TEST_SUITE_BEGIN("search");

TEST_CASE("searches for many values find every position of every short range") {
  constexpr int sought = 37;
  for (int n = 0; n <= 66; ++n) {
    const device_numbers sorted =
        tabulated(static_cast<std::size_t>(n), [](std::size_t i) { return static_cast<int>(i / 2); });
    const auto check = [&](const device_numbers& found, int offset) {
      REQUIRE_SAME(found, tabulated(sought, [&](std::size_t i) {
                     return std::clamp(2 * (static_cast<int>(i) - 1) + offset, 0, n);
                   }));
    };
    const impel::counting_iterator<int> values(-1);
    device_numbers out(sought);
    impel::lower_bound(sorted.begin(), sorted.end(), values, values + sought, out.begin());
    check(out, 0);
    impel::upper_bound(sorted.begin(), sorted.end(), values, values + sought, out.begin());
    check(out, 2);
  }
}

TEST_CASE("searches for one value, and for many in any order") {
  numbers a = numbers_below(20'000, 1);
  std::sort(a.begin(), a.end());
  check_searches(a, numbers_below(21'000, 2));
  const device_numbers sorted = a;
  const auto range = impel::equal_range(sorted.begin(), sorted.end(), a[500]);
  CHECK(range.first - sorted.begin() == std::lower_bound(a.begin(), a.end(), a[500]) - a.begin());
  CHECK(range.second - sorted.begin() == std::upper_bound(a.begin(), a.end(), a[500]) - a.begin());
}

TEST_CASE("searches for values that rise and fall, stand still, jump, and pass both ends") {
  numbers a = numbers_below(20'000, 1);
  std::sort(a.begin(), a.end());
  generator random(3);
  const numbers b = tabulated(length, [&, value = 0, pace = 1](std::size_t /*i*/) mutable {
    if (random.below(100) == 0) pace = static_cast<int>(random.below(21)) - 10;
    if (random.below(300) == 0) value = static_cast<int>(random.below(22'000)) - 1'000;
    return value += pace;
  });
  check_searches(a, b);
}

TEST_SUITE_END;
