// Projections, which are functors or pointers to members, and the kinds of range that an algorithm takes.
#include <impel/combinations.hpp>
#include <impel/ranges.hpp>
#include <impel/views.hpp>

#include <array>
#include <list>
#include <memory>
#include <valarray>
#if __cplusplus >= 202002L
#include <span>
#endif

#include "support/examples.hpp"

using namespace support;
namespace ranges = impel::ranges;

namespace {

struct particle {
  int cell;
  float mass;
  int id;
};

struct mass_of {
  IMPEL_HOST_DEVICE float operator()(const particle& p) const { return p.mass; }
};

struct half_of {
  IMPEL_HOST_DEVICE double operator()(int number) const { return number / 2.0; }
};

template <class Range>
struct with_subspan : Range {
  ranges::subrange<int*> subspan(int first, int count) const;
};

struct negates {
  IMPEL_HOST_DEVICE void operator()(int& value) const { value = -value; }
};

struct adds_to_first {
  IMPEL_HOST_DEVICE void operator()(int& total, int term) const { total += term; }
};

struct particles {
  std::vector<particle> host = tabulated(length, [random = generator(1)](std::size_t i) mutable {
    return particle{static_cast<int>(random.below(500)), static_cast<float>(random.below(64)) - 9, static_cast<int>(i)};
  });
  impel::device_vector<particle> v = host;

  void sort_by_cell() {
    ranges::sort(v, {}, &particle::cell);
    std::stable_sort(host.begin(), host.end(), [](const particle& a, const particle& b) { return a.cell < b.cell; });
  }
};

template <class Compare, class Projection>
constexpr bool sorts_by_radix =
    impel::detail::radix_order<decltype(impel::detail::projected_test<2>(Compare(), std::declval<Projection>())),
                               particle>::exists;

}  // namespace

TEST_SUITE_BEGIN("projections");

TEST_CASE_FIXTURE(particles, "a projection onto a number is a radix sort, in either direction") {
  static_assert(sorts_by_radix<impel::less<>, int particle::*> && sorts_by_radix<std::greater<float>, mass_of>);
  static_assert(!sorts_by_radix<impel::less<int>, mass_of>, "that comparator truncates");
  ranges::sort(impel::device, v, impel::greater<>(), mass_of());
  std::stable_sort(host.begin(), host.end(), [](const particle& a, const particle& b) { return a.mass > b.mass; });
  REQUIRE_SAME(v, host);
  sort_by_cell();
  REQUIRE_SAME(v, host);
  CHECK(ranges::is_sorted(v, {}, &particle::cell));
  CHECK(!ranges::is_sorted(v, {}, &particle::id));
}

TEST_CASE_FIXTURE(particles, "predicates and functions see the projection, and whole elements move") {
  const auto in_cell = std::count_if(host.begin(), host.end(), [](const particle& p) { return p.cell == 7; });
  CHECK(ranges::count(v, 7, &particle::cell) == in_cell);
  CHECK(ranges::reduce(v, 0.0, {}, &particle::mass) ==
        std::accumulate(host.begin(), host.end(), 0.0, [](double sum, const particle& p) { return sum + p.mass; }));
  CHECK(ranges::max(v, {}, &particle::id).cell == host.back().cell);

  CHECK(ranges::find_if(v, &particle::id) == v.begin() + 1);

  ranges::for_each(v, negates(), &particle::id);
  device_numbers ids(length);
  ranges::transform(v, ids, &particle::id);
  CHECK(ids[5] == -5);
  ranges::transform(v, ids, impel::negate<int>(), &particle::id);
  REQUIRE_SAME(ids, positions());
  CHECK(ranges::equal(v, ids, {}, &particle::id, impel::negate<int>()));
  CHECK(ranges::mismatch(ids, v, {}, {}, &particle::id).in2 == v.begin() + 1);

  ranges::for_each(v, negates(), &particle::id);
  v.erase(ranges::remove_if(v, is_odd(), &particle::cell).begin(), v.end());
  host.erase(std::remove_if(host.begin(), host.end(), [](const particle& p) { return p.cell % 2 != 0; }), host.end());
  REQUIRE_SAME(v, host);
}

TEST_CASE_FIXTURE(particles, "the two ranges of a search or a merge have a projection each") {
  const auto by_id = host;
  const impel::device_vector<particle> unsorted = v;
  sort_by_cell();
  const auto is_below = [](const particle& p) { return p.cell < 7; };
  CHECK(ranges::lower_bound(v, 7, {}, &particle::cell) - v.begin() ==
        std::count_if(host.begin(), host.end(), is_below));
  CHECK(ranges::search(unsorted, device_numbers{8, 9}, {}, &particle::id).begin() == unsorted.begin() + 8);

  // The two projections have one type, and differ only in value.
  std::vector<particle> merged;
  std::size_t j = 0;
  for (const particle& p : host) {
    while (by_id[j].id < p.cell) merged.push_back(by_id[j++]);
    merged.push_back(p);
  }
  merged.insert(merged.end(), by_id.begin() + static_cast<std::ptrdiff_t>(j), by_id.end());
  impel::device_vector<particle> out(2 * length);
  ranges::merge(v, unsorted, out, {}, &particle::cell, &particle::id);
  REQUIRE_SAME(out, merged);

  out.erase(ranges::set_intersection(unsorted, v, out, {}, &particle::id, &particle::cell).out, out.end());
  REQUIRE_SAME(out, std::vector<particle>(by_id.begin(), by_id.begin() + 500));
}

