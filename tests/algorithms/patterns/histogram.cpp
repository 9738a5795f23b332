// Histograms, against plain loops.
#include <impel/histogram.hpp>

#include <cmath>
#include <limits>

#include "support/examples.hpp"

namespace {

using namespace support;

struct modulo {
  int divisor;
  IMPEL_HOST_DEVICE int operator()(int value) const { return value % divisor; }
};

template <class T, class Bins, class BinOf>
void check_histogram(const std::vector<T>& items, std::size_t bins, const Bins& given, const BinOf& bin_of) {
  numbers wanted(bins);
  for (std::size_t i = 1; i < items.size(); ++i) {
    const auto bin = static_cast<std::size_t>(bin_of(items[i]));
    if (bin < bins) ++wanted[bin];
  }
  const impel::device_vector<T> aligned(items.begin() + 1, items.end());
  const impel::device_vector<T> shifted = items;
  device_numbers counts(bins, -1);
  impel::histogram(aligned.begin(), aligned.end(), counts.begin(), counts.end(), given);
  REQUIRE_SAME(counts, wanted);
  impel::histogram(shifted.begin() + 1, shifted.end(), counts.begin(), counts.end(), given);
  REQUIRE_SAME(counts, wanted);
}

}  // namespace

TEST_SUITE_BEGIN("histogram");

TEST_CASE("histograms of even bins, of edges and of a functor") {
  generator random(2);
  const numbers whole = expected([&](int /*i*/) { return static_cast<int>(random.below(40'000)) - 1'000; });
  check_histogram(whole, 7, impel::even_bins(-100, 30'001),
                  [](int x) { return x < -100 ? -1 : (x + 100) * 7 / 30'101; });
  check_histogram(whole, 256, impel::even_bins(0, 4'096), [](int x) { return x < 0 ? -1 : x / 16; });
  check_histogram(whole, 5'000, impel::even_bins(3, 1'503), [](int x) { return x < 3 ? -1 : (x - 3) * 10 / 3; });
  check_histogram(whole, 3, impel::even_bins(INT32_MIN, INT32_MAX), [](int /*x*/) { return 1; });
  check_histogram(whole, 9'000, modulo{10'000}, modulo{10'000});
  check_histogram(numbers{0}, 3, modulo{3}, modulo{3});

  const device_numbers edges = {-5, 0, 0, 1'000, 20'000};
  check_histogram(whole, 4, impel::bins_between(edges.begin()), [](int x) {
    return x < -5 ? -1 : x < 0 ? 0 : x < 1'000 ? 2 : x < 20'000 ? 3 : -1;
  });

  std::vector<std::uint64_t> huge = tabulated(3'000, [&](std::size_t /*i*/) { return random(); });
  huge.insert(huge.end(), {UINT64_MAX / 3 - 1, UINT64_MAX / 3, UINT64_MAX});
  check_histogram(huge, 3, impel::even_bins(0, UINT64_MAX), [](std::uint64_t x) { return x / (UINT64_MAX / 3); });

  const std::vector<float> real = {0, -0.0F, 0.25F, 0.99999994F, 1, NAN, -1e-30F, INFINITY, 0.5F};
  check_histogram(real, 4, impel::even_bins(0.0F, 1.0F),
                  [](float x) { return x >= 0 && x < 1 ? static_cast<int>(4 * x) : -1; });
  CHECK_THROWS_AS(impel::even_bins(1.0, NAN), std::invalid_argument);
}

TEST_CASE_TEMPLATE("a real number on an edge is in the bin above it", Real, float, double) {
  constexpr int bins = 6;
  device_numbers counts(bins);
  for (int width = 1; width <= 200; ++width) {
    const impel::device_vector<Real> edges =
        tabulated(bins, [&](std::size_t k) { return static_cast<Real>(k * width); });
    impel::histogram(edges.begin(), edges.end(), counts.begin(), counts.end(),
                     impel::even_bins(Real{0}, Real{bins} * width));
    REQUIRE_SAME(counts, numbers(bins, 1));
  }
  const impel::device_vector<Real> zero(1);
  const auto too_narrow = impel::even_bins(Real{0}, std::numeric_limits<Real>::min());
  CHECK_THROWS_AS(impel::histogram(zero.begin(), zero.end(), counts.begin(), counts.end(), too_narrow),
                  std::invalid_argument);
}

TEST_CASE("even bins of integers are exact on both sides of every edge") {
  generator random(5);
  for (int trial = 0; trial < 20'000; ++trial) {
    const auto width = static_cast<std::int64_t>(random.any_magnitude(std::size_t{1} << 34));
    const auto bins = static_cast<std::int64_t>(random.any_magnitude(100'000));
    const impel::detail::even_integer_bin<std::int64_t> bin_of({-9, width - 9}, bins);
    const std::int64_t edge = static_cast<std::int64_t>(random.below(static_cast<std::size_t>(bins))) * width / bins;
    for (std::int64_t x = edge; x < std::min(edge + 2, width); ++x) REQUIRE(bin_of(x - 9) == x * bins / width);
  }
}

TEST_SUITE_END;
