#include <impel/merge.hpp>
#include <impel/set_operations.hpp>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "support/sweep.hpp"

namespace {

using namespace support;

constexpr std::size_t largest = 2'000'000;

/// Two sorted ranges of n elements in all: level or lopsided, with few ties or runs that span tiles, overlapping or
/// not.
template <class T>
struct sorted_pair {
  std::vector<T> a;
  std::vector<T> b;

  explicit sorted_pair(trial& test) {
    generator& random = test.random;
    const std::size_t shorter = std::min(test.n, random.below(3) == 0 ? random.any_magnitude(test.n) - 1 : test.n / 2);
    const std::size_t key_limit = sizeof(key_of(a[0])) == 1 ? 128 : test.n;
    const std::size_t keys = random.below(2) == 0 ? key_limit : random.any_magnitude(key_limit) - 1;
    a = climbing(shorter, 0, keys, random);
    b = climbing(test.n - shorter, random.below(4) == 0 ? keys - keys / 8 : 0, keys, random);
    if (random.below(2) == 0) a.swap(b);
  }

  /// Keys from `first` to `first + span`, in uneven steps.
  static std::vector<T> climbing(std::size_t n, std::size_t first, std::size_t span, generator& random) {
    auto items = random_values<T>(n, random);
    std::size_t climbed = 0;
    for (T& item : items) {
      climbed += random.below(2 * span + 1);
      set_key(item, first + std::min(climbed / n, span - span / 128));
    }
    return items;
  }
};

}  // namespace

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
  sweep<T>(check, largest);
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
  sweep<std::uint64_t>(check, largest);
}

// The two libraries' functions share a name and a signature, but a template cannot be passed to a function.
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
      largest)

TEST_CASE_TEMPLATE("set_union of multisets", T, bytes_3, bytes_12) { CHECK_SET_OPERATION(T, set_union); }
TEST_CASE_TEMPLATE("set_intersection of multisets", T, bytes_12, bytes_200) {
  CHECK_SET_OPERATION(T, set_intersection);
}
TEST_CASE_TEMPLATE("set_difference of multisets", T, std::uint8_t, bytes_12) { CHECK_SET_OPERATION(T, set_difference); }
TEST_CASE_TEMPLATE("set_symmetric_difference of multisets", T, std::uint32_t, bytes_12) {
  CHECK_SET_OPERATION(T, set_symmetric_difference);
}

TEST_SUITE_END;
