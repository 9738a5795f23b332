// Counts past 32 bits, over iterators that need no memory. The oracles are closed forms.
#include <impel/copy.hpp>
#include <impel/find.hpp>
#include <impel/for_each.hpp>
#include <impel/iterator/counting_iterator.hpp>
#include <impel/iterator/tabulate_output_iterator.hpp>
#include <impel/reduce.hpp>
#include <impel/scan.hpp>

#include "support/sweep.hpp"

namespace {

using namespace support;
using number = std::uint64_t;

/// Only a run that is not shrunk crosses 2^32.
const int log_count = shrink() == 1 ? 32 : 18;
const number count = (number{1} << log_count) + 1;

const impel::counting_iterator<number> first(0);
const impel::counting_iterator<number> last(count);

/// An output that keeps 17 evenly spaced elements, the first and the last among them.
struct sampler {
  number* samples;
  int log_stride;

  IMPEL_HOST_DEVICE void operator()(number position, number value) const {
    if (position >> log_stride << log_stride == position) samples[position >> log_stride] = value;
  }
  IMPEL_HOST_DEVICE void operator()(number position) const { (*this)(position, position); }
};

/// write(sampler) must give position i the value expected(i).
template <class Write, class Expected>
void check_samples(const Write& write, const Expected& expected) {
  guarded<number> samples(17);
  write(sampler{samples.data(), log_count - 4});
  REQUIRE_SAME(samples.read(), tabulated(17, [&](number k) -> number { return expected(k << (log_count - 4)); }));
}

number sum_to(number i) { return i % 2 == 0 ? i / 2 * (i + 1) : (i + 1) / 2 * i; }

struct is_not_five {
  IMPEL_HOST_DEVICE bool operator()(number value) const { return value != 5; }
};

}  // namespace

TEST_SUITE_BEGIN("counts");

TEST_CASE("for_each") {
  check_samples([](sampler out) { impel::for_each(impel::device, first, last, out); }, [](number i) { return i; });
}

TEST_CASE("reduce") { CHECK(impel::reduce(impel::device, first, last) == sum_to(count - 1)); }

TEST_CASE("find") { CHECK(*impel::find(impel::device, first, last, count - 1) == count - 1); }

TEST_CASE("inclusive_scan") {
  for_each_mode([](const policy& mode) {
    check_samples(
        [&](sampler out) { impel::inclusive_scan(mode, first, last, impel::make_tabulate_output_iterator(out)); },
        sum_to);
  });
}

TEST_CASE("copy_if") {
  for_each_mode([](const policy& mode) {
    const auto write = [&](sampler out) {
      const auto start = impel::make_tabulate_output_iterator(out);
      CHECK(static_cast<number>(impel::copy_if(mode, first, last + 1, start, is_not_five{}) - start) == count);
    };
    check_samples(write, [](number i) { return i < 5 ? i : i + 1; });
  });
}

TEST_SUITE_END;
