// order_by, as a sort's order and as an ordinary comparator.
#include <impel/impel.hpp>

#include "support/examples.hpp"

using namespace support;

namespace {

/// Three fields that need two words, and tell only some numbers apart.
struct fields_of {
  IMPEL_HOST_DEVICE auto operator()(int value) const {
    return impel::make_tuple(static_cast<short>(value % 7 - 3), static_cast<float>(value % 5) - 2.5F, -(value % 1000));
  }
};

}  // namespace

TEST_SUITE_BEGIN("order_by");

TEST_CASE("it orders by a tuple of fields, and keeps ties in their order") {
  const auto order = impel::order_by(fields_of());
  static_assert(impel::detail::radix_order<impel::order_by_t<fields_of>, int>::exists);
  numbers a = numbers_below(1'000'000, 1);
  device_numbers data = a;
  CHECK(!impel::is_sorted(data.begin(), data.end(), order));
  impel::sort(data.begin(), data.end(), order);
  std::stable_sort(a.begin(), a.end(), order);
  REQUIRE_SAME(data, a);
  CHECK(impel::is_sorted(data.begin(), data.end(), order));
  CHECK(impel::lower_bound(data.begin(), data.end(), 12, order) - data.begin() ==
        std::lower_bound(a.begin(), a.end(), 12, order) - a.begin());
  CHECK(*impel::max_element(data.begin(), data.end(), order) == *std::max_element(a.begin(), a.end(), order));
}

TEST_SUITE_END;
