// merge and merge_by_key, over many sizes and element types.
#include <impel/merge.hpp>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "sorted_pair.hpp"

using namespace support;

TEST_SUITE_BEGIN("merge");

TEST_CASE_TEMPLATE("merge is stable", T, std::uint8_t, bytes_3, std::uint64_t, bytes_12, bytes_200) {
  const auto check = [](trial& test) {
    const sorted_pair<T> ranges(test);
    std::vector<T> expected;
    std::merge(ranges.a.begin(), ranges.a.end(), ranges.b.begin(), ranges.b.end(), std::back_inserter(expected),
               key_less{});
    auto a = test.input(ranges.a);
    auto b = test.input(ranges.b);
    auto out = test.output<T>();
    REQUIRE_SAME(out.read_to(impel::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin(), key_less{})), expected);
  };
  sweep<T>(check, largest_merge);
}

TEST_CASE("merge_by_key moves each value with its key") {
  const auto check = [](trial& test) {
    const sorted_pair<std::uint32_t> ranges(test);
    std::vector<std::uint32_t> all_keys = ranges.a;
    all_keys.insert(all_keys.end(), ranges.b.begin(), ranges.b.end());
    std::vector<std::uint64_t> origins(test.n);
    std::iota(origins.begin(), origins.end(), 0);

    auto keys = test.input(all_keys);
    auto values = test.input(origins);
    auto out_keys = test.output<std::uint32_t>();
    auto out_values = test.output<std::uint64_t>();
    const auto middle = static_cast<std::ptrdiff_t>(ranges.a.size());
    impel::merge_by_key(keys.begin(), keys.begin() + middle, keys.begin() + middle, keys.end(), values.begin(),
                        values.begin() + middle, out_keys.begin(), out_values.begin());

    std::inplace_merge(origins.begin(), origins.begin() + middle, origins.end(),
                       [&](std::uint64_t i, std::uint64_t j) { return all_keys[i] < all_keys[j]; });
    REQUIRE_SAME(out_values.read(), origins);
    REQUIRE_SAME(out_keys.read(), tabulated(test.n, [&](std::size_t i) { return all_keys[origins[i]]; }));
  };
  sweep<std::uint64_t>(check, largest_merge);
}

TEST_SUITE_END;
