// The filters that take a stencil or keys. primitives/select.cpp sweeps the plain ones.
#include <impel/impel.hpp>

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

TEST_CASE("set operations by key take each value from where its key came") {
  const device_numbers a = {1, 2, 2, 2, 5, 7};
  const device_numbers b = {0, 2, 5, 5, 8};
  const device_numbers of_a = {10, 11, 12, 13, 14, 15};
  const device_numbers of_b = {20, 21, 22, 23, 24};
  device_numbers keys(11);
  device_numbers values(11);
  auto ends = impel::set_union_by_key(a.begin(), a.end(), b.begin(), b.end(), of_a.begin(), of_b.begin(), keys.begin(),
                                      values.begin());
  REQUIRE_SAME(up_to(keys, ends.first), numbers{0, 1, 2, 2, 2, 5, 5, 7, 8});
  REQUIRE_SAME(up_to(values, ends.second), numbers{20, 10, 11, 12, 13, 14, 23, 15, 24});
  ends = impel::set_difference_by_key(a.begin(), a.end(), b.begin(), b.end(), of_a.begin(), of_b.begin(), keys.begin(),
                                      values.begin());
  REQUIRE_SAME(up_to(keys, ends.first), numbers{1, 2, 2, 7});
  REQUIRE_SAME(up_to(values, ends.second), numbers{10, 12, 13, 15});
}

TEST_SUITE_END;
