// Inclusive and exclusive scans, over many sizes and element types.
#include <impel/functional.hpp>
#include <impel/scan.hpp>

#include <numeric>

#include "support/sweep.hpp"

namespace {

using namespace support;

/// Checks the inclusive and the exclusive scan. One of them, chosen at random, runs in place.
template <class T, class Op, class HostOp>
void check_scans(trial& test, const std::vector<T>& items, const T& init, const Op& op, const HostOp& host_op) {
  std::vector<T> inclusive = items;
  std::vector<T> exclusive = items;
  std::partial_sum(items.begin(), items.end(), inclusive.begin(), host_op);
  std::exclusive_scan(items.begin(), items.end(), exclusive.begin(), init, host_op);
  for_each_mode([&](const policy& mode) {
    auto in = test.input(items);
    auto out = test.output<T>();
    const auto scan_inclusively = [&](guarded<T>& to) {
      REQUIRE_SAME(to.read_to(impel::inclusive_scan(mode, in.begin(), in.end(), to.begin(), op)), inclusive);
    };
    const bool inclusive_in_place = test.random.below(2) == 0;
    if (!inclusive_in_place) scan_inclusively(out);
    guarded<T>& to = inclusive_in_place ? out : in;
    REQUIRE_SAME(to.read_to(impel::exclusive_scan(mode, in.begin(), in.end(), to.begin(), init, op)), exclusive);
    if (inclusive_in_place) scan_inclusively(in);
  });
}

}  // namespace

TEST_SUITE_BEGIN("scan");

TEST_CASE_TEMPLATE("running sums of integers", T, std::uint8_t, std::uint32_t, std::uint64_t) {
  sweep<T>([](trial& test) {
    const auto items = random_values<T>(test.n, test.random);
    check_scans(test, items, random_value<T>(test.random), impel::plus<T>(), std::plus<T>());
  });
}

TEST_CASE("a running exclusive or") {
  sweep<std::uint16_t>([](trial& test) {
    const auto items = random_values<std::uint16_t>(test.n, test.random);
    check_scans(test, items, random_value<std::uint16_t>(test.random), impel::bit_xor<std::uint16_t>(),
                std::bit_xor<std::uint16_t>());
  });
}

TEST_CASE_TEMPLATE("scans keep the order of operands", T, bytes_3, bytes_12, bytes_64, bytes_200) {
  sweep<T>([](trial& test) {
    const auto items = random_values<T>(test.n, test.random);
    check_scans(test, items, T(test.random), compose{}, compose{});
  });
}

TEST_CASE("scans combine only real, adjacent operands") {
  sweep<interval>([](trial& test) {
    support::error_flag misuse;
    std::uint8_t unused = 0;
    check_scans(test, unit_intervals(test.n), interval{0, 1}, join{misuse.flag()}, join{&unused});
    REQUIRE_FALSE(misuse.raised());
  });
}

TEST_SUITE_END;
