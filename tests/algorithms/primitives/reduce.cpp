// Reductions and extrema, over many sizes and element types.
#include <impel/extrema.hpp>
#include <impel/functional.hpp>
#include <impel/reduce.hpp>
#include <impel/transform_reduce.hpp>

#include <algorithm>
#include <numeric>

#include "support/sweep.hpp"

using namespace support;

TEST_SUITE_BEGIN("reduce");

TEST_CASE_TEMPLATE("sums of integers", T, std::uint8_t, std::uint32_t, std::uint64_t) {
  sweep<T>([](trial& test) {
    const auto items = random_values<T>(test.n, test.random);
    const T init = random_value<T>(test.random);
    auto in = test.input(items);
    REQUIRE_SAME(impel::reduce(in.begin(), in.end(), init), std::accumulate(items.begin(), items.end(), init));
  });
}

TEST_CASE("a sum is made in the initial value's type") {
  sweep<std::int8_t>([](trial& test) {
    const auto items = random_values<std::int8_t>(test.n, test.random);
    auto in = test.input(items);
    const std::int64_t init = std::int64_t{1} << 40;
    REQUIRE_SAME(impel::reduce(in.begin(), in.end(), init), std::accumulate(items.begin(), items.end(), init));
  });
}

TEST_CASE("a maximum of negative numbers meets no zero") {
  sweep<int>([](trial& test) {
    const auto items =
        tabulated(test.n, [&](std::size_t /*i*/) { return -1 - static_cast<int>(test.random.below(1 << 30)); });
    auto in = test.input(items);
    REQUIRE_SAME(impel::reduce(in.begin(), in.end(), INT32_MIN, impel::maximum<int>()),
                 items.empty() ? INT32_MIN : *std::max_element(items.begin(), items.end()));
  });
}

TEST_CASE("a minimum of narrow signed numbers") {
  sweep<std::int16_t>([](trial& test) {
    const auto items = random_values<std::int16_t>(test.n, test.random);
    auto in = test.input(items);
    REQUIRE_SAME(impel::reduce(in.begin(), in.end(), std::int16_t{INT16_MAX}, impel::minimum<std::int16_t>()),
                 items.empty() ? std::int16_t{INT16_MAX} : *std::min_element(items.begin(), items.end()));
  });
}

TEST_CASE_TEMPLATE("reduce keeps the order of operands", T, bytes_3, bytes_12, bytes_200) {
  sweep<T>([](trial& test) {
    const auto items = random_values<T>(test.n, test.random);
    const T init(test.random);
    const T expected = std::accumulate(items.begin(), items.end(), init, compose{});
    auto in = test.input(items);
    for_each_mode([&](const policy& mode) {
      REQUIRE_SAME(impel::reduce(mode, in.begin(), in.end(), init, compose{}), expected);
    });
  });
}

TEST_CASE_TEMPLATE("a long reduction of larger values keeps their order", T, bytes_32, bytes_64, bytes_96) {
  trial test{large_size(20'000'000, sizeof(T))};
  const auto items = random_values<T>(test.n, test.random);
  const T init(test.random);
  auto in = test.input(items);
  REQUIRE_SAME(impel::reduce(in.begin(), in.end(), init, compose{}),
               std::accumulate(items.begin(), items.end(), init, compose{}));
}

namespace {

template <class T>
struct look_up {
  const T* table;

  IMPEL_HOST_DEVICE T operator()(std::uint8_t row) const { return table[row]; }
};

}  // namespace

TEST_CASE_TEMPLATE("a reduction through a functor keeps the order of operands", T, bytes_12, bytes_64) {
  sweep<std::uint8_t>(
      [](trial& test) {
        const auto table = random_values<T>(256, test.random);
        const auto rows = random_values<std::uint8_t>(test.n, test.random);
        const T init(test.random);
        T expected = init;
        for (const std::uint8_t row : rows) expected = compose{}(expected, table[row]);
        const impel::device_vector<T> device_table(table.begin(), table.end());
        const look_up<T> term{impel::raw_pointer_cast(device_table.data())};
        auto in = test.input(rows);
        REQUIRE_SAME(impel::transform_reduce(in.begin(), in.end(), term, init, compose{}), expected);
      },
      3'000'000);
}

TEST_CASE("reduce combines only real, adjacent operands") {
  sweep<interval>([](trial& test) {
    auto in = test.input(unit_intervals(test.n));
    support::error_flag misuse;
    REQUIRE_SAME(impel::reduce(in.begin(), in.end(), interval{0, 1}, join{misuse.flag()}),
                 interval{0, static_cast<std::uint32_t>(test.n + 1)});
    REQUIRE_FALSE(misuse.raised());
  });
}

TEST_CASE_TEMPLATE("the extrema are the first of equals", T, std::uint8_t, bytes_12, bytes_64, bytes_200) {
  sweep<T>([](trial& test) {
    auto items = random_values<T>(test.n, test.random);
    const std::size_t keys = test.random.any_magnitude(test.n);
    for (T& item : items) set_key(item, test.random.below(keys));
    auto in = test.input(items);
    const auto least = std::min_element(items.begin(), items.end(), key_less{}) - items.begin();
    const auto greatest = std::max_element(items.begin(), items.end(), key_less{}) - items.begin();
    REQUIRE_EQ(impel::min_element(in.begin(), in.end(), key_less{}) - in.begin(), least);
    if constexpr (sizeof(T) <= 64) {
      REQUIRE_EQ(impel::max_element(in.begin(), in.end(), key_less{}) - in.begin(), greatest);
      const auto both = impel::minmax_element(in.begin(), in.end(), key_less{});
      REQUIRE_EQ(both.first - in.begin(), least);
      REQUIRE_EQ(both.second - in.begin(), greatest);
    }
  });
}

TEST_CASE("minmax_element of numbers gives the first of each") {
  sweep<float>([](trial& test) {
    const std::size_t magnitudes = test.random.any_magnitude(test.n);
    const auto items = tabulated(test.n, [&](std::size_t /*i*/) {
      const auto magnitude = static_cast<float>(test.random.below(magnitudes));
      return test.random.below(2) == 0 ? magnitude : -magnitude;
    });
    auto in = test.input(items);
    const auto found = impel::minmax_element(in.begin(), in.end());
    REQUIRE_EQ(found.first - in.begin(), std::min_element(items.begin(), items.end()) - items.begin());
    REQUIRE_EQ(found.second - in.begin(), std::max_element(items.begin(), items.end()) - items.begin());
  });
}

TEST_SUITE_END;
