// reduce_by_key, the scans by key and run-length encoding, over many sizes and element types.
#include <impel/functional.hpp>
#include <impel/iterator/constant_iterator.hpp>
#include <impel/iterator/counting_iterator.hpp>
#include <impel/reduce.hpp>
#include <impel/run_length.hpp>
#include <impel/scan.hpp>

#include "support/sweep.hpp"

namespace {

using namespace support;
using key = std::uint32_t;

/// What reduce_by_key and inclusive_scan_by_key should give, by left folds.
template <class T>
struct folded_runs {
  std::vector<T> running;
  std::vector<key> heads;
  std::vector<T> totals;

  template <class Op>
  folded_runs(const std::vector<key>& keys, const std::vector<T>& values, const Op& op) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (i == 0 || keys[i] != keys[i - 1]) {
        heads.push_back(keys[i]);
        totals.push_back(values[i]);
      } else {
        totals.back() = op(totals.back(), values[i]);
      }
      running.push_back(totals.back());
    }
  }
};

template <class T, class Op, class HostOp>
void check_runs(trial& test, const std::vector<key>& keys, const std::vector<T>& values, const Op& op,
                const HostOp& host_op) {
  const folded_runs<T> expected(keys, values, host_op);
  auto in_keys = test.input(keys);
  for_each_mode([&](const policy& mode) {
    auto in_values = test.input(values);
    auto heads = test.output<key>();
    auto totals = test.output<T>();
    const auto ends = impel::reduce_by_key(mode, in_keys.begin(), in_keys.end(), in_values.begin(), heads.begin(),
                                           totals.begin(), impel::equal_to<key>(), op);
    REQUIRE_SAME(heads.read_to(ends.first), expected.heads);
    REQUIRE_SAME(totals.read_to(ends.second), expected.totals);

    auto out = test.output<T>();
    guarded<T>& to = test.random.below(2) == 0 ? out : in_values;
    impel::inclusive_scan_by_key(mode, in_keys.begin(), in_keys.end(), in_values.begin(), to.begin(),
                                 impel::equal_to<key>(), op);
    REQUIRE_SAME(to.read(), expected.running);
  });
}

}  // namespace

TEST_SUITE_BEGIN("reduce runs");

TEST_CASE_TEMPLATE("sums of runs", T, std::uint8_t, std::uint32_t) {
  sweep<T>([](trial& test) {
    const auto keys = keys_in_runs(test.n, test.random);
    check_runs(test, keys, random_values<T>(test.n, test.random), impel::plus<T>(), std::plus<T>());
  });
}

TEST_CASE("sums of one integer over runs") {
  sweep<key>([](trial& test) {
    const auto keys = keys_in_runs(test.n, test.random);
    const auto weight = static_cast<std::int16_t>(test.random.below(1 << 16));  // totals wrap
    const folded_runs<std::int16_t> expected(keys, std::vector<std::int16_t>(test.n, weight),
                                             std::plus<std::int16_t>());
    auto in_keys = test.input(keys);
    for_each_mode([&](const policy& mode) {
      auto heads = test.output<key>();
      auto totals = test.output<std::int16_t>();
      const auto ends = impel::reduce_by_key(mode, in_keys.begin(), in_keys.end(),
                                             impel::make_constant_iterator(weight), heads.begin(), totals.begin());
      REQUIRE_SAME(heads.read_to(ends.first), expected.heads);
      REQUIRE_SAME(totals.read_to(ends.second), expected.totals);
    });
  });
}

TEST_CASE_TEMPLATE("reductions of runs keep the order of operands", T, bytes_12, bytes_200) {
  sweep<T>([](trial& test) {
    const auto keys = keys_in_runs(test.n, test.random);
    check_runs(test, keys, random_values<T>(test.n, test.random), compose{}, compose{});
  });
}

TEST_CASE("a keyed operator sees only one group") {
  sweep<interval>([](trial& test) {
    const auto keys = keys_in_runs(test.n, test.random);
    std::uint32_t position = 0;
    const auto values = tabulated(test.n, [&](std::size_t i) {
      position += i > 0 && keys[i] == keys[i - 1] ? 1 : 2;  // a gap between groups, which `join` will not cross
      return interval{position, position + 1};
    });
    support::error_flag misuse;
    std::uint8_t unused = 0;
    check_runs(test, keys, values, join{misuse.flag()}, join{&unused});
    REQUIRE_FALSE(misuse.raised());
  });
}

TEST_CASE("exclusive_scan_by_key starts each group from the initial value, also in place") {
  sweep<bytes_12>([](trial& test) {
    const auto keys = keys_in_runs(test.n, test.random);
    const auto values = random_values<bytes_12>(test.n, test.random);
    const bytes_12 init(test.random);
    bytes_12 prefix = init;
    const auto expected = tabulated(test.n, [&](std::size_t i) {
      return prefix = i > 0 && keys[i] == keys[i - 1] ? compose{}(prefix, values[i - 1]) : init;
    });
    auto in_keys = test.input(keys);
    for_each_mode([&](const policy& mode) {
      auto data = test.input(values);
      impel::exclusive_scan_by_key(mode, in_keys.begin(), in_keys.end(), data.begin(), data.begin(), init,
                                   impel::equal_to<key>(), compose{});
      REQUIRE_SAME(data.read(), expected);
    });
  });
}

TEST_CASE("run lengths decode to what was encoded, with empty runs too") {
  generator random(3);
  const std::vector<int> lengths =
      tabulated(300, [&](std::size_t i) { return i % 3 == 1 ? 0 : static_cast<int>(random.any_magnitude(2'000)); });
  std::vector<int> wanted;
  for (int i = 0; i < 300; ++i) wanted.insert(wanted.end(), static_cast<std::size_t>(lengths[i]), i);
  impel::device_vector<int> device_lengths = lengths;
  impel::device_vector<int> decoded(wanted.size());
  const impel::counting_iterator<int> values(0);
  CHECK(impel::run_length_decode(values, values + 300, device_lengths.begin(), decoded.begin()) == decoded.end());
  REQUIRE_SAME(decoded, wanted);

  impel::device_vector<int> firsts(300);
  const auto ends = impel::run_length_encode(decoded.begin(), decoded.end(), firsts.begin(), device_lengths.begin());
  REQUIRE_SAME(impel::device_vector<int>(firsts.begin(), ends.first),
               tabulated(200, [](std::size_t i) { return static_cast<int>((3 * i + 1) / 2); }));
  REQUIRE_SAME(impel::device_vector<int>(device_lengths.begin(), ends.second),
               tabulated(200, [&](std::size_t i) { return lengths[(3 * i + 1) / 2]; }));
  device_lengths[7] = -1;
  CHECK_THROWS_AS(impel::run_length_decode(values, values + 300, device_lengths.begin(), decoded.begin()),
                  std::invalid_argument);
}

TEST_SUITE_END;
