// scatter_reduce, against exact sums and plain loops.
#include <impel/scatter_reduce.hpp>

#include <impel/atomic_ref.hpp>
#include <impel/iterator/counting_iterator.hpp>
#include <impel/iterator/transform_iterator.hpp>
#include <impel/stream.hpp>
#include <map>
#include <string>

#include "exact_sum.hpp"
#include "support/compare.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;

enum class spread { even, one_hot, skewed, sorted };

struct shape {
  std::size_t n;
  std::size_t slots;
  spread kind;
};

/// These reach one table, a few, and a partition, each with whole and with split buckets.
std::vector<shape> shapes() {
  const std::size_t n = std::max<std::size_t>(large_size(400'000, 8), 40'001);
  return {{0, 5, spread::even},         {1, 1, spread::even},       {777, 10, spread::skewed},
          {3'000, 9'000, spread::even}, {n, 1, spread::even},       {n, 10, spread::even},
          {n, 3'000, spread::one_hot},  {n, 7'001, spread::sorted}, {n, 30'000, spread::one_hot},
          {n, n, spread::even},         {n, n, spread::sorted},     {n, 300'007, spread::skewed},
          {700, 200'000, spread::even}};
}

std::vector<int> indices_of(const shape& given, generator& random) {
  const std::size_t hot = random.below(given.slots);
  return tabulated(given.n, [&](std::size_t i) {
    if (given.kind == spread::sorted) return static_cast<int>(i * given.slots / given.n);
    if (given.kind == spread::skewed) return static_cast<int>((random.any_magnitude(given.slots) - 1) % given.slots);
    return static_cast<int>(given.kind == spread::one_hot && random.below(10) < 9 ? hot : random.below(given.slots));
  });
}

/// The result of a call on the device. With an odd length, its inputs are not aligned.
template <class T, class Value, class Op = impel::plus<>>
std::vector<T> scattered(const std::vector<Value>& values, const std::vector<int>& map, std::vector<T> slots,
                         Op op = {}) {
  const std::ptrdiff_t skipped = static_cast<std::ptrdiff_t>(slots.size() % 2);
  impel::device_vector<Value> on_device(values.size() + 1);
  impel::copy(values.begin(), values.end(), on_device.begin() + skipped);
  const impel::device_vector<int> indices = map;
  impel::device_vector<T> result = slots;
  impel::scatter_reduce(on_device.begin() + skipped, on_device.end() - 1 + skipped, indices.begin(), result.begin(),
                        result.end(), op);
  impel::copy(result.begin(), result.end(), slots.begin());
  return slots;
}

template <class T, class Value, class Op>
std::vector<T> looped(const std::vector<Value>& values, const std::vector<int>& map, std::vector<T> slots, Op op) {
  for (std::size_t i = 0; i < values.size(); ++i) slots[map[i]] = static_cast<T>(op(slots[map[i]], values[i]));
  return slots;
}

/// The sum of one slot, whose initial value is the first term.
template <class T>
T sum_of(std::vector<T> terms) {
  const T initial = terms[0];
  terms.erase(terms.begin());
  return scattered(terms, std::vector<int>(terms.size()), std::vector<T>{initial})[0];
}

/// x -> a x + b. Composition does not commute.
struct affine {
  unsigned a;
  unsigned b;
};
struct compose {
  IMPEL_HOST_DEVICE affine operator()(affine f, affine g) const { return {f.a * g.a, f.b * g.a + g.b}; }
};

/// Gives 1, and counts the calls for one position. The last of a tile may be read more often, but this is none.
struct counted_one {
  unsigned* calls;
  IMPEL_HOST_DEVICE float operator()(int position) const {
    if (position == 1'001) impel::atomic_ref<unsigned>(*calls).fetch_add(1, std::memory_order_relaxed);
    return 1;
  }
};

}  // namespace

TEST_SUITE_BEGIN("scatter_reduce");

TEST_CASE_TEMPLATE("sums are accurate in every slot, and the same on one thread in another order", T, float, double) {
  generator random(1);
  for (const shape& given : shapes()) {
    CAPTURE(given.n);
    CAPTURE(given.slots);
    // Each slot has its own magnitude. A quarter of the values cancel an earlier one.
    const auto tops = tabulated(given.slots, [&](std::size_t /*slot*/) { return random_exponent<T>(random); });
    const auto draw = [&](std::size_t slot) { return random_number<T>(random, tops[slot], slot % 3 == 0 ? 90 : 12); };
    const auto initial = tabulated(given.slots, [&](std::size_t slot) { return slot % 2 == 0 ? draw(slot) : T{0}; });
    std::vector<int> map = indices_of(given, random);
    std::map<int, std::vector<T>> terms;
    std::vector<T> values = tabulated(given.n, [&](std::size_t i) {
      std::vector<T>& own = terms.try_emplace(map[i], 1, initial[map[i]]).first->second;
      own.push_back(random.below(4) == 0 ? -own[random.below(own.size())] : draw(map[i]));
      return own.back();
    });

    const std::vector<T> sums = scattered(values, map, initial);
    std::vector<T> wanted = initial;
    for (const auto& [slot, own] : terms) {
      wanted[slot] = sums[slot];
      if (own.size() < 50 && random.below(terms.size()) > 2'000) continue;
      REQUIRE(is_within(sums[slot], own, documented_bound(sums[slot], own, sizeof(T) == 4 ? -39 : -71)));
      if (own.size() < 1'000) REQUIRE(is_within(sums[slot], own, plain_bound(own)));
    }
    REQUIRE_SAME(sums, wanted);

    shuffle_together(random, given.n, values, map);
    wanted = initial;
    impel::scatter_reduce(impel::seq, values.begin(), values.end(), map.begin(), wanted.begin(), wanted.end());
    REQUIRE_SAME(sums, wanted);
  }
}

TEST_CASE_TEMPLATE("a sum of two terms is the hardware's, also beside a tie", T, float, double) {
  constexpr int digits = std::numeric_limits<T>::digits;
  generator random(2);
  const auto initial =
      tabulated(4'000, [&](std::size_t /*i*/) { return random_number<T>(random, random_exponent<T>(random) + 24, 0); });
  const auto values = tabulated(initial.size(), [&](std::size_t i) {
    const int top = std::ilogb(initial[i]);
    const T near_tie = std::ldexp(T{1}, top - digits) + random_number<T>(random, top - digits - 1, digits + 2);
    return i % 2 == 0 ? random_number<T>(random, top, 2 * digits) : i % 4 == 1 ? near_tie : -near_tie;
  });
  const auto map = tabulated(initial.size(), [](std::size_t i) { return static_cast<int>(i); });
  REQUIRE_SAME(scattered(values, map, initial), looped(values, map, initial, std::plus<>()));
}

TEST_CASE_TEMPLATE("infinities, NaN, zeros and the ends of the range", T, float, double) {
  using limits = std::numeric_limits<T>;
  const T inf = limits::infinity();
  const T nan = limits::quiet_NaN();
  const T most = limits::max();
  const T least = limits::denorm_min();
  const T zero = 0;
  REQUIRE_SAME(sum_of<T>({1, inf, -most, inf}), inf);
  REQUIRE_SAME(sum_of<T>({-inf, most, 0}), -inf);
  REQUIRE_SAME(sum_of<T>({-inf, 1, inf}), nan);
  REQUIRE_SAME(sum_of<T>({inf, 1, -inf}), nan);
  REQUIRE_SAME(sum_of<T>({inf, -nan, 1}), nan);
  REQUIRE_SAME(sum_of<T>({-nan, 1, nan}), -nan);
  REQUIRE_SAME(sum_of<T>({-nan}), -nan);
  REQUIRE_SAME(sum_of<T>({most, most, -most}), most);
  REQUIRE_SAME(sum_of<T>({-most, -most}), -inf);
  REQUIRE_SAME(sum_of<T>({least, least, least}), 3 * least);
  REQUIRE_SAME(sum_of<T>({limits::min(), -least}), limits::min() - least);
  REQUIRE_SAME(sum_of<T>({-zero, -zero, -zero}), -zero);
  REQUIRE_SAME(sum_of<T>({-zero, zero, -zero}), zero);
  REQUIRE_SAME(sum_of<T>({-zero, -1, 1}), zero);
  REQUIRE_SAME(sum_of<T>({T{0x1p30}, 1, T{-0x1p30}}), T{1});
  std::vector<T> many(30'000, 1);
  many[17] = inf;
  many[29'000] = -inf;
  REQUIRE_SAME(sum_of(many), nan);
}

TEST_CASE("integer sums, minima, maxima, and an operator that does not commute") {
  generator random(3);
  for (const shape& given : shapes()) {
    CAPTURE(given.n);
    CAPTURE(given.slots);
    const std::vector<int> map = indices_of(given, random);
    const auto check = [&](auto draw, auto op, auto reference) {
      const auto values = tabulated(given.n, [&](std::size_t /*i*/) { return draw(); });
      const auto initial = tabulated(given.slots, [&](std::size_t /*slot*/) { return draw(); });
      REQUIRE_SAME(scattered(values, map, initial, op), looped(values, map, initial, reference));
    };
    const auto wrapping = [](std::uint64_t a, std::uint64_t b) { return a + b; };
    check([&] { return static_cast<std::int64_t>(random()) >> random.below(64); }, impel::plus<>(), wrapping);
    check([&] { return static_cast<std::int16_t>(random()); }, impel::minimum<std::int16_t>(), impel::minimum<>());
    check([&] { return random_number<double>(random, 9, 40); }, impel::maximum<>(), impel::maximum<>());
    if (given.n > 3'000 && given.kind != spread::one_hot) continue;
    check([&] { return affine{static_cast<unsigned>(random()) | 1, static_cast<unsigned>(random())}; }, compose(),
          compose());
  }
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<double> values = {-nan, 1, 1, 0.0, -0.0, -HUGE_VAL};
  REQUIRE_SAME(
      scattered(values, {0, 0, 1, 2, 3, 4}, std::vector<double>{2, nan, -0.0, 0.0, -HUGE_VAL}, impel::maximum<>()),
      std::vector<double>{nan, nan, 0.0, 0.0, -HUGE_VAL});
}

// A partition reads each value once. Without one, the passes for the keys and for the terms both read the input.
TEST_CASE("sorted indices take no partition") {
  generator random(4);
  for (const spread kind : {spread::even, spread::sorted}) {
    const shape given{200'000, 200'000, kind};
    const std::vector<int> map = indices_of(given, random);
    const impel::device_vector<int> indices = map;
    impel::device_vector<unsigned> calls(1);
    impel::device_vector<float> result(given.slots);
    const auto ones = impel::make_transform_iterator(impel::counting_iterator<int>(0), counted_one{calls.data().get()});
    impel::scatter_reduce(ones, ones + 200'000, indices.begin(), result.begin(), result.end());
    REQUIRE_SAME(result, looped(std::vector<float>(given.n, 1), map, std::vector<float>(given.slots), std::plus<>()));
    const unsigned count = calls[0];
    CHECK((count > 1) == (kind == spread::sorted));
  }
}

TEST_CASE("an index out of range is an error, and changes nothing") {
  generator random(5);
  for (const shape& given : shapes()) {
    if (given.n == 0) continue;
    std::vector<int> map = indices_of(given, random);
    const std::size_t position = random.below(given.n);
    map[position] = position % 2 == 0 ? -1 : static_cast<int>(given.slots);
    const impel::device_vector<int> indices = map;
    impel::device_vector<float> values(given.n, 1);
    impel::device_vector<float> result(given.slots + 2, 7);
    const std::string message = "impel::scatter_reduce: the index at position " + std::to_string(position) +
                                " is outside the " + std::to_string(given.slots) +
                                " slots of the result, which is unchanged";
    CHECK_THROWS_WITH_AS(
        impel::scatter_reduce(values.begin(), values.end(), indices.begin(), result.begin() + 1, result.end() - 1),
        message.c_str(), std::invalid_argument);
    impel::stream stream;
    const auto queue_and_wait = [&] {
      impel::scatter_reduce(impel::device_nosync.on(stream), values.begin(), values.end(), indices.begin(),
                            result.begin() + 1, result.end() - 1);
      stream.wait();
    };
    CHECK_THROWS_AS(queue_and_wait(), std::invalid_argument);
    CHECK_NOTHROW(stream.wait());
    REQUIRE_SAME(result, std::vector<float>(given.slots + 2, 7));
  }
  CHECK_THROWS_AS((scattered<float, float>({1}, {0}, {})), std::invalid_argument);
  CHECK_THROWS_AS((scattered<affine, affine>({{1, 1}, {1, 1}}, {0, 1}, {{1, 1}}, compose())), std::invalid_argument);
  REQUIRE_SAME(sum_of(std::vector<float>(50'000, 1)), 50'000.0F);
}

TEST_SUITE_END;
