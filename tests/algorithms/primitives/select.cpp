// Stream compaction (copy_if, remove_if, partition and unique), over many sizes and element types.
#include <impel/copy.hpp>
#include <impel/partition.hpp>
#include <impel/remove.hpp>
#include <impel/unique.hpp>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "support/sweep.hpp"

namespace {

using namespace support;

/// Odd keys are none, all, rare, common, or in long runs, so that some tiles keep nothing and some everything.
template <class T>
std::vector<T> partly_odd(trial& test) {
  auto items = random_values<T>(test.n, test.random);
  const auto runs = keys_in_runs(test.n, test.random);
  const std::size_t pattern = test.random.below(8);
  const std::size_t percentages[] = {0, 100, 1, 50, 50, 99};
  for (std::size_t i = 0; i < test.n; ++i) {
    const bool odd = pattern < std::size(percentages) ? test.random.below(100) < percentages[pattern] : runs[i] < 2;
    set_key(items[i], key_of(items[i]) / 2 * 2 + (odd ? 1 : 0));
  }
  return items;
}

template <class T>
struct split {
  std::vector<T> odd;
  std::vector<T> even;

  explicit split(const std::vector<T>& items) {
    std::partition_copy(items.begin(), items.end(), std::back_inserter(odd), std::back_inserter(even), is_odd{});
  }
};

/// Each element is its own position, so no two threads count in one place unless the library is at fault.
struct counts_calls {
  std::uint8_t* calls;

  IMPEL_HOST_DEVICE bool operator()(std::uint32_t position) const {
    ++calls[position];
    return position % 3 != 0;
  }
};

}  // namespace

TEST_SUITE_BEGIN("select");

TEST_CASE_TEMPLATE("copy_if, and remove_if in place", T, std::uint8_t, bytes_3, std::uint32_t, std::uint64_t,
                   bytes_200) {
  sweep<T>([](trial& test) {
    const auto items = partly_odd<T>(test);
    const split<T> expected(items);
    for_each_mode([&](const policy& mode) {
      auto in = test.input(items);
      auto out = test.output<T>();
      REQUIRE_SAME(out.read_to(impel::copy_if(mode, in.begin(), in.end(), out.begin(), is_odd{})), expected.odd);
      REQUIRE_SAME(in.read_to(impel::remove_if(mode, in.begin(), in.end(), is_odd{})), expected.even);
    });
  });
}

TEST_CASE_TEMPLATE("partition_copy, and stable_partition in place", T, std::uint32_t, bytes_12) {
  sweep<T>([](trial& test) {
    const auto items = partly_odd<T>(test);
    const split<T> expected(items);
    std::vector<T> joined = expected.odd;
    joined.insert(joined.end(), expected.even.begin(), expected.even.end());
    for_each_mode([&](const policy& mode) {
      auto in = test.input(items);
      auto odd = test.output<T>();
      auto even = test.output<T>();
      const auto ends = impel::partition_copy(mode, in.begin(), in.end(), odd.begin(), even.begin(), is_odd{});
      REQUIRE_SAME(odd.read_to(ends.first), expected.odd);
      REQUIRE_SAME(even.read_to(ends.second), expected.even);
      REQUIRE_EQ(in.position_of(impel::stable_partition(mode, in.begin(), in.end(), is_odd{})), expected.odd.size());
      REQUIRE_SAME(in.read(), joined);
    });
  });
}

TEST_CASE_TEMPLATE("unique_copy, and unique in place", T, std::uint8_t, bytes_12) {
  sweep<T>([](trial& test) {
    auto items = random_values<T>(test.n, test.random);
    const auto keys = keys_in_runs(test.n, test.random);
    for (std::size_t i = 0; i < test.n; ++i) set_key(items[i], keys[i]);
    std::vector<T> expected;
    std::unique_copy(items.begin(), items.end(), std::back_inserter(expected), key_equal{});
    for_each_mode([&](const policy& mode) {
      auto in = test.input(items);
      auto out = test.output<T>();
      REQUIRE_SAME(out.read_to(impel::unique_copy(mode, in.begin(), in.end(), out.begin(), key_equal{})), expected);
      REQUIRE_SAME(in.read_to(impel::unique(mode, in.begin(), in.end(), key_equal{})), expected);
    });
  });
}

TEST_CASE("a filter's predicate sees each element once") {
  sweep<std::uint32_t>([](trial& test) {
    std::vector<std::uint32_t> positions(test.n);
    std::iota(positions.begin(), positions.end(), 0);
    for_each_mode([&](const policy& mode) {
      auto in = test.input(positions);
      auto out = test.output<std::uint32_t>();
      auto calls = test.input(std::vector<std::uint8_t>(test.n));
      impel::copy_if(mode, in.begin(), in.end(), out.begin(), counts_calls{calls.data()});
      REQUIRE_SAME(calls.read(), std::vector<std::uint8_t>(test.n, 1));
      impel::remove_if(mode, in.begin(), in.end(), counts_calls{calls.data()});
      REQUIRE_SAME(calls.read(), std::vector<std::uint8_t>(test.n, 2));
    });
  });
}

TEST_SUITE_END;
