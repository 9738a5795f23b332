// Comparators that are nearly a strict weak order: those with a tolerance, and those that meet a NaN. They may misplace
// a few rows, but lose none.
#include <impel/copy.hpp>
#include <impel/merge.hpp>
#include <impel/partial_sort.hpp>
#include <impel/segmented_sort.hpp>
#include <impel/sort.hpp>
#include <impel/team.hpp>
#include <impel/top_k.hpp>

#include "support/near_order.hpp"
#include "support/sweep.hpp"

namespace {

using namespace support;

std::vector<point> on_host(const impel::device_vector<point>& points) {
  std::vector<point> copy(points.size());
  impel::copy(points.begin(), points.end(), copy.begin());
  return copy;
}

/// Calls f(points, comparator) for each inexact order.
template <class F>
void for_each_inexact_order(std::size_t n, const F& f) {
  generator random(n);
  for (const inexact_order& each : inexact_orders) {
    INFO("n: ", n, ", order: ", std::string(each.name), ", IMPEL_TEST_SEED=", suite_seed());
    f(each.points(n, random), each.before);
  }
}

/// The few unlucky places for a NaN, which std::stable_sort has too, must not fail a test: of three shuffles of the
/// points, the median counts. sort(points) returns them in its order.
template <class Sort>
void check_nearly_sorts(std::vector<point> points, const Sort& sort) {
  generator random(points.size());
  std::array<double, 3> fractions{};
  for (double& fraction : fractions) {
    for (std::size_t i = 1; i < points.size(); ++i) std::swap(points[i], points[random.below(i + 1)]);
    const std::vector<point> sorted = sort(points);
    REQUIRE(has_same_points(sorted, points));
    fraction = misplaced_fraction(sorted);
  }
  std::sort(fractions.begin(), fractions.end());
  CHECK_LT(fractions[1], 0.01);
}

std::vector<point> sorted_on_device(const std::vector<point>& points, near_less before) {
  impel::device_vector<point> data = points;
  impel::sort(data.begin(), data.end(), before);
  return on_host(data);
}

void check_sort(std::size_t n) {
  for_each_inexact_order(n, [](const std::vector<point>& points, near_less before) {
    check_nearly_sorts(points, [&](const auto& shuffled) { return sorted_on_device(shuffled, before); });
  });
}

struct team_sort {
  point* points;
  std::int64_t n;
  near_less before;

  IMPEL_HOST_DEVICE void operator()(impel::team team, std::int64_t /*i*/) const {
    impel::sort(team, points, points + n, before);
  }
};

}  // namespace

TEST_SUITE_BEGIN("tolerant orders");

