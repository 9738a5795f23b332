// Algorithms that a team runs together, on rows of many lengths, against the standard library and against `device`.

#include <impel/copy.hpp>
#include <impel/extrema.hpp>
#include <impel/fill.hpp>
#include <impel/find.hpp>
#include <impel/functional.hpp>
#include <impel/inner_product.hpp>
#include <impel/reduce.hpp>
#include <impel/scan.hpp>
#include <impel/sort.hpp>
#include <impel/team.hpp>
#include <impel/unique.hpp>

#include <cmath>

#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;
using impel::raw_pointer_cast;

/// Around the edges of warps, tiles and sorting windows.
const numbers row_lengths = {0, 1, 2, 3, 5, 31, 64, 127, 129, 256, 1024, 1027, 2500, 4500};

struct rows {
  numbers starts = {0};
  device_numbers device_starts;

  rows() {
    for (const int n : row_lengths) starts.push_back(starts.back() + n);
    device_starts = starts;
  }
  std::size_t size() const { return static_cast<std::size_t>(starts.back()); }

  template <class F>
  struct body {
    const int* starts;
    F f;
    IMPEL_HOST_DEVICE void operator()(impel::team team, std::int64_t i) const {
      f(team, static_cast<int>(i), starts[i], starts[i + 1]);
    }
  };

  /// Calls f(team, row, first, last).
  template <class Size, class F>
  void run(Size size, const F& f) const {
    impel::for_each_team(row_lengths.size(), body<F>{raw_pointer_cast(device_starts.data()), f}, size);
  }
};

using block = impel::team_per_block_t;
using warp = impel::team_per_warp_t;

/// A wide affine map, whose composition does not commute.
struct affine {
  std::uint32_t scale;
  std::uint32_t shifts[5];
};
struct compose_affine {
  IMPEL_HOST_DEVICE affine operator()(affine a, const affine& b) const {
    a.scale *= b.scale;
    for (int k = 0; k < 5; ++k) a.shifts[k] = a.shifts[k] * b.scale + b.shifts[k];
    return a;
  }
};

struct reductions {
  const float* x;
  const affine* maps;
  float* sums;
  float* inclusive;
  float* exclusive;
  affine* composed;

  IMPEL_HOST_DEVICE void operator()(impel::team team, int row, int first, int last) const {
    const float sum = impel::reduce(team, x + first, x + last, 0.25F);
    if (team.rank() == team.size() - 1) sums[row] = sum;
    impel::inclusive_scan(team, x + first, x + last, inclusive + first);
    impel::copy(team, x + first, x + last, exclusive + first);
    impel::exclusive_scan(team, exclusive + first, exclusive + last, exclusive + first, 3.0F);
    impel::reduce_into(team, maps + first, maps + last, composed + row, affine{1, {}}, compose_affine());
  }
};

struct queries {
  int* data;
  int* odd;
  int* answers;  // five for each row

  IMPEL_HOST_DEVICE void operator()(impel::team team, int row, int first, int last) const {
    int* const begin = data + first;
    int* const end = data + last;
    int* const own = answers + 5 * row;
    impel::fill(team, odd + first, odd + last, -1);
    const auto kept = impel::copy_if(team, begin, end, odd + first, is_odd()) - (odd + first);
    const auto greatest = impel::max_element(team, begin, end) - begin;
    const auto seven = impel::find(team, begin, end, 7) - begin;
    const int square = impel::inner_product(team, begin, end, begin, 0);
    const int calls = team.single([&] { return ++own[4]; });
    if (team.rank() == team.size() / 2) {
      own[0] = static_cast<int>(kept) * calls;
      own[1] = static_cast<int>(greatest);
      own[2] = static_cast<int>(seven);
      own[3] = square;
    }
    impel::fill(team, impel::unique(team, begin, end), end, -1);
  }
};

/// Not an order at all, unless `is_valid`.
struct coarse_less {
  bool is_valid;
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return is_valid ? a / 4 < b / 4 : (a * 7 + b) % 3 == 0; }
};

struct sorts {
  int* keys;
  int* values;
  coarse_less before;

  IMPEL_HOST_DEVICE void operator()(impel::team team, int /*row*/, int first, int last) const {
    impel::sort_by_key(team, keys + first, keys + last, values + first, before);
  }
};

numbers random_numbers(std::size_t n, std::size_t bound) {
  generator random(bound);
  return tabulated(n, [&](std::size_t /*i*/) { return static_cast<int>(random.below(bound)); });
}

}  // namespace

TYPE_TO_STRING(block);
TYPE_TO_STRING(warp);

TEST_SUITE_BEGIN("team");

