// Random pipelines against plain loops. The stages and the terminal of each are drawn at compile time, and their
// arguments and inputs at run time. -DFIRST_PIPELINE=k and -DPIPELINES=n draw others.
#include <impel/atomic_ref.hpp>
#include <impel/execution_policy.hpp>
#include <impel/into.hpp>
#include <impel/ranges/bin_terminals.hpp>
#include <impel/ranges/multi_reduce.hpp>
#include <impel/views.hpp>

#include <array>
#include <numeric>

#include "support/compare.hpp"
#include "support/queued.hpp"
#include "support/sizes.hpp"

#ifndef FIRST_PIPELINE
#define FIRST_PIPELINE 0
#endif
#ifndef PIPELINES
#define PIPELINES 3
#endif

namespace ranges = impel::ranges;
namespace views = impel::views;
using number = std::uint32_t;
using numbers = std::vector<number>;

namespace {

enum class kind {
  filter,
  transform,
  sum,
  compose,
  unique,
  by_key,
  expand,
  take,
  drop,
  stride,
  adjacent,
  enumerate,
  gather,
  tee,
  take_stored
};
constexpr int kinds = 15;
constexpr int stages = 5;

/// Stage i of an endless sequence of shuffles of all kinds. So each three pipelines have every kind once.
constexpr kind kind_at(int i) {
  std::array<int, kinds> order{};
  std::uint64_t state = 1 + i / kinds;
  for (int k = 0; k < kinds; ++k) {
    state = state * 6364136223846793005 + 1442695040888963407;
    const auto other = static_cast<int>((state >> 33) % (k + 1));
    order[k] = order[other];
    order[other] = k;
  }
  return static_cast<kind>(order[i % kinds]);
}

IMPEL_HOST_DEVICE number mixed(number x) { return (x ^ x >> 15) * 2654435761U ^ x >> 7; }

/// Equal inputs get equal answers, so runs in the input make long gaps.
struct chosen {
  number sixteenths;
  IMPEL_HOST_DEVICE bool operator()(number x) const { return mixed(x + 1) >> 28 < sixteenths; }
};

struct coarsened {
  number shift;
  IMPEL_HOST_DEVICE number operator()(number x) const { return x >> shift; }
};

/// Composes the affine maps whose factor and offset are the halves of a number. It is associative, but not commutative.
struct compose {
  IMPEL_HOST_DEVICE number operator()(number a, number b) const {
    const number factor = b >> 16 | 1;
    return (a >> 16 | 1) * factor << 16 | ((a * factor + b) & 0xffff);
  }
};

struct low_byte {
  IMPEL_HOST_DEVICE number operator()(number x) const { return x % 256; }
};

struct in_slot {
  IMPEL_HOST_DEVICE impel::tuple<number, number> operator()(number x) const { return {x % 256, mixed(x)}; }
};

struct add_to_slot {
  number* slots;
  template <class Number>
  IMPEL_HOST_DEVICE void operator()(Number x) const {
    impel::atomic_ref(slots[x % 256]) += mixed(x);
  }
};

struct keyed {
  number shift;
  IMPEL_HOST_DEVICE impel::tuple<number, number> operator()(number x) const { return {x >> shift, mixed(x)}; }
};

struct joined {
  IMPEL_HOST_DEVICE number operator()(std::int64_t a, number b) const { return 3 * static_cast<number>(a) + b; }
};

/// Mostly below `limit`, and rarely longer than a tile.
struct copies {
  number limit;
  IMPEL_HOST_DEVICE int operator()(number x) const { return static_cast<int>(x % 8191 == 77 ? 9000 : x % limit); }
};

struct copy_number {
  IMPEL_HOST_DEVICE number operator()(number x, std::int64_t k) const { return x + static_cast<number>(k / 2); }
};

/// Returns `view` with one more stage, and applies that stage to `expected` with a loop.
template <kind Kind, class View>
auto extended(const View& view, numbers& expected, support::generator& random) {
  const numbers in = std::exchange(expected, {});
  const auto small = static_cast<number>(random.below(17));
  const std::size_t large = random.below(2) == 0 ? random.below(in.size() + 2) : random.any_magnitude(in.size());
  if constexpr (Kind == kind::filter) {
    std::copy_if(in.begin(), in.end(), std::back_inserter(expected), chosen{small});
    return view | views::filter(chosen{small});
  } else if constexpr (Kind == kind::transform) {
    for (const number x : in) expected.push_back(x >> small);
    return view | views::transform(coarsened{small});
  } else if constexpr (Kind == kind::sum) {
    std::partial_sum(in.begin(), in.end(), std::back_inserter(expected));
    return view | views::inclusive_scan();
  } else if constexpr (Kind == kind::compose) {
    number total = small << 17 | 0x10005;
    for (const number x : in) expected.push_back(std::exchange(total, compose()(total, x)));
    return view | views::exclusive_scan(small << 17 | 0x10005, compose());
  } else if constexpr (Kind == kind::unique) {
    std::unique_copy(in.begin(), in.end(), std::back_inserter(expected));
    return view | views::unique();
  } else if constexpr (Kind == kind::by_key) {
    const number shift = std::min<number>(2 * small, 31);
    for (std::size_t i = 0; i < in.size(); ++i) {
      if (i == 0 || in[i] >> shift != in[i - 1] >> shift) expected.push_back(3 * (in[i] >> shift));
      expected.back() += mixed(in[i]);
    }
    return view | views::transform(keyed{shift}) | views::reduce_by_key() | views::transform(joined());
  } else if constexpr (Kind == kind::expand) {
    const copies count{small % 5 + 1};
    for (const number x : in) {
      for (int k = 0; k < count(x) && expected.size() < 1'000'000; ++k) expected.push_back(copy_number()(x, k));
    }
    // A run of the rare element would give too many outputs.
    const bool is_too_long = expected.size() == 1'000'000;
    if (is_too_long) expected.clear();
    return view | views::take(is_too_long ? 0 : in.size()) | views::expand(count, copy_number());
  } else if constexpr (Kind == kind::take) {
    expected.assign(in.data(), in.data() + std::min(large, in.size()));
    return view | views::take(large);
  } else if constexpr (Kind == kind::drop) {
    expected.assign(in.data() + std::min(large / 2, in.size()), in.data() + in.size());
    return view | views::drop(large / 2);
  } else if constexpr (Kind == kind::stride) {
    for (std::size_t i = 0; i < in.size(); i += small % 4 + 1) expected.push_back(in[i]);
    return view | views::stride(small % 4 + 1);
  } else if constexpr (Kind == kind::adjacent) {
    for (std::size_t i = 1; i < in.size(); ++i) expected.push_back(joined()(in[i - 1], in[i]));
    return view | views::adjacent<2> | views::transform(joined());
  } else {
    for (std::size_t i = 0; i < in.size(); ++i) expected.push_back(joined()(static_cast<std::int64_t>(i), in[i]));
    return view | views::enumerate | views::transform(joined());
  }
}

/// The vectors that stages refer to. No pipeline has two stages of one kind.
struct operands {
  impel::device_vector<number> table;
  impel::device_vector<number> teed;
  numbers expected_teed;
  impel::device_vector<int> count{0};
};

/// The same as extended(), for the stages that refer to a vector.
template <kind Kind, class View>
auto extended_over(operands& stored, const View& view, numbers& expected, support::generator& random) {
  if constexpr (Kind == kind::gather) {
    const numbers table = support::tabulated(256, [&](std::size_t /*i*/) { return static_cast<number>(random()); });
    stored.table = table;
    for (number& x : expected) x = table[x % 256];
    return view | views::transform(low_byte()) | views::gather(stored.table);
  } else if constexpr (Kind == kind::tee) {
    stored.expected_teed = expected;
    stored.expected_teed.resize(expected.size() + random.below(17));
    stored.teed.resize(stored.expected_teed.size());
    return view | views::tee(stored.teed);
  } else {
    const std::size_t bound = expected.size();
    const std::size_t count = random.below(bound + 2);
    stored.count[0] = static_cast<int>(count);
    expected.resize(std::min(count, bound));
    return view | views::take(impel::stored_count(stored.count.begin(), bound));
  }
}

template <int First, int Last, class View>
auto drawn(const View& view, numbers& expected, operands& stored, support::generator& random) {
  if constexpr (First == Last) {
    return view;
  } else if constexpr (kind_at(First) >= kind::gather) {
    return drawn<First + 1, Last>(extended_over<kind_at(First)>(stored, view, expected, random), expected, stored,
                                  random);
  } else {
    return drawn<First + 1, Last>(extended<kind_at(First)>(view, expected, random), expected, stored, random);
  }
}

/// Random numbers, or runs of a few.
numbers input_of_size(std::size_t n, support::generator& random) {
  if (random.below(2) == 0) return support::keys_in_runs(n, random);
  return support::tabulated(n, [&](std::size_t /*i*/) { return static_cast<number>(random()); });
}

enum class terminal { reduce, scatter_reduce, queued_count, histogram, multi_reduce, for_each, to };
constexpr int terminals = 7;

template <terminal Terminal, class View>
void check_terminal(const View& pipeline, const numbers& elements) {
  numbers sums(256);
  numbers counts(256);
  for (const number x : elements) {
    sums[x % 256] += mixed(x);
    ++counts[x % 256];
  }
  impel::device_vector<number> slots(256);
  if constexpr (Terminal == terminal::reduce) {
    constexpr number init = 0x30005;
    REQUIRE_EQ(ranges::reduce(pipeline, init, compose()),
               std::accumulate(elements.begin(), elements.end(), init, compose()));
  } else if constexpr (Terminal == terminal::scatter_reduce) {
    ranges::scatter_reduce(pipeline | views::transform(in_slot()), slots);
    REQUIRE_SAME(slots, sums);
  } else if constexpr (Terminal == terminal::queued_count) {
    support::run_queued([&](const auto& later) { ranges::count(impel::into(later, slots.begin()), pipeline); });
    REQUIRE_EQ(number{slots[0]}, elements.size());
  } else if constexpr (Terminal == terminal::histogram) {
    ranges::histogram(pipeline, slots, low_byte());
    REQUIRE_SAME(slots, counts);
  } else if constexpr (Terminal == terminal::multi_reduce) {
    const auto [sum, greatest] =
        ranges::multi_reduce(pipeline, ranges::reduction(0U), ranges::reduction(0U, impel::maximum<>()));
    REQUIRE_EQ(sum, std::accumulate(elements.begin(), elements.end(), 0U));
    REQUIRE_EQ(greatest, elements.empty() ? 0 : *std::max_element(elements.begin(), elements.end()));
  } else if constexpr (Terminal == terminal::for_each) {
    ranges::for_each(pipeline, add_to_slot{slots.data().get()});
    REQUIRE_SAME(slots, sums);
  } else {
    REQUIRE_SAME(ranges::to<impel::device_vector>(pipeline), elements);
  }
}

template <int Pipeline>
void check_pipeline() {
  support::generator random(Pipeline);
  std::vector<std::size_t> sizes = {0, 1, 2, 33, 4095, 4096, 4097, 8192, 20000};
  for (int k = 0; k < 6; ++k) sizes.push_back(random.any_magnitude(support::large_size(1 << 19, 4)));
  sizes.push_back(support::large_size(2'500'000, 4));
  for (const std::size_t n : sizes) {
    INFO("pipeline ", Pipeline, " on ", n, " elements");
    const std::size_t skipped = random.below(4) / 3;  // A start that is not aligned takes other loads.
    numbers expected = input_of_size(n, random);
    impel::device_vector<number> input(n + skipped);
    impel::copy(expected.begin(), expected.end(), input.data() + skipped);

    operands stored;
    // The first filter keeps the views after it from being mere iterators.
    const auto start = extended<kind::filter>(input | views::drop(skipped), expected, random);
    const auto pipeline = drawn<Pipeline * stages, (Pipeline + 1) * stages>(start, expected, stored, random);
    check_terminal<static_cast<terminal>(Pipeline % terminals)>(pipeline, expected);
    REQUIRE_SAME(stored.teed, stored.expected_teed);

    const std::size_t count = expected.size();
    expected.push_back(0);
    for (const auto& policy : {impel::device.single_pass(), impel::device.multi_launch().max_threads(1)}) {
      impel::device_vector<number> output(count + 1);
      const auto end = ranges::copy(policy, pipeline, output).out;
      REQUIRE_EQ(end - output.begin(), count);
      REQUIRE_SAME(output, expected);
    }
  }
}

template <int... Pipelines>
void check_pipelines(std::integer_sequence<int, Pipelines...> /*numbers*/) {
  (check_pipeline<FIRST_PIPELINE + Pipelines>(), ...);
}

}  // namespace

TEST_CASE("random pipelines give what loops give") { check_pipelines(std::make_integer_sequence<int, PIPELINES>{}); }
