// Sorts under a user's comparator, and of zipped keys.
#include <impel/iterator/zip_iterator.hpp>
#include <impel/tuple.hpp>

#include "sort_checks.hpp"

namespace {

using namespace support;

/// Ignores the low bits, so that stability shows in the keys themselves.
struct coarse_less {
  IMPEL_HOST_DEVICE bool operator()(std::uint32_t a, std::uint32_t b) const { return a / 16 < b / 16; }
};

template <class T>
std::vector<T> with_keys(const std::vector<std::uint32_t>& keys, generator& random) {
  auto items = random_values<T>(keys.size(), random);
  for (std::size_t i = 0; i < keys.size(); ++i) set_key(items[i], keys[i]);
  return items;
}

/// None of these is a strict weak order.
struct bad_comparator {
  enum class flaw { always, or_equal, cyclic, arbitrary } kind;

  IMPEL_HOST_DEVICE bool operator()(std::uint32_t a, std::uint32_t b) const {
    if (kind == flaw::or_equal) return a % 64 <= b % 64;
    if (kind == flaw::cyclic) return (a % 3 + 1) % 3 == b % 3;
    return kind == flaw::always || (a * 0x9e3779b1 ^ b) * 0x85ebca6b >> 31 != 0;
  }
};

/// Every real key ends in the byte 2, unlike padding and blank or poisoned memory.
struct sees_only_real_keys {
  std::uint8_t* misused;

  IMPEL_HOST_DEVICE bool operator()(std::uint32_t a, std::uint32_t b) const {
    if (a % 256 != 2 || b % 256 != 2) *misused = 1;
    return a < b;
  }
};

struct by_second_column {
  template <class A, class B>
  IMPEL_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    return impel::get<1>(a) > impel::get<1>(b);
  }
};

/// Led by the first column, except that `tie` and the value above it count as one.
struct by_cell_then_depth {
  bool descends;
  std::int32_t tie;

  IMPEL_HOST_DEVICE std::int32_t rank_of(std::int32_t cell) const {
    return (descends ? -1 : 1) * (cell == tie ? cell + 1 : cell);
  }
  template <class A, class B>
  IMPEL_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    const std::int32_t difference = rank_of(impel::get<0>(a)) - rank_of(impel::get<0>(b));
    return difference != 0 ? difference < 0 : impel::get<1>(a) < impel::get<1>(b);
  }
};

/// Two columns of keys, with many ties in each, and one of values.
struct columns {
  std::vector<std::int8_t> first;
  std::vector<float> second;
  std::vector<std::uint32_t> values;

  explicit columns(trial& test)
      : first(shaped_keys<std::int8_t>(any_shape(test.random), test.n, test.random)),
        second(shaped_keys<float>(any_shape(test.random), test.n, test.random)),
        values(identity_order(test.n)) {}

  /// sort(mode, keys, keys_end, values) must order the rows as `row_before` orders their positions.
  template <class RowCompare, class Sort>
  void check(trial& test, const RowCompare& row_before, const Sort& sort) const {
    const auto order = stable_order(values, row_before);
    for_each_mode([&](const policy& mode) {
      auto a = test.input(first);
      auto b = test.input(second);
      auto origins = test.input(values);
      const auto keys = impel::make_zip_iterator(a.begin(), b.begin());
      sort(mode, keys, keys + static_cast<std::ptrdiff_t>(test.n), origins.begin());
      REQUIRE_SAME(origins.read(), order);
      REQUIRE_SAME(a.read(), gathered(first, order));
      REQUIRE_SAME(b.read(), gathered(second, order));
    });
  }
};

}  // namespace

TEST_SUITE_BEGIN("merge sort");

TEST_CASE("keys under a comparator") {
  sweep_keys<std::uint32_t>([](trial& test, const auto& keys) { check_sort(test, keys, coarse_less{}); });
}

TEST_CASE("falling keys keep their rare ties in order") {
  const auto each_size = [](trial& test) {
    const std::size_t rarity = 1 + test.random.any_magnitude(test.n);
    std::uint32_t level = 1U << 27;
    const auto keys = tabulated(test.n, [&](std::size_t /*i*/) {
      if (test.random.below(rarity) != 0) --level;
      return static_cast<std::uint32_t>(16 * level + test.random.below(16));
    });
    check_sort(test, keys, coarse_less{});
  };
  sweep<std::uint32_t>(each_size, largest_sort);
}

