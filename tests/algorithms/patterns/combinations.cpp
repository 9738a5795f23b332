// Combinations, the reduction over all pairs, and Philox, against plain loops and published values.
#include <impel/impel.hpp>

#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;
using subset = std::vector<std::int64_t>;

/// The next subset of 0..n-1 in lexicographic order, or false.
bool advance(subset& members, std::int64_t n) {
  for (std::size_t k = members.size(); k-- > 0;) {
    if (members[k] + static_cast<std::int64_t>(members.size() - k) == n) continue;
    std::iota(members.begin() + static_cast<std::ptrdiff_t>(k), members.end(), members[k] + 1);
    return true;
  }
  return false;
}

template <class Subset>
subset members_of(const Subset& given) {
  return {given.begin(), given.end()};
}

struct is_right_triangle {
  IMPEL_HOST_DEVICE bool operator()(const impel::combination<3>& sides) const {
    return sides[0] * sides[0] + sides[1] * sides[1] == sides[2] * sides[2];
  }
};

struct sum_of_members {
  IMPEL_HOST_DEVICE int operator()(const impel::combination_up_to<8, int>& chosen) const {
    int sum = 0;
    for (const int member : chosen) sum += member;
    return sum;
  }
};

struct asymmetric {
  IMPEL_HOST_DEVICE std::uint64_t operator()(int a, int b) const { return static_cast<std::uint64_t>(a) * (3 * b + 1); }
};

struct draw_at {
  IMPEL_HOST_DEVICE int operator()(std::ptrdiff_t i) const {
    impel::philox4x32 engine(5, 9);
    engine.discard(static_cast<unsigned long long>(i));
    return static_cast<int>(engine());
  }
};

}  // namespace

TEST_SUITE_BEGIN("combinations");

TEST_CASE("every small range is the lexicographic list of its subsets") {
  for (std::int64_t n = 0; n <= 10; ++n) {
    CHECK(impel::combinations(n, n + 1).empty());
    for (std::int64_t m = 0; m <= n; ++m) {
      const auto all = impel::combinations(n, m);
      subset wanted(static_cast<std::size_t>(m));
      std::iota(wanted.begin(), wanted.end(), 0);
      std::int64_t rank = 0;
      do REQUIRE(members_of(all[rank++]) == wanted);
      while (advance(wanted, n));
      REQUIRE(all.size() == rank);
    }
  }
}

TEST_CASE("counts and ranks are exact up to 63 bits") {
  CHECK(impel::combinations<2>(std::int64_t{1} << 32).size() == 9'223'372'034'707'292'160);
  CHECK(impel::combinations(66, 33).size() == 7'219'428'434'016'265'740);
  CHECK_THROWS_AS(impel::combinations<2>((std::int64_t{1} << 32) + 1), std::length_error);
  CHECK_THROWS_AS(impel::combinations(67, 33), std::length_error);
  CHECK_THROWS_WITH_AS(impel::combinations(70, 65), doctest::Contains("room for 64"), std::length_error);
  CHECK_THROWS_AS(impel::combinations<2>(-1), std::invalid_argument);

  generator random(1);
  for (const auto& [n, m] :
       {std::pair<std::int64_t, int>{INT64_MAX, 1}, {std::int64_t{1} << 32, 2}, {3'800'000, 3}, {66, 33}, {80, 62}}) {
    const auto all = impel::combinations(n, m);
    subset last = members_of(all[all.size() - 1]);
    CHECK(!advance(last, n));
    for (int trial = 0; trial < 100; ++trial) {
      const auto far = static_cast<std::int64_t>(random.any_magnitude(static_cast<std::size_t>(all.size() - 3)));
      const std::int64_t rank = trial % 2 == 0 ? far : all.size() - 1 - far;
      subset members = members_of(all[rank]);
      REQUIRE(advance(members, n));
      REQUIRE(members == members_of(all[rank + 1]));
    }
  }
}

TEST_CASE("algorithms work on combinations of positions and of elements") {
  const auto triples = impel::combinations<3>(30);
  impel::device_vector<impel::combination<3>> found(10);
  REQUIRE(impel::copy_if(triples.begin(), triples.end(), found.begin(), is_right_triangle()) == found.end());
  CHECK(members_of(impel::combination<3>(found.back())) == subset{20, 21, 29});

  const device_numbers elements = {1, 10, 100, 1'000, 10'000};
  const auto chosen = impel::combinations<8>(elements.begin(), elements.end(), 3);
  CHECK(impel::transform_reduce(chosen.begin(), chosen.end(), sum_of_members(), 0, impel::plus<int>()) == 66'666);
}

TEST_CASE("reduce_pairs sees each pair once, the earlier element first") {
  for (const std::size_t n : {0, 1, 2, 5, 128, 129, 700, on_emulator || on_sycl ? 1'000 : 17'000}) {
    numbers items = numbers_below(1'000, n);
    items.resize(n);
    std::uint64_t wanted = 7;
    std::uint64_t earlier = 0;
    for (const int item : items) {
      wanted += earlier * asymmetric()(1, item);
      earlier += static_cast<std::uint64_t>(item);
    }
    const device_numbers device_items = items;
    CHECK(impel::reduce_pairs(device_items.begin(), device_items.end(), asymmetric(), std::uint64_t{7}) == wanted);
  }
}

TEST_CASE("Philox gives its published numbers, at any position and on the device") {
  using philox = impel::philox4x32;
  // Random123's known-answer vectors for ten rounds.
  REQUIRE_SAME(philox::encrypt({}, 0), philox::block{{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}});
  REQUIRE_SAME(philox::encrypt({{~0U, ~0U, ~0U, ~0U}}, UINT64_MAX),
               philox::block{{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}});
  REQUIRE_SAME(philox::encrypt({{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}}, 0x299f31d0'a4093822),
               philox::block{{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}});
  philox standard;
  standard.discard(9'999);
  CHECK(standard() == 1'955'073'260);  // as C++26 requires

  philox engine(5, 9);
  device_numbers drawn(length);
  impel::tabulate(drawn.begin(), drawn.end(), draw_at());
  REQUIRE_SAME(drawn, expected([&](int /*i*/) { return static_cast<int>(engine()); }));
  const float unit = impel::uniform_real_distribution<float>()(engine);
  CHECK((unit >= 0 && unit < 1));
}

TEST_SUITE_END;
