// The filters that take a stencil or keys. primitives/select.cpp sweeps the plain ones.
#include "support/examples.hpp"

using namespace support;

TEST_SUITE_BEGIN("filters");

TEST_CASE("a stencil decides what is removed") {
  const numbers flags = numbers_below(2, 1);
  const device_numbers stencil = flags;
  device_numbers data = positions();
  const auto last = impel::remove_if(data.begin(), data.end(), stencil.begin(), is_odd());
  REQUIRE_SAME(up_to(data, last), kept(positions(), [&](int i) { return flags[i] == 0; }));
}

TEST_CASE("a stencil decides a stable partition") {
  const numbers flags = numbers_below(2, 1);
  const device_numbers stencil = flags;
  numbers wanted = positions();
  const auto middle = std::stable_partition(wanted.begin(), wanted.end(), [&](int i) { return flags[i] != 0; });
  device_numbers data = positions();
  CHECK(impel::stable_partition(data.begin(), data.end(), stencil.begin(), is_odd()) - data.begin() ==
        middle - wanted.begin());
  REQUIRE_SAME(data, wanted);
}

TEST_CASE("unique_by_key keeps the first value of each run, in place") {
  const numbers a = numbers_below(3, 1);
  const auto is_head = [&](int i) { return i == 0 || a[i] != a[i - 1]; };
  device_numbers keys = a;
  device_numbers values = positions();
  const auto runs = impel::unique_count(keys.begin(), keys.end());
  const auto ends = impel::unique_by_key(keys.begin(), keys.end(), values.begin());
  CHECK(ends.first - keys.begin() == runs);
  REQUIRE_SAME(up_to(keys, ends.first), kept(a, is_head));
  REQUIRE_SAME(up_to(values, ends.second), kept(positions(), is_head));
}

TEST_SUITE_END;