TEST_CASE_TEMPLATE("records under a comparator", T, bytes_3, bytes_32, bytes_96, bytes_200) {
  sweep_keys<std::uint32_t, T>(
      [](trial& test, const auto& keys) { check_sort(test, with_keys<T>(keys, test.random), key_less{}); });
}

TEST_CASE("every shape of keys with values") {
  const auto check = [](trial& test, const auto& keys) { check_sort_by_key<bytes_12>(test, keys, coarse_less{}); };
  sweep_keys<std::uint32_t, bytes_12>(check);
  sweep_shapes<std::uint32_t>(400'000, check);
}

TEST_CASE("zipped keys, in lexicographic order") {
  const auto each_size = [](trial& test) {
    const columns table(test);
    const auto before = [&](std::uint32_t i, std::uint32_t j) {
      return std::pair(table.first[i], table.second[i]) < std::pair(table.first[j], table.second[j]);
    };
    table.check(test, before, [](const policy& mode, auto first, auto last, auto values) {
      impel::sort_by_key(mode, first, last, values);
    });
  };
  sweep<bytes_12>(each_size, largest_sort);
}

TEST_CASE("zipped keys, under a comparator") {
  const auto each_size = [](trial& test) {
    const columns table(test);
    const auto before = [&](std::uint32_t i, std::uint32_t j) { return table.second[i] > table.second[j]; };
    table.check(test, before, [](const policy& mode, auto first, auto last, auto values) {
      impel::sort_by_key(mode, first, last, values, by_second_column{});
    });
  };
  sweep<bytes_12>(each_size, largest_sort);
}

TEST_CASE("a comparator that follows the first column, or only nearly does" * doctest::skip(on_emulator || on_sycl)) {
  generator random(9);
  // Cells come in clumps of 40, which start a stride apart. Gaps between the clumps make bins of several values.
  const std::pair<std::size_t, std::size_t> layouts[] = {{150, 40},           {2'000, 40},     {20'000, 40},
                                                         {1'000'000'000, 40}, {20'000, 5'000}, {20'000, 4'000'000}};
  for (const auto& layout : layouts) {
    for (const bool descends : {false, true}) {
      const std::size_t n = 200'000 + random.below(1'000);
      const auto cells = tabulated(n, [&](std::size_t /*i*/) {
        const std::size_t cell = random.below(layout.first);
        return static_cast<std::int32_t>(cell / 40 * layout.second + cell % 40) - 70;
      });
      const auto depths = tabulated(n, [&](std::size_t /*i*/) { return static_cast<std::uint8_t>(random.below(5)); });
      const by_cell_then_depth before{descends, cells[0]};
      const auto order = stable_order(identity_order(n), [&](std::uint32_t i, std::uint32_t j) {
        return before(impel::make_tuple(cells[i], depths[i]), impel::make_tuple(cells[j], depths[j]));
      });
      impel::device_vector<std::int32_t> sorted_cells = cells;
      impel::device_vector<std::uint8_t> sorted_depths = depths;
      impel::device_vector<std::uint32_t> origins = identity_order(n);
      const auto keys = impel::make_zip_iterator(sorted_cells.begin(), sorted_depths.begin());
      impel::sort_by_key(keys, keys + static_cast<std::ptrdiff_t>(n), origins.begin(), before);
      REQUIRE_SAME(origins, order);
      REQUIRE_SAME(sorted_cells, gathered(cells, order));
    }
  }
}

TEST_CASE("a comparator that is no order still leaves a permutation" * doctest::skip(is_checked)) {
  sweep_keys<std::uint32_t, bytes_12>([](trial& test, const auto& keys) {
    const std::size_t flaw = test.random.below(4);
    CAPTURE(flaw);
    check_permutes(test, keys, bad_comparator{static_cast<bad_comparator::flaw>(flaw)});
  });
}

TEST_CASE("a comparator sees only real keys") {
  sweep_keys<std::uint32_t, bytes_12>([](trial& test, std::vector<std::uint32_t> keys) {
    for (std::uint32_t& key : keys) key = key / 256 * 256 + 2;
    support::error_flag misuse;
    auto data = test.input(keys);
    impel::sort(data.begin(), data.end(), sees_only_real_keys{misuse.flag()});
    std::sort(keys.begin(), keys.end());
    REQUIRE_SAME(data.read(), keys);
    REQUIRE_FALSE(misuse.raised());
  });
}

TEST_SUITE_END;
