// The set operations, over many sizes and element types.
#include <impel/set_operations.hpp>

#include <algorithm>
#include <iterator>

#include "sorted_pair.hpp"

using namespace support;

TEST_SUITE_BEGIN("merge select");

// Compares impel::operation with std::operation. It is a macro because a function template cannot be an argument.
#define CHECK_SET_OPERATION(T, operation)                                                                             \
  sweep<T>(                                                                                                           \
      [](trial& test) {                                                                                               \
        const sorted_pair<T> in(test);                                                                                \
        std::vector<T> expected;                                                                                      \
        std::operation(in.a.begin(), in.a.end(), in.b.begin(), in.b.end(), std::back_inserter(expected), key_less{}); \
        auto a = test.input(in.a);                                                                                    \
        auto b = test.input(in.b);                                                                                    \
        for_each_mode([&](const policy& mode) {                                                                       \
          auto out = test.output<T>();                                                                                \
          const auto end = impel::operation(mode, a.begin(), a.end(), b.begin(), b.end(), out.begin(), key_less{});   \
          REQUIRE_SAME(out.read_to(end), expected);                                                                   \
        });                                                                                                           \
      },                                                                                                              \
      largest_merge)

TEST_CASE_TEMPLATE("set_union of multisets", T, bytes_3, bytes_12) { CHECK_SET_OPERATION(T, set_union); }
TEST_CASE_TEMPLATE("set_intersection of multisets", T, bytes_12, bytes_200) {
  CHECK_SET_OPERATION(T, set_intersection);
}
TEST_CASE_TEMPLATE("set_difference of multisets", T, std::uint8_t, bytes_12) { CHECK_SET_OPERATION(T, set_difference); }
TEST_CASE_TEMPLATE("set_symmetric_difference of multisets", T, std::uint32_t, bytes_12) {
  CHECK_SET_OPERATION(T, set_symmetric_difference);
}

TEST_SUITE_END;
