// The CPU paths that buffer computed keys and values, or that copy elements ahead of an in-place write.
#include <impel/adjacent_difference.hpp>
#include <impel/copy.hpp>
#include <impel/device_vector.hpp>
#include <impel/iterator/counting_iterator.hpp>
#include <impel/iterator/transform_iterator.hpp>
#include <impel/reduce.hpp>
#include <impel/transform_reduce.hpp>

#include <numeric>
#include <vector>

#include "support/device_system.hpp"
#include "support/random.hpp"

namespace {

using numbers = std::vector<std::uint32_t>;

const impel::counting_iterator<std::uint32_t> zero(0);
const std::initializer_list<std::uint32_t> sizes = {1, 7, 63, 64, 65, 129, 1'000, 8'191, 9'001, 16'384, 200'003};

numbers random_numbers(std::uint32_t n) {
  support::generator random(n);
  return support::tabulated(n, [&](std::size_t /*i*/) { return static_cast<std::uint32_t>(random()); });
}

/// The function x -> scale * x + shift. Composing these is associative, but does not commute.
struct affine {
  std::uint32_t scale;
  std::uint32_t shift;
};

}  // namespace

TEST_SUITE_BEGIN("computed ranges");

TEST_CASE("reduce_by_key over computed keys") {
  for (const std::uint32_t n : sizes) {
    const numbers values = random_numbers(n);
    for (const std::uint32_t width : {1U, 5U, 64U, 3'000U}) {
      INFO("n: ", n, ", width: ", width);
      numbers expected((n + width - 1) / width);
      for (std::uint32_t i = 0; i < n; ++i) expected[i / width] += values[i];
      const auto keys = impel::make_transform_iterator(zero, [width](std::uint32_t i) { return i / width; });
      numbers heads(expected.size());
      numbers sums(expected.size());
      const auto ends = impel::reduce_by_key(impel::device, keys, keys + n, values.data(), heads.data(), sums.data());
      CHECK(ends.second == sums.data() + sums.size());
      CHECK((sums == expected));
      CHECK(std::equal(heads.begin(), heads.end(), zero));
    }
  }
}

TEST_CASE("a reduction of computed structs keeps their order") {
  const auto to_affine = [](std::uint32_t x) { return affine{x | 1, x}; };
  const auto compose = [](affine f, affine g) { return affine{f.scale * g.scale, f.shift * g.scale + g.shift}; };
  for (const std::uint32_t n : sizes) {
    const numbers values = random_numbers(n);
    affine expected{3, 5};
    for (const std::uint32_t x : values) expected = compose(expected, to_affine(x));
    const affine actual =
        impel::transform_reduce(impel::device, values.data(), values.data() + n, to_affine, affine{3, 5}, compose);
    CHECK(actual.scale == expected.scale);
    CHECK(actual.shift == expected.shift);
  }
}

TEST_CASE("adjacent_difference in place, with copies to the device and back") {
  for (const std::uint32_t n : sizes) {
    numbers values = random_numbers(n);
    numbers expected(n);
    std::adjacent_difference(values.begin(), values.end(), expected.begin());
    impel::device_vector<std::uint32_t> data(n);
    impel::copy(values.begin(), values.end(), data.begin());
    impel::adjacent_difference(data.begin(), data.end(), data.begin());
    CHECK(impel::copy(data.begin(), data.end(), values.begin()) == values.end());
    CHECK((values == expected));
  }
}

TEST_SUITE_END;
