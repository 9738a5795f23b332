// transform, copy, fill and for_each, over many sizes and element types.
#include <impel/copy.hpp>
#include <impel/fill.hpp>
#include <impel/for_each.hpp>
#include <impel/generate.hpp>
#include <impel/iterator/reverse_iterator.hpp>
#include <impel/transform.hpp>

#include <algorithm>

#include "support/sweep.hpp"

namespace {

using namespace support;

struct next_key {
  template <class T>
  IMPEL_HOST_DEVICE T operator()(T value) const {
    ++key_of(value);
    return value;
  }
};

struct advance_key {
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& value) const {
    ++key_of(value);
  }
};

struct mix_widths {
  IMPEL_HOST_DEVICE std::uint16_t operator()(std::uint8_t narrow, std::uint64_t wide) const {
    return static_cast<std::uint16_t>(narrow + (wide >> 40));
  }
};

using row = impel::tuple<int, impel::pair<float, float>>;

struct constant_row {
  IMPEL_HOST_DEVICE row operator()() const { return {7, {1.5F, 2.5F}}; }
};

static_assert(impel::detail::assigns_bytes_v<row>);
static_assert(!impel::detail::assigns_bytes_v<impel::tuple<int, std::vector<int>>>);
static_assert(!impel::detail::assigns_bytes_v<impel::tuple<int&, int&>>);
static_assert(!impel::detail::assigns_bytes_v<impel::pair<const int, int>>);

}  // namespace

TEST_SUITE_BEGIN("map");

TEST_CASE_TEMPLATE("transform, also in place", T, std::uint8_t, bytes_3, std::uint32_t, std::uint64_t, bytes_200) {
  sweep<T>([](trial& test) {
    const auto items = random_values<T>(test.n, test.random);
    const auto expected = tabulated(test.n, [&](std::size_t i) { return next_key{}(items[i]); });
    auto in = test.input(items);
    auto out = test.output<T>();
    REQUIRE_SAME(out.read_to(impel::transform(in.begin(), in.end(), out.begin(), next_key{})), expected);
    REQUIRE_SAME(in.read_to(impel::transform(in.begin(), in.end(), in.begin(), next_key{})), expected);
  });
}

TEST_CASE("transform between three widths") {
  sweep<std::uint64_t>([](trial& test) {
    const auto narrow = random_values<std::uint8_t>(test.n, test.random);
    const auto wide = random_values<std::uint64_t>(test.n, test.random);
    auto a = test.input(narrow);
    auto b = test.input(wide);
    auto out = test.output<std::uint16_t>();
    impel::transform(a.begin(), a.end(), b.begin(), out.begin(), mix_widths{});
    REQUIRE_SAME(out.read(), tabulated(test.n, [&](std::size_t i) { return mix_widths{}(narrow[i], wide[i]); }));
  });
}

TEST_CASE_TEMPLATE("copy and fill", T, std::uint8_t, bytes_3, std::uint32_t, bytes_12, bytes_200) {
  sweep<T>([](trial& test) {
    const auto items = random_values<T>(test.n, test.random);
    auto in = test.input(items);
    auto out = test.output<T>();
    REQUIRE_SAME(out.read_to(impel::copy(in.begin(), in.end(), out.begin())), items);
    const T value = random_value<T>(test.random);
    impel::fill(out.begin(), out.end(), value);
    REQUIRE_SAME(out.read(), std::vector<T>(test.n, value));
  });
}

TEST_CASE("arrays of tuples, which a GPU moves as words") {
  constexpr std::ptrdiff_t n = 300'001;
  std::vector<row> wanted = tabulated(n, [](std::size_t i) { return row{static_cast<int>(i), {0.5F, -1.0F}}; });
  const impel::device_vector<row> in = wanted;
  impel::device_vector<row> out(n);
  impel::copy(in.begin(), in.end(), out.begin());
  impel::generate(out.begin() + 4, out.end() - 1, constant_row{});
  impel::fill(out.begin() + 101, out.begin() + 9'000, row{3, {4.0F, 5.0F}});
  std::generate(wanted.begin() + 4, wanted.end() - 1, constant_row{});
  std::fill(wanted.begin() + 101, wanted.begin() + 9'000, row{3, {4.0F, 5.0F}});
  CHECK(out == wanted);
}

TEST_CASE_TEMPLATE("copy between reversed ranges", T, std::uint32_t, bytes_200) {
  sweep<T>([](trial& test) {
    const auto items = random_values<T>(test.n, test.random);
    auto in = test.input(items);
    auto out = test.output<T>();
    impel::copy_n(impel::make_reverse_iterator(in.end()), test.n, impel::make_reverse_iterator(out.end()));
    REQUIRE_SAME(out.read(), items);
  });
}

struct alignas(128) page {
  int words[512];
};

struct first_word {
  IMPEL_HOST_DEVICE int operator()(const page& whole) const { return whole.words[0]; }
};

TEST_CASE("megabytes of elements that are wider than a CPU's block of prefetches") {
  constexpr int n = 20'000;
  impel::device_vector<page> pages(n, impel::no_init);
  impel::fill(pages.begin(), pages.end(), page{{7}});
  impel::device_vector<int> firsts(n);
  impel::transform(pages.begin(), pages.end(), firsts.begin(), first_word{});
  REQUIRE_SAME(firsts, std::vector<int>(n, 7));
}

TEST_CASE_TEMPLATE("for_each visits each element once", T, std::uint8_t, bytes_12) {
  sweep<T>([](trial& test) {
    auto items = random_values<T>(test.n, test.random);
    auto data = test.input(items);
    impel::for_each(data.begin(), data.end(), advance_key{});
    std::for_each(items.begin(), items.end(), advance_key{});
    REQUIRE_SAME(data.read(), items);
  });
}

TEST_SUITE_END;
