// The algorithms that treat each element on its own.
#include <impel/impel.hpp>

#include "support/examples.hpp"

using namespace support;

namespace {

struct seven {
  IMPEL_HOST_DEVICE int operator()() const { return 7; }
};

}  // namespace

TEST_SUITE_BEGIN("elementwise");

TEST_CASE("sequence, tabulate and reverse") {
  device_numbers out(length);
  impel::sequence(out.begin(), out.end(), 7, 3);
  REQUIRE_SAME(out, expected([](int i) { return 7 + 3 * i; }));
  impel::tabulate(out.begin(), out.end(), impel::negate<int>());
  impel::reverse(out.begin(), out.end());
  REQUIRE_SAME(out, expected([](int i) { return i + 1 - length; }));
}

TEST_CASE("a stencil decides what is transformed or replaced") {
  const numbers a = numbers_below(100, 1);
  const numbers flags = numbers_below(2, 2);
  const device_numbers in = a;
  const device_numbers stencil = flags;
  device_numbers out(length, 500);
  impel::transform_if(in.begin(), in.end(), stencil.begin(), out.begin(), impel::negate<int>(), is_odd());
  REQUIRE_SAME(out, expected([&](int i) { return flags[i] != 0 ? -a[i] : 500; }));
  impel::replace_copy_if(in.begin(), in.end(), stencil.begin(), out.begin(), is_odd(), -1);
  impel::replace(out.begin(), out.end(), 5, -2);
  REQUIRE_SAME(out, expected([&](int i) { return flags[i] != 0 ? -1 : a[i] == 5 ? -2 : a[i]; }));
}

TEST_CASE("scatter undoes gather, over a shuffle") {
  device_numbers map = positions();
  impel::shuffle(map.begin(), map.end(), impel::default_random_engine(3));
  const numbers order(map.begin(), map.end());
  CHECK(!std::is_sorted(order.begin(), order.end()));
  const numbers a = numbers_below(1'000'000, 1);
  const device_numbers in = a;
  device_numbers gathered(length);
  device_numbers out(length, -1);
  impel::gather(map.begin(), map.end(), in.begin(), gathered.begin());
  REQUIRE_SAME(gathered, expected([&](int i) { return a[order[i]]; }));
  impel::scatter(gathered.begin(), gathered.end(), map.begin(), out.begin());
  REQUIRE_SAME(out, a);
}

TEST_CASE("on the host, the functor of transform may take a computed element by lvalue reference") {
  std::vector<int> doubled(3);
  const impel::counting_iterator<int> zero(0);
  impel::transform(impel::host, zero, zero + 3, doubled.begin(), [](auto& x) { return 2 * x; });
  CHECK(doubled == std::vector<int>{0, 2, 4});
}

TEST_CASE("adjacent_difference in place") {
  const numbers a = numbers_below(100, 1);
  device_numbers data = a;
  impel::adjacent_difference(data.begin(), data.end(), data.begin());
  REQUIRE_SAME(data, expected([&](int i) { return a[i] - (i > 0 ? a[i - 1] : 0); }));
}

TEST_CASE_TEMPLATE("swap_ranges, with lengths and offsets around those of a vector", T, unsigned char, int) {
  const auto values = [](int seed) {
    const numbers drawn = numbers_below(100, seed);
    return std::vector<T>(drawn.begin(), drawn.end());
  };
  for (const int n : {3, 16, 47, length - 16}) {
    for (const int offset : {0, 1, 16}) {
      std::vector<T> a = values(1);
      std::vector<T> b = values(2);
      impel::device_vector<T> left = a;
      impel::device_vector<T> right = b;
      impel::swap_ranges(left.begin(), left.begin() + n, right.begin() + offset);
      std::swap_ranges(a.begin(), a.begin() + n, b.begin() + offset);
      REQUIRE_SAME(left, a);
      REQUIRE_SAME(right, b);
    }
  }
}

TEST_CASE("zips of one, three and four columns swap and copy whole rows") {
  std::array<device_numbers, 4> columns;
  for (std::size_t k = 0; k < columns.size(); ++k) columns[k] = numbers_below(100, k);
  const auto three = impel::make_zip_iterator(columns[0].begin(), columns[1].begin(), columns[2].begin());
  impel::reverse(three, three + length);
  impel::reverse(three, three + length);
  const auto first = impel::make_zip_iterator(impel::make_tuple(columns[0].begin()));
  impel::swap_ranges(first, first + length, impel::make_zip_iterator(impel::make_tuple(columns[3].begin())));
  impel::device_vector<impel::tuple<int, int, int, int>> rows(length);
  const auto four =
      impel::make_zip_iterator(columns[0].begin(), columns[1].begin(), columns[2].begin(), columns[3].begin());
  impel::copy_n(four, length, rows.begin());
  impel::copy(rows.begin(), rows.end(),
              impel::make_zip_iterator(columns[3].begin(), columns[2].begin(), columns[1].begin(), columns[0].begin()));
  REQUIRE_SAME(columns[0], numbers_below(100, 0));
  REQUIRE_SAME(columns[1], numbers_below(100, 2));
  REQUIRE_SAME(columns[2], numbers_below(100, 1));
  REQUIRE_SAME(columns[3], numbers_below(100, 3));
}

TEST_CASE("the forms that take a count stop there") {
  constexpr int n = length - 9;
  const device_numbers in = positions();
  device_numbers out(length, 500);
  CHECK(impel::transform_n(in.begin(), n, out.begin(), impel::negate<int>()) == out.begin() + n);
  CHECK(impel::transform_if_n(in.begin(), n, out.begin(), impel::identity<int>(), is_odd()) == out.begin() + n);
  CHECK(impel::generate_n(out.begin(), 4, seven()) == out.begin() + 4);
  REQUIRE_SAME(out, expected([](int i) { return i < 4 ? 7 : i >= n ? 500 : i % 2 != 0 ? i : -i; }));
}

TEST_SUITE_END;
