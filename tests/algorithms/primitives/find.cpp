// find_if, over many sizes and element types.
#include <impel/find.hpp>

#include <algorithm>

#include "support/sweep.hpp"

namespace {

using namespace support;

struct has_zero_key {
  template <class T>
  IMPEL_HOST_DEVICE bool operator()(const T& item) const {
    return key_of(item) == 0;
  }
};

}  // namespace

TEST_SUITE_BEGIN("find");

TEST_CASE_TEMPLATE("find_if gives the lowest match", T, std::uint8_t, std::uint32_t, bytes_200) {
  sweep<T>([](trial& test) {
    auto items = random_values<T>(test.n, test.random);
    for (T& item : items) key_of(item) |= 1;
    // Each round keeps the matches of the last, and adds an earlier one.
    const std::size_t middle = test.random.below(test.n + 1) / 2;
    for (const std::size_t first : {test.n, test.n - 1, middle, std::size_t{0}}) {
      if (first < test.n) set_key(items[first], 0);
      auto in = test.input(items);
      REQUIRE_EQ(impel::find_if(in.begin(), in.end(), has_zero_key{}) - in.begin(),
                 std::find_if(items.begin(), items.end(), has_zero_key{}) - items.begin());
    }
  });
}

TEST_SUITE_END;
