// The calls that run a pipeline: their results, float order, errors, scratch and queued forms.
#include <impel/into.hpp>
#include <impel/ranges/bin_terminals.hpp>
#include <impel/ranges/copy.hpp>
#include <impel/ranges/multi_reduce.hpp>
#include <impel/stream.hpp>
#include <impel/views.hpp>

#include <limits>
#include <numeric>

#include "support/compare.hpp"
#include "support/counting_allocator.hpp"
#include "support/sizes.hpp"
#include "support/values.hpp"

namespace ranges = impel::ranges;
namespace views = impel::views;
using numbers = std::vector<int>;
using floats = std::vector<float>;
using namespace impel::placeholders;

namespace {

std::vector<std::size_t> sizes() { return {0, 1, 777, 8192, support::large_size(2'500'000, 4)}; }

numbers digits(std::size_t n) {
  support::generator random(n);
  return support::tabulated(n, [&](std::size_t /*i*/) { return static_cast<int>(random.below(10)); });
}

floats fractions(std::size_t n) {
  support::generator random(n);
  return support::tabulated(n,
                            [&](std::size_t /*i*/) { return static_cast<float>(random.below(1 << 24)) / 999 - 5000; });
}

numbers above_3(numbers all) {
  all.erase(std::remove_if(all.begin(), all.end(), [](int x) { return x <= 3; }), all.end());
  return all;
}

/// The sum since the last head of a run, and whether there was one.
struct open_sum {
  float total = -0.0F;
  bool has_head = false;

  open_sum operator+(open_sum right) const { return right.has_head ? right : open_sum{total + right.total, has_head}; }
};

/// The sum before each item, in the order that docs/guide/pipelines.md gives for runs. A gap is an empty sum.
std::vector<open_sum> sums_before(std::vector<open_sum> items) {
  std::vector<open_sum> nodes((items.size() + 15) / 16);
  std::vector<open_sum> before_group(nodes.size() + 1);
  for (std::size_t group = 0; group < nodes.size(); ++group) {
    for (std::size_t i = 16 * group; i < std::min(16 * group + 16, items.size()); ++i) {
      const open_sum item = std::exchange(items[i], before_group[group] + nodes[group]);
      nodes[group] = nodes[group] + item;
    }
    for (std::size_t size = 1; (group & size) != 0; size *= 2) nodes[group] = nodes[group - size] + nodes[group];
    before_group[group + 1] = before_group[group & (group + 1)] + nodes[group];
  }
  items.push_back(before_group.back());
  return items;
}

struct slot_and_value {
  IMPEL_HOST_DEVICE impel::tuple<int, int> operator()(int x) const { return {x % 5, x}; }
};

struct own_plus {
  IMPEL_HOST_DEVICE float operator()(float a, float b) const { return a + b; }
};

struct negate {
  IMPEL_HOST_DEVICE void operator()(std::ptrdiff_t /*i*/, int& x) const { x = -x; }
};

struct set_at {
  int* places;
  IMPEL_HOST_DEVICE void operator()(std::ptrdiff_t i, int x) const { places[i] += x; }
};

/// Under CUDA, the work is captured in a graph, which then runs twice.
template <class Work>
void queue_or_replay([[maybe_unused]] const impel::stream& stream, const Work& work) {
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream.native_handle(), cudaStreamCaptureModeGlobal) == cudaSuccess);
  work();
  REQUIRE(cudaStreamEndCapture(stream.native_handle(), &graph) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&runnable, graph, 0) == cudaSuccess);
  for (int run = 0; run < 2; ++run) REQUIRE(cudaGraphLaunch(runnable, stream.native_handle()) == cudaSuccess);
  stream.wait();
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
#else
  work();
#endif
}

}  // namespace

TEST_SUITE_BEGIN("terminals");

