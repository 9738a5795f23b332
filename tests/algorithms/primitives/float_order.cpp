// Every parallel backend must give the bits that the definition in backends/base/tree_order.hpp gives. The oracle here
// shares no code with the library, so backends that pass agree with each other too.
#include <impel/reduce.hpp>
#include <impel/scan.hpp>

#include <cmath>
#include <limits>
#include <optional>

#include "support/sweep.hpp"

namespace {

using namespace support;

/// P(0) to P(n). On seq, which promises a left fold, every node is one element.
template <class T, class Op>
std::vector<std::optional<T>> prefixes(const std::vector<T>& items, std::optional<T> init, const Op& op) {
  std::vector<std::optional<T>> prefix = {init};
  std::vector<T> node_ending_at = items;  // [m - 1] becomes node(m - low, low)
  for (std::size_t m = 1; m <= items.size(); ++m) {
    const std::size_t low = on_seq ? 1 : m & (~m + 1);
    T& node = node_ending_at[m - 1];
    for (std::size_t half = 1; half < low; half *= 2) node = op(node_ending_at[m - 1 - half], node);
    const auto earlier = prefix[m - low];
    prefix.push_back(earlier ? op(*earlier, node) : node);
  }
  return prefix;
}

template <class T, class Op>
std::vector<T> inclusive_by_definition(const std::vector<T>& items, const Op& op) {
  const auto prefix = prefixes<T>(items, std::nullopt, op);
  return tabulated(items.size(), [&](std::size_t i) { return prefix[i] ? op(*prefix[i], items[i]) : items[i]; });
}

/// Full mantissas, both signs and many magnitudes, so that nearly every sum rounds. Some trials are all denormal, and
/// some all -0.0, which padding with the "identity" 0.0 would spoil.
template <class T>
std::vector<T> awkward(trial& test) {
  const std::size_t kind = test.random.below(12);
  const int lowest = kind == 0 ? std::numeric_limits<T>::min_exponent - 90 : -70;
  return tabulated(test.n, [&](std::size_t /*i*/) {
    const auto mantissa = static_cast<T>(static_cast<std::int64_t>(test.random()));
    return kind == 1 ? -T{0} : std::ldexp(mantissa, lowest + static_cast<int>(test.random.below(16)));
  });
}

template <class T>
struct keyed_value {
  T value;
  bool head;
};

struct add_within_group {
  template <class T>
  keyed_value<T> operator()(keyed_value<T> left, keyed_value<T> right) const {
    return right.head ? right : keyed_value<T>{left.value + right.value, left.head};
  }
};

}  // namespace

TEST_SUITE_BEGIN("float order");

TEST_CASE("the oracle follows the definition") {
  const std::vector<std::string> items = {"a", "b", "c", "d", "e", "f", "g"};
  const auto bracket = [](const std::string& a, const std::string& b) { return "(" + a + b + ")"; };
  CHECK(prefixes<std::string>(items, "0", bracket)[7].value_or("") ==
        (on_seq ? "(((((((0a)b)c)d)e)f)g)" : "(((0((ab)(cd)))(ef))g)"));
  CHECK(inclusive_by_definition(items, bracket)[3] == "(((ab)c)d)");
}

TEST_CASE_TEMPLATE("sums and scans have the bits of the definition", T, float, double) {
  sweep<T>([](trial& test) {
    const auto items = awkward<T>(test);
    const T init = items.empty() ? T{1} : items[test.n / 2] * 3;
    const auto prefix = prefixes<T>(items, init, std::plus<T>());
    const auto exclusive = tabulated(test.n, [&](std::size_t i) { return prefix[i].value_or(0); });
    const auto inclusive = inclusive_by_definition(items, std::plus<T>());
    for_each_mode([&](const policy& mode) {
      auto in = test.input(items);
      auto out = test.output<T>();
      REQUIRE_SAME(impel::reduce(mode, in.begin(), in.end(), init), prefix.back().value_or(0));
      REQUIRE_SAME(out.read_to(impel::exclusive_scan(mode, in.begin(), in.end(), out.begin(), init)), exclusive);
      REQUIRE_SAME(in.read_to(impel::inclusive_scan(mode, in.begin(), in.end(), in.begin())), inclusive);
    });
  });
}

TEST_CASE_TEMPLATE("keyed scans have the bits of the definition", T, float, double) {
  sweep<keyed_value<T>>([](trial& test) {
    const auto keys = keys_in_runs(test.n, test.random);
    const auto values = awkward<T>(test);
    const auto flagged =
        tabulated(test.n, [&](std::size_t i) { return keyed_value<T>{values[i], i == 0 || keys[i] != keys[i - 1]}; });
    const auto scanned = inclusive_by_definition(flagged, add_within_group{});
    const auto expected = tabulated(test.n, [&](std::size_t i) { return scanned[i].value; });
    auto in_keys = test.input(keys);
    for_each_mode([&](const policy& mode) {
      auto data = test.input(values);
      impel::inclusive_scan_by_key(mode, in_keys.begin(), in_keys.end(), data.begin(), data.begin());
      REQUIRE_SAME(data.read(), expected);
    });
  });
}

TEST_CASE("an exclusive keyed scan adds its initial value to each group's first element") {
  sweep<keyed_value<float>>([](trial& test) {
    const auto keys = keys_in_runs(test.n, test.random);
    const auto values = awkward<float>(test);
    const float init = values.empty() ? 1 : values[0] * 3;
    const auto flagged = tabulated(test.n, [&](std::size_t i) {
      const bool head = i == 0 || keys[i] != keys[i - 1];
      return keyed_value<float>{head ? init + values[i] : values[i], head};
    });
    const auto prefix = prefixes<keyed_value<float>>(flagged, std::nullopt, add_within_group{});
    const auto expected =
        tabulated(test.n, [&](std::size_t i) { return prefix[i] && !flagged[i].head ? prefix[i]->value : init; });
    auto in_keys = test.input(keys);
    for_each_mode([&](const policy& mode) {
      auto data = test.input(values);
      impel::exclusive_scan_by_key(mode, in_keys.begin(), in_keys.end(), data.begin(), data.begin(), init);
      REQUIRE_SAME(data.read(), expected);
    });
  });
}

TEST_CASE("sums of runs have the same bits on every run and in every mode") {
  for (const std::size_t n : {std::size_t{9'999}, large_size(3'000'000, sizeof(float))}) {
    trial test{n};
    auto keys = test.input(keys_in_runs(n, test.random));
    auto values = test.input(awkward<float>(test));
    const auto sums = [&](const policy& mode) {
      auto heads = test.output<std::uint32_t>();
      auto out = test.output<float>();
      return out.read_to(
          impel::reduce_by_key(mode, keys.begin(), keys.end(), values.begin(), heads.begin(), out.begin()).second);
    };
    const auto first = sums(impel::device.single_pass());
    for_each_mode([&](const policy& mode) { REQUIRE_SAME(sums(mode), first); });
  }
}

TEST_SUITE_END;