TEST_CASE_TEMPLATE("reductions and scans keep their order, and give the bits of a team of one", Size, block, warp) {
  const rows layout;
  generator random(1);
  const auto x = tabulated(layout.size(), [&](std::size_t /*i*/) {
    return std::ldexp(static_cast<float>(static_cast<std::int32_t>(random())), static_cast<int>(random.below(12)));
  });
  const auto maps = tabulated(layout.size(), [&](std::size_t /*i*/) {
    const auto word = static_cast<std::uint32_t>(random());
    return affine{word | 1, {word, word >> 3, word >> 7, word >> 11, word >> 13}};
  });

  std::vector<float> sums(row_lengths.size());
  std::vector<float> inclusive(x.size());
  std::vector<float> exclusive(x.size());
  std::vector<affine> composed(sums.size());
  const reductions on_host{x.data(), maps.data(), sums.data(), inclusive.data(), exclusive.data(), composed.data()};
  impel::for_each_team(impel::seq, sums.size(), rows::body<reductions>{layout.starts.data(), on_host});
  for (std::size_t row = 0; row < sums.size(); ++row) {
    const int first = layout.starts[row];
    const int last = layout.starts[row + 1];
    REQUIRE_SAME(composed[row],
                 std::accumulate(maps.data() + first, maps.data() + last, affine{1, {}}, compose_affine()));
  }

  const impel::device_vector<float> device_x = x;
  const impel::device_vector<affine> device_maps = maps;
  impel::device_vector<float> device_sums(sums.size());
  impel::device_vector<float> device_inclusive(x.size());
  impel::device_vector<float> device_exclusive(x.size());
  impel::device_vector<affine> device_composed(sums.size());
  layout.run(Size(), reductions{raw_pointer_cast(device_x.data()), raw_pointer_cast(device_maps.data()),
                                raw_pointer_cast(device_sums.data()), raw_pointer_cast(device_inclusive.data()),
                                raw_pointer_cast(device_exclusive.data()), raw_pointer_cast(device_composed.data())});
  REQUIRE_SAME(device_sums, sums);
  REQUIRE_SAME(device_inclusive, inclusive);
  REQUIRE_SAME(device_exclusive, exclusive);
  REQUIRE_SAME(device_composed, composed);
  if (!on_seq) REQUIRE_SAME(impel::reduce(device_x.end() - row_lengths.back(), device_x.end(), 0.25F), sums.back());
}

TEST_CASE_TEMPLATE("filters, searches and single give every member the result", Size, block, warp) {
  const rows layout;
  numbers data = random_numbers(layout.size(), 300);
  device_numbers device_data = data;
  device_numbers device_odd(data.size());
  device_numbers device_answers(5 * row_lengths.size());
  layout.run(Size(), queries{raw_pointer_cast(device_data.data()), raw_pointer_cast(device_odd.data()),
                             raw_pointer_cast(device_answers.data())});

  numbers odd(data.size(), -1);
  numbers answers;
  for (std::size_t row = 0; row < row_lengths.size(); ++row) {
    const auto first = data.begin() + layout.starts[row];
    const auto last = first + row_lengths[row];
    std::copy_if(first, last, odd.begin() + layout.starts[row], is_odd());
    answers.insert(answers.end(),
                   {static_cast<int>(std::count_if(first, last, is_odd())),
                    static_cast<int>(std::max_element(first, last) - first),
                    static_cast<int>(std::find(first, last, 7) - first), std::inner_product(first, last, first, 0), 1});
    std::fill(std::unique(first, last), last, -1);
  }
  REQUIRE_SAME(device_odd, odd);
  REQUIRE_SAME(device_answers, answers);
  REQUIRE_SAME(device_data, data);
}

TEST_CASE_TEMPLATE("a sort is stable, and loses nothing under a comparator that is no order", Size, block, warp) {
  const rows layout;
  const numbers keys = random_numbers(layout.size(), 1000);
  for (const bool is_valid : {true, false}) {
    numbers order = tabulated(keys.size(), [](std::size_t i) { return static_cast<int>(i); });
    device_numbers device_keys = keys;
    device_numbers device_order = order;
    layout.run(Size(), sorts{raw_pointer_cast(device_keys.data()), raw_pointer_cast(device_order.data()), {is_valid}});

    numbers actual(keys.size());
    impel::copy(device_order.begin(), device_order.end(), actual.begin());
    REQUIRE_SAME(device_keys, tabulated(keys.size(), [&](std::size_t i) { return keys.at(actual[i]); }));
    for (std::size_t row = 0; row < row_lengths.size(); ++row) {
      const int first = layout.starts[row];
      const int last = layout.starts[row + 1];
      if (is_valid) {
        std::stable_sort(order.data() + first, order.data() + last,
                         [&](int a, int b) { return keys[a] / 4 < keys[b] / 4; });
      } else {
        std::sort(actual.data() + first, actual.data() + last);
      }
    }
    REQUIRE_SAME(actual, order);
  }
}

TEST_SUITE_END;