TEST_CASE("a filtered reduction has the same bits under any operator that adds, at any share of gaps") {
  for (const std::size_t n : sizes()) {
    const floats all = fractions(n);
    const impel::device_vector<float> v = all;
    for (const float limit : {-4900.0F, 3000.0F, 11'700.0F}) {
      const auto kept = v | views::filter(_1 < limit);
      const float sum = ranges::reduce(kept, 1.0F);
      float greatest = -5000;
      for (const float x : all) greatest = x < limit ? std::max(greatest, x) : greatest;
      CHECK(ranges::reduce(kept, -5000.0F, impel::maximum<>()) == greatest);
      CHECK(ranges::reduce(kept, 1.0F, own_plus()) == sum);
      CHECK(ranges::reduce(v | views::filter(_1 < 11'750) | views::transform(-_1) | views::filter(_1 > -limit), -1.0F,
                           own_plus()) == -sum);
      CHECK(ranges::multi_reduce(kept, ranges::reduction(1.0F), ranges::reduction(-5000.0F, impel::maximum<>())) ==
            impel::make_tuple(sum, greatest));
    }
  }
}

TEST_CASE("scatter_reduce ignores the index and the value of a dropped element") {
  const impel::device_vector<int> slots = {0, 7, 1, 0, -3};
  const impel::device_vector<float> values = {1, std::numeric_limits<float>::quiet_NaN(), 2, -1e30F, -1};
  impel::device_vector<float> sums(2);
  ranges::scatter_reduce(views::zip(slots, values) | views::filter(_2 > 0), sums);
  REQUIRE_SAME(sums, floats({1, 2}));
}

TEST_CASE("reduce, count, for_each and to, with and without a stage that needs a carry") {
  for (const std::size_t n : sizes()) {
    const numbers all = digits(n);
    const numbers kept = above_3(all);
    impel::device_vector<int> v = all;
    const auto large = v | views::filter(_1 > 3);
    CHECK(ranges::reduce(large, 5) == std::accumulate(kept.begin(), kept.end(), 5));
    numbers distinct;
    std::unique_copy(kept.begin(), kept.end(), std::back_inserter(distinct));
    CHECK(ranges::count(large | views::unique()) == distinct.size());
    REQUIRE_SAME(large | ranges::to<impel::device_vector>(), kept);

    impel::device_vector<int> places(kept.size());
    ranges::for_each(large | views::enumerate, set_at{places.data().get()});
    REQUIRE_SAME(places, kept);
    ranges::for_each(v | views::enumerate | views::filter(_2 > 3), negate());
    REQUIRE_SAME(v, support::tabulated(n, [&](std::size_t i) { return all[i] > 3 ? -all[i] : all[i]; }));
  }
}

TEST_CASE("histogram and scatter_reduce") {
  for (const std::size_t n : sizes()) {
    numbers distinct = digits(n);
    const impel::device_vector<int> v = distinct;
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    numbers counts(8);
    numbers sums(5, 1);
    for (const int x : distinct) {
      if (x < 8) ++counts[x];
      sums[x % 5] += x;
    }
    impel::device_vector<int> bins(8, -1);
    ranges::histogram(v | views::unique(), bins, _1);
    REQUIRE_SAME(bins, counts);
    impel::device_vector<int> slots(5, 1);
    const auto pairs = v | views::unique() | views::transform(slot_and_value());
    ranges::scatter_reduce(pairs, slots);
    REQUIRE_SAME(slots, sums);
    for (const int x : above_3(digits(n))) sums[x % 5] += x;
    ranges::scatter_reduce(v | views::filter(_1 > 3) | views::transform(slot_and_value()), slots);
    REQUIRE_SAME(slots, sums);
    for (const int x : digits(n)) sums[x % 5] += x;
    ranges::scatter_reduce(v | views::transform(slot_and_value()), slots);
    REQUIRE_SAME(slots, sums);
    slots.resize(4);
    if (n > 100) CHECK_THROWS_AS(ranges::scatter_reduce(pairs, slots), std::invalid_argument);
  }
}

TEST_CASE("one pass stores and reduces, or makes several reductions") {
  for (const std::size_t n : sizes()) {
    numbers all = digits(n);
    impel::device_vector<int> v = all;
    const auto [sum, greatest, large] =
        ranges::multi_reduce(v | views::transform(_1 + 1) | views::tee(v), ranges::reduction(std::int64_t{7}),
                             ranges::reduction(-1, impel::maximum<>()), ranges::reduction(0, impel::plus<>(), _1 > 3));
    for (int& x : all) ++x;
    REQUIRE_SAME(v, all);
    CHECK(sum == std::accumulate(all.begin(), all.end(), 7));
    CHECK(greatest == (n == 0 ? -1 : *std::max_element(all.begin(), all.end())));
    CHECK(large == above_3(all).size());
  }
}

TEST_CASE("floats are added in the documented order, under every policy") {
  for (const std::size_t n : sizes()) {
    support::generator random(n);
    const floats values = fractions(n);
    const std::vector<std::uint32_t> keys = support::keys_in_runs(n, random);
    std::vector<open_sum> items(n);
    for (std::size_t i = 0, last = n; i < n; ++i) {
      if (values[i] > -1000) items[i] = {values[i], keys[i] != keys[std::exchange(last, i) % n] || i == 0};
    }
    const std::vector<open_sum> before = sums_before(items);

    // A run's total is what comes before the next head, or before the group after the last.
    floats totals;
    bool is_open = false;
    for (std::size_t i = 0; i < n; ++i) {
      if (is_open && items[i].has_head) totals.push_back(before[i].total);
      is_open |= values[i] > -1000;
    }
    if (is_open) totals.push_back(before.back().total);

    const impel::device_vector<std::uint32_t> on_device_keys = keys;
    const impel::device_vector<float> on_device = values;
    const auto runs = views::zip(on_device_keys, on_device) | views::filter(_2 > -1000) | views::reduce_by_key();
    for (const auto& policy : {impel::device.single_pass(), impel::device.multi_launch().max_threads(1)}) {
      impel::device_vector<float> output(totals.size());
      ranges::copy(policy, runs | views::transform(_2), output);
      REQUIRE_SAME(output, totals);
    }
  }
}

TEST_CASE("copy may overwrite its input, and fills a short output before it throws") {
  const numbers all = digits(sizes().back());
  const numbers kept = above_3(all);
  impel::device_vector<int> v = all;
  impel::device_vector<int> few(101);
  const auto large = v | views::filter(_1 > 3);
  CHECK_THROWS_WITH_AS(ranges::copy(large, few | views::take(100)), doctest::Contains("ranges::copy"),
                       std::invalid_argument);
  numbers first(kept.begin(), kept.begin() + 100);
  first.push_back(0);
  REQUIRE_SAME(few, first);
  CHECK_THROWS_WITH_AS(ranges::count(large | views::tee(v)), doctest::Contains("views::tee"), std::invalid_argument);
  v.erase(ranges::copy(large, v).out, v.end());
  REQUIRE_SAME(v, kept);

  v = all;
  const auto later_ones = ranges::subrange(v.begin() + 1, v.end()) | views::filter(_1 > 3);
  v.erase(ranges::copy(impel::device.multi_launch(), later_ones, v.begin()).out, v.end());
  REQUIRE_SAME(v, above_3(numbers(all.begin() + 1, all.end())));
}

TEST_CASE("so may the copy of views that keep random access") {
  const numbers all = digits(sizes().back());
  const auto copied_over = [&](const auto& view) {
    impel::device_vector<int> v = all;
    const auto expected = ranges::to<std::vector>(v | view);
    v.erase(ranges::copy(v | view, v).out, v.end());
    REQUIRE_SAME(v, expected);
  };
  copied_over(views::reverse);
  copied_over(views::drop(1));
  copied_over(views::stride(2));
  copied_over(views::adjacent<2> | views::transform(_2 - _1));
  copied_over(views::transform(_1 + 1));

  impel::device_vector<int> v = all;
  impel::device_vector<int> zeros(all.size());
  ranges::copy(v, v | views::reverse);
  REQUIRE_SAME(v, numbers(all.rbegin(), all.rend()));
  v = all;
  ranges::copy(views::zip(v, zeros), views::zip(zeros, v));
  REQUIRE_SAME(zeros, all);
  REQUIRE_SAME(v, numbers(all.size()));

  v = numbers{0, 1, 2, 3, 4, 5, 6, 7};
  ranges::copy(v | views::stride(2), v | views::drop(3));
  REQUIRE_SAME(v, numbers{0, 1, 2, 0, 2, 4, 6, 7});
  ranges::copy(v | views::stride(2) | views::inclusive_scan(), v | views::drop(1) | views::stride(2));
  REQUIRE_SAME(v, numbers{0, 0, 2, 2, 2, 4, 6, 10});
  ranges::copy(v | views::filter(_1 > 2), v | views::reverse);
  REQUIRE_SAME(v, numbers{0, 0, 2, 2, 2, 10, 6, 4});
}

TEST_CASE("a queued worklist is filtered in place, and its count replaced") {
  const numbers all = digits(sizes().back());
  const numbers kept = above_3(numbers(all.begin(), all.end() - 9));
  impel::device_vector<int> v = all;
  impel::device_vector<int> count(1, static_cast<int>(all.size() - 9));
  const impel::stream stream;
  const auto later = impel::into(impel::device_nosync.on(stream).multi_launch(), count.begin());
  ranges::copy(later, v | views::take(impel::stored_count(count.begin(), v.size())) | views::filter(_1 > 3), v);
  stream.wait();
  numbers expected = all;
  std::copy(kept.begin(), kept.end(), expected.begin());
  CHECK(count[0] == kept.size());
  REQUIRE_SAME(v, expected);
}

TEST_CASE("a pipeline takes no scratch of its input's size") {
  const impel::device_vector<int> v = digits(support::large_size(1 << 24, 4));
  impel::device_vector<int> output(v.size());
  support::counting_allocator allocator;
  ranges::copy(impel::device(allocator).max_threads(2), v | views::filter(_1 > 3), output);
  CHECK(allocator.peak_bytes < v.size() * sizeof(int) / (support::on_gpu ? 100 : 2));
  CHECK(allocator.bytes_in_use == 0);
}

TEST_CASE("an expansion can be queued, with its count left on the device") {
  for (const std::size_t n : sizes()) {
    const numbers all = digits(n / 4);
    numbers expected;
    for (const int x : all) {
      for (int k = 0; k < x; ++k) expected.push_back(10 * x + k);
    }
    const impel::device_vector<int> v = all;
    impel::device_vector<std::ptrdiff_t> output(expected.size());
    impel::device_vector<int> count(1, -1);
    const impel::stream stream;
    const auto later = impel::into(impel::device_nosync.on(stream), count.begin());
    queue_or_replay(
        stream, [&] { ranges::copy(later, v | views::expand(_1, 10 * _1 + _2) | views::filter(_1 % 10 > 3), output); });
    stream.wait();
    expected.erase(std::remove_if(expected.begin(), expected.end(), [](int x) { return x % 10 <= 3; }), expected.end());
    REQUIRE(count[0] == expected.size());
    output.resize(expected.size());
    REQUIRE_SAME(output, std::vector<std::ptrdiff_t>(expected.begin(), expected.end()));
  }
}

TEST_CASE("wide elements without a default constructor") {
  using wide = support::bytes_200;
  support::generator random(1);
  std::vector<wide> expected = support::random_values<wide>(3000, random);
  impel::device_vector<wide> v = expected;
  ranges::copy(v | views::inclusive_scan(support::compose()), v);
  std::vector<wide> actual = expected;
  impel::copy(v.begin(), v.end(), actual.data());
  std::partial_sum(expected.begin(), expected.end(), expected.begin(), support::compose());
  REQUIRE_SAME(actual, expected);
}