TEST_CASE_FIXTURE(particles, "a view of a member can be written, and leaves the other members") {
  const auto cells = v | impel::views::transform(&particle::cell);
  ranges::copy(v | impel::views::transform(&particle::id), cells);
  ranges::sort(cells, impel::greater<>());
  CHECK(cells[1] == static_cast<int>(length) - 2);
  cells[1] = 7;
  const particle second = v[1];
  CHECK((second.cell == 7 && second.id == 1 && second.mass == host[1].mass));
}

#ifndef __NVCC__  // std::unique_ptr is host-only
TEST_CASE("a member is projected through a smart pointer") {
  std::vector<std::unique_ptr<particle>> owners;
  for (const int id : {2, 0, 1}) owners.push_back(std::make_unique<particle>(particle{0, 0, id}));
  ranges::sort(owners, {}, &particle::id);
  CHECK((owners[0]->id == 0 && owners[1]->id == 1));
}
#endif

TEST_CASE("arrays, standard containers, grids and iterators") {
  const std::valarray<int> twos(2, 3);
  CHECK(ranges::reduce(twos) == 6);

  int array[] = {3, 1, 2};
  ranges::reverse(array);
  std::array<int, 3> copy{};
  ranges::copy(array, copy);
  CHECK(copy == std::array<int, 3>{2, 1, 3});

  const std::list<int> list = {1, 2, 3, 5};
  numbers odd;
  ranges::copy_if(list, std::back_inserter(odd), is_odd());
  CHECK(odd == numbers{1, 3, 5});
  std::list<int> two(2);
  CHECK_THROWS_AS(ranges::copy_if(list, two, is_odd()), std::invalid_argument);
  CHECK(two == std::list<int>{1, 3});

  device_numbers data(6);
  ranges::copy(array, data.begin() + 3);
  CHECK(ranges::reduce(impel::grid(data.data(), 2, 3)) == 6);
  const ranges::subrange raw(impel::raw_pointer_cast(data.data()), 6);
  CHECK(ranges::max(impel::device, raw) == 3);
}

#if __cplusplus >= 202002L
TEST_CASE("a span is a borrowed range, and with a device policy it may be device memory") {
  device_numbers data = {1, 2, 3};
  const std::span<int> all(impel::raw_pointer_cast(data.data()), 3);
  CHECK(ranges::fill(impel::device, all.subspan(1), 7) == all.end());
  CHECK(ranges::reduce(impel::device, all, 0) == 15);
}
#endif

TEST_CASE("views are inputs and outputs, and a functor may take the fields of a zip") {
  namespace views = impel::views;
  device_numbers x = {5, 1, 4};
  device_numbers y = {1, 2, 3};
  ranges::for_each(views::zip(x, y), adds_to_first());
  REQUIRE_SAME(x, numbers{6, 3, 7});
  CHECK(ranges::count_if(views::zip(x, y), impel::placeholders::_1 > 2 * impel::placeholders::_2) == 2);
  const auto end = ranges::transform(views::adjacent<2>(x), y | views::drop(1), impel::minus<int>()).out;
  CHECK(end == y.end());
  REQUIRE_SAME(y, numbers{1, 3, -4});
  CHECK_THROWS_AS(ranges::copy(views::iota(0, 3), y | views::stride(2)), std::invalid_argument);
}

TEST_CASE("by default a total has the type of the projection") {
  const device_numbers odd = {1, 3, 5};
  CHECK(ranges::reduce(odd, {}, {}, half_of()) == 4.5);
  CHECK(ranges::reproducible_reduce(odd, {}, half_of()) == 4.5);
  impel::device_vector<double> total(1);
  ranges::reduce_into(odd, total, {}, {}, half_of());
  CHECK(total[0] == 4.5);
  ranges::segmented_reduce(odd, device_numbers{0, 2}, total, {}, {}, half_of());
  CHECK(total[0] == 2);
}

TEST_CASE("an iterator into a temporary that owned its elements is dangling") {
  static_assert(!ranges::enable_borrowed_range<with_subspan<std::vector<int>>>);
  static_assert(!ranges::enable_borrowed_range<with_subspan<std::array<int, 4>>>);
  static_assert(ranges::enable_borrowed_range<with_subspan<ranges::subrange<int*>>>);
  static_assert(ranges::enable_borrowed_range<decltype(impel::combinations<2>(5))>);
  static_assert(std::is_same_v<decltype(ranges::find(numbers(), 1)), ranges::dangling>);
  static_assert(std::is_same_v<decltype(ranges::unique(numbers())), ranges::dangling>);
  static_assert(std::is_same_v<decltype(ranges::find(std::string_view(), 'a')), std::string_view::iterator>);
  numbers out(2);
  const auto [in, end] = ranges::copy_if(numbers{1, 2, 3}, out, is_odd());
  static_assert(std::is_same_v<decltype(in), const ranges::dangling>);
  CHECK(end == out.end());
  CHECK(ranges::unique_by_key(numbers{1, 1}, out).second == out.begin() + 1);
  CHECK(ranges::find(ranges::subrange(out.begin(), 2), 1) == out.begin());
}

TEST_SUITE_END;
