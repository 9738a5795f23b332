// top_k and the partial sorts against a stable sort, and the counting patterns against plain loops.
#include <cmath>

#include "support/examples.hpp"

namespace {

using namespace support;

struct by_tens {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

/// Random, few-valued, ascending, short, and one that spoils the sample: exactly its elements are the least.
std::vector<numbers> key_sets() {
  constexpr std::size_t n = 10 * 4096;
  generator random(1);
  numbers spoiling = tabulated(n, [&](std::size_t /*i*/) { return 50'000 + static_cast<int>(random.below(50'000)); });
  for (int i = 0; i < 4096; ++i) spoiling[impel::detail::sampled_positions{10}(i)] = 10 * i;
  return {tabulated(n, [&](std::size_t /*i*/) { return static_cast<int>(random.below(1'000'000)); }),
          tabulated(n, [&](std::size_t /*i*/) { return static_cast<int>(random.below(30)); }),
          tabulated(n, [](std::size_t i) { return static_cast<int>(i); }), numbers{5, 3, 5, 9}, spoiling};
}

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

TEST_SUITE_BEGIN("selection");

TEST_CASE("top_k gives the start of a stable sort") {
  for (const numbers& keys : key_sets()) {
    const device_numbers device_keys = keys;
    numbers greatest = keys;
    std::sort(greatest.rbegin(), greatest.rend());
    numbers order = tabulated(keys.size(), [](std::size_t i) { return static_cast<int>(i); });
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return by_tens()(keys[a], keys[b]); });
    for (const std::size_t k : {2'000, 100, 0}) {
      greatest.resize(std::min(k, keys.size()));
      order.resize(greatest.size());
      device_numbers out(k);
      device_numbers places(k);
      REQUIRE_SAME(up_to(out, impel::top_k(device_keys.begin(), device_keys.end(), k, out.begin())), greatest);
      const auto ends = impel::top_k_by_key(device_keys.begin(), device_keys.end(), impel::counting_iterator<int>(0), k,
                                            out.begin(), places.begin(), by_tens());
      REQUIRE_SAME(up_to(places, ends.second), order);
    }
  }
}

TEST_CASE("partial_sort and nth_element agree with a stable sort, and lose nothing") {
  for (const numbers& keys : key_sets()) {
    numbers sorted = keys;
    std::stable_sort(sorted.begin(), sorted.end(), by_tens());
    const auto n = static_cast<std::ptrdiff_t>(keys.size());
    const auto read_whole = [&](const device_numbers& data) {
      numbers copy(keys.size());
      impel::copy(data.begin(), data.end(), copy.begin());
      numbers restored = copy;
      std::stable_sort(restored.begin(), restored.end(), by_tens());
      REQUIRE(restored == sorted);
      return copy;
    };
    for (const std::ptrdiff_t nth : {n / 20, n - 1}) {
      device_numbers data = keys;
      impel::nth_element(data.begin(), data.begin() + nth, data.end(), by_tens());
      const numbers split = read_whole(data);
      REQUIRE(split[nth] == sorted[nth]);
      for (std::ptrdiff_t i = 0; i < n; ++i) {
        if (i < nth ? by_tens()(split[nth], split[i]) : by_tens()(split[i], split[nth]))
          FAIL("element ", i, " is on the wrong side");
      }
    }
    device_numbers data = keys;
    impel::partial_sort(data.begin(), data.begin() + n / 4, data.end(), by_tens());
    REQUIRE(std::equal(sorted.begin(), sorted.begin() + n / 4, read_whole(data).begin()));
  }
}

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

TEST_CASE("run lengths decode to what was encoded, with empty runs too") {
  generator random(3);
  const numbers lengths =
      tabulated(300, [&](std::size_t i) { return i % 3 == 1 ? 0 : static_cast<int>(random.any_magnitude(2'000)); });
  numbers wanted;
  for (int i = 0; i < 300; ++i) wanted.insert(wanted.end(), static_cast<std::size_t>(lengths[i]), i);
  device_numbers device_lengths = lengths;
  device_numbers decoded(wanted.size());
  const impel::counting_iterator<int> values(0);
  CHECK(impel::run_length_decode(values, values + 300, device_lengths.begin(), decoded.begin()) == decoded.end());
  REQUIRE_SAME(decoded, wanted);

  device_numbers firsts(300);
  const auto ends = impel::run_length_encode(decoded.begin(), decoded.end(), firsts.begin(), device_lengths.begin());
  REQUIRE_SAME(up_to(firsts, ends.first),
               tabulated(200, [](std::size_t i) { return static_cast<int>((3 * i + 1) / 2); }));
  REQUIRE_SAME(up_to(device_lengths, ends.second),
               tabulated(200, [&](std::size_t i) { return lengths[(3 * i + 1) / 2]; }));
  device_lengths[7] = -1;
  CHECK_THROWS_AS(impel::run_length_decode(values, values + 300, device_lengths.begin(), decoded.begin()),
                  std::invalid_argument);
}

TEST_CASE("multisplit is stable, and moves nothing if a bucket is out of range") {
  const numbers items = numbers_below(1'000'000, 4);
  device_numbers data = items;
  device_numbers offsets(301);
  CHECK_THROWS_WITH(impel::multisplit(data.begin(), data.end(), offsets.begin(), offsets.end(), modulo{301}),
                    doctest::Contains("none of the 300 buckets"));
  REQUIRE_SAME(data, items);

  impel::multisplit(data.begin(), data.end(), offsets.begin(), offsets.end(), modulo{290});
  numbers wanted;
  REQUIRE_SAME(offsets, tabulated(301, [&](std::size_t bucket) {
                 const auto start = static_cast<int>(wanted.size());
                 std::copy_if(items.begin(), items.end(), std::back_inserter(wanted),
                              [&](int x) { return x % 290 == static_cast<int>(bucket); });
                 return start;
               }));
  REQUIRE_SAME(data, wanted);
}

TEST_SUITE_END;