TEST_CASE("a sort misplaces under 1% of the rows") {
  for (const std::size_t n : {10'000, 10'300, 33'000}) check_sort(n);
  if (shrink() == 1) check_sort(150'000);
  if (shrink() == 1 && on_gpu) check_sort(2'000'000);
}

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM
TEST_CASE("so do the sorts for inputs that are small to a large device") {
  // The library asks once for each device, so these have a device of their own.
  const auto usual = emulator::settings;
  emulator::settings.devices = 2;
  emulator::settings.multiprocessors = 132;
  emulator::current_device = 1;
  for (const std::size_t n : {2'000, 10'000, 20'000}) check_sort(n);
  emulator::current_device = 0;
  emulator::settings = usual;
}
#endif

TEST_CASE("so does a sort with values, of points that are in order already but for a few") {
  const std::size_t n = 20'000;
  generator random(1);
  for (const near_less before : {near_less{1e-4F}, near_less{2e-3F}}) {
    auto points = inexact_orders[0].points(n, random);
    for (point& each : points) {
      if (random.below(50) != 0) each.x = static_cast<float>(each.id) / n;
    }
    impel::device_vector<point> keys = points;
    impel::device_vector<std::uint32_t> ids = identity_order(n);
    impel::sort_by_key(keys.begin(), keys.end(), ids.begin(), before);
    const std::vector<point> sorted = on_host(keys);
    REQUIRE(has_same_points(sorted, points));
    REQUIRE_SAME(ids, tabulated(n, [&](std::size_t i) { return sorted[i].id; }));
    CHECK_LT(misplaced_fraction(sorted), 0.01);
  }
}

TEST_CASE("a tolerance that spans many tiles moves no point much further than itself") {
  const std::size_t n = 60'000;
  const near_less before{0.1F};
  generator random(2);
  const auto points = inexact_orders[0].points(n, random);
  const auto sorted = sorted_on_device(points, before);
  REQUIRE(has_same_points(sorted, points));
  CHECK_LT(misplaced_fraction(sorted, 0.3), 0.01);
}

TEST_CASE("a team's sort misplaces under 1% of the rows") {
  for_each_inexact_order(10'000, [](const std::vector<point>& points, near_less before) {
    check_nearly_sorts(points, [&](const auto& shuffled) {
      impel::device_vector<point> data = shuffled;
      impel::for_each_team(1, team_sort{impel::raw_pointer_cast(data.data()), 10'000, before});
      return on_host(data);
    });
  });
}

TEST_CASE("segments of any length are sorted to within the tolerance") {
  std::vector<int> offsets = {0};
  for (const int length : {40, 64, 50, 200, 300, 2'000, 5'000, 12'000}) offsets.push_back(offsets.back() + length);
  generator random(3);
  auto points = inexact_orders[0].points(static_cast<std::size_t>(offsets.back()), random);
  // A step of x is a third of the tolerance, so that every segment contradicts itself many times.
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
    for (int i = offsets[s]; i < offsets[s + 1]; ++i) points[i].x *= static_cast<float>(offsets[s + 1] - offsets[s]);
  }
  impel::device_vector<point> data = points;
  const impel::device_vector<int> device_offsets = offsets;
  impel::segmented_sort(data.begin(), data.end(), device_offsets.begin(), device_offsets.end(), near_less{3});
  const std::vector<point> sorted = on_host(data);
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
    CAPTURE(s);
    const std::vector<point> segment(sorted.begin() + offsets[s], sorted.begin() + offsets[s + 1]);
    REQUIRE(has_same_points(segment, {points.begin() + offsets[s], points.begin() + offsets[s + 1]}));
    CHECK_LT(misplaced_fraction(segment, 20.0 / static_cast<double>(segment.size())), 0.01);
  }
}

TEST_CASE("nth_element and top_k pick nearly the right rows") {
  constexpr std::ptrdiff_t n = 40'000;
  constexpr std::ptrdiff_t k = n / 5;
  const auto intruders = [](const std::vector<point>& picked) {
    return std::count_if(picked.begin(), picked.begin() + k, [](const point& each) { return each.x > 0.22F; });
  };
  for_each_inexact_order(n, [&](const std::vector<point>& points, near_less before) {
    impel::device_vector<point> data = points;
    impel::device_vector<point> least(k);
    impel::top_k(data.begin(), data.end(), k, least.begin(), before);
    CHECK_LT(intruders(on_host(least)), n / 100);
    impel::nth_element(data.begin(), data.begin() + k, data.end(), before);
    REQUIRE(has_same_points(on_host(data), points));
    CHECK_LT(intruders(on_host(data)), n / 100);
  });
}

TEST_CASE("a merge loses no row, even of ranges that are in no order" * doctest::skip(is_checked)) {
  for (const std::size_t n : {3'000, 50'000}) {
    for_each_inexact_order(n, [&](std::vector<point> points, near_less before) {
      const auto middle = static_cast<std::ptrdiff_t>(n / 3);
      const auto merged = [&] {
        const impel::device_vector<point> data = points;
        impel::device_vector<point> out(n);
        impel::merge(data.begin(), data.begin() + middle, data.begin() + middle, data.end(), out.begin(), before);
        return on_host(out);
      };
      REQUIRE(has_same_points(merged(), points));
      std::stable_sort(points.begin(), points.begin() + middle, before);
      std::stable_sort(points.begin() + middle, points.end(), before);
      const std::vector<point> result = merged();
      REQUIRE(has_same_points(result, points));
      if (before.tolerance > 0) CHECK_LT(misplaced_fraction(result), 0.01);
    });
  }
}

TEST_SUITE_END;
