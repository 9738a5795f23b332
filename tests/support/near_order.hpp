// Points under comparators that are nearly a strict weak order, and how far from sorted a result is.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>

#include "../../backends/base/config.hpp"
#include "sort_inputs.hpp"

namespace support {

struct point {
  float x;
  float y;
  std::uint32_t id;
};

/// By x, and by y where x is within the tolerance or NaN. A negative tolerance means by x alone.
struct near_less {
  float tolerance;

  IMPEL_HOST_DEVICE bool operator()(const point& a, const point& b) const {
    return tolerance < 0 || a.x - b.x > tolerance || b.x - a.x > tolerance ? a.x < b.x : a.y < b.y;
  }
};

struct inexact_order {
  const char* name;
  near_less before;
  int nans;

  /// Spread evenly over the unit square.
  std::vector<point> points(std::size_t n, generator& random) const {
    const auto fraction = [&] { return std::ldexp(static_cast<float>(random() >> 40), -24); };
    auto all =
        tabulated(n, [&](std::size_t i) { return point{fraction(), fraction(), static_cast<std::uint32_t>(i)}; });
    for (int k = 0; k < nans; ++k) all[random.below(n)].x = std::numeric_limits<float>::quiet_NaN();
    return all;
  }
};

inline constexpr std::array<inexact_order, 5> inexact_orders = {{{"a narrow tolerance", {1e-5F}, 0},
                                                                 {"a wide tolerance", {1e-3F}, 0},
                                                                 {"a NaN that ties with all", {-1}, 1},
                                                                 {"a NaN that goes by y", {0}, 1},
                                                                 {"three NaNs that go by y", {0}, 3}}};

inline bool has_same_points(std::vector<point> a, std::vector<point> b) {
  const auto by_id = [](const point& left, const point& right) { return left.id < right.id; };
  std::sort(a.begin(), a.end(), by_id);
  std::sort(b.begin(), b.end(), by_id);
  return a.size() == b.size() &&
         std::memcmp(static_cast<const void*>(a.data()), b.data(), a.size() * sizeof(point)) == 0;
}

/// The fraction of the points that are further from their place by x than `reach` of the length. NaNs have no place.
inline double misplaced_fraction(const std::vector<point>& points, double reach = 0.01) {
  std::vector<float> keys;
  for (const point& each : points) {
    if (!std::isnan(each.x)) keys.push_back(each.x);
  }
  const auto order = stable_order(keys, std::less<>());
  const auto n = static_cast<double>(keys.size());
  double misplaced = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (std::abs(static_cast<double>(place) - order[place]) > reach * n) ++misplaced;
  }
  return misplaced / n;
}

}  // namespace support
