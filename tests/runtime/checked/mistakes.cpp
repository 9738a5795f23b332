// Each mistake that a checked build finds, made on purpose.
#ifndef IMPEL_CHECKED
#define IMPEL_CHECKED
#endif

#include <impel/impel.hpp>

#include "support/sizes.hpp"
#include "support/time_step.hpp"

using namespace support;

#define CHECK_FINDS(message, ...) CHECK_THROWS_WITH_AS((__VA_ARGS__), doctest::Contains(message), std::logic_error)

namespace {

struct ranges {
  device_numbers sorted = {1, 2, 3, 4, 5, 6, 7, 8};
  device_numbers unsorted = {1, 2, 4, 3, 5, 6, 7, 8};
  device_numbers out = device_numbers(16);
  device_numbers three = device_numbers(3);
  device_numbers::iterator first = sorted.begin();
  device_numbers::iterator last = sorted.end();
};

struct centre {
  IMPEL_HOST_DEVICE int operator()(impel::window<int, 2> around) const { return around(0, 0); }
};

struct ignore_tile {
  IMPEL_HOST_DEVICE void operator()(impel::team /*members*/, impel::tile<int, 2> /*part*/) const {}
};

/// An order between ints and longs that differs from the order of either.
struct negative_before {
  IMPEL_HOST_DEVICE bool operator()(int element, long value) const { return -element < value; }
};

}  // namespace

TEST_SUITE_BEGIN("mistakes");

TEST_CASE_FIXTURE(ranges, "a range that is too short") {
  CHECK_FINDS("impel::transform: an output range is too short: it needs 8 elements, and its vector has 3",
              impel::transform(first, last, three.begin(), impel::negate<int>()));
  three.reserve(100);
  CHECK_FINDS("impel::copy: an output range is too short", impel::copy(first, last, three.rbegin()));
  const numbers on_host(4);
  CHECK_FINDS("impel::copy: an output range is too short", impel::copy(on_host.begin(), on_host.end(), three.begin()));
  CHECK_FINDS("too short", impel::fill_n(device_numbers().begin(), 1, 0));
  CHECK_FINDS("impel::sort_by_key: an output range is too short", impel::sort_by_key(first, last, three.begin()));
  CHECK_FINDS("impel::copy_if: an output range is too short: it needs 4",
              impel::copy_if(first, last, three.begin(), is_odd()));
  CHECK(impel::copy_if(first, first + 6, three.begin(), is_odd()) == three.end());
  CHECK_FINDS("impel::reduce: a range ends before it begins", impel::reduce(last, first));
}

TEST_CASE_FIXTURE(ranges, "a grid that overruns its vector") {
  device_numbers hundred(100);
  const impel::grid whole(hundred.data(), 10, 10);
  const impel::grid overrun(three.data(), 10, 10);
  CHECK_FINDS("impel::stencil: a range is too short: it needs 100 elements, and its vector has 3",
              impel::stencil(overrun, whole, 1, impel::boundary::clamp, centre()));
  CHECK_FINDS("impel::stencil: an output range is too short: it needs 100",
              impel::stencil(whole, overrun, 1, impel::boundary::clamp, centre()));
  CHECK_FINDS("impel::for_each_tile: a range is too short", impel::for_each_tile(overrun, {2, 2}, ignore_tile()));
  CHECK_FINDS("impel::reduce_tiles: a range is too short", impel::reduce_tiles(overrun, {5, 5}, out.begin()));
  CHECK_FINDS("impel::reduce_tiles: an output range is too short: it needs 25 elements, and its vector has 3",
              impel::reduce_tiles(whole, {2, 2}, three.begin()));

  // The last row needs no gap after it.
  const impel::grid left(hundred.data(), 10, 5);
  const impel::grid right(hundred.data() + 5, 10, 5);
  impel::stencil(left.with_pitch(10), right.with_pitch(10), 1, impel::boundary::clamp, centre());
  CHECK_FINDS("it needs 104 elements", impel::for_each_tile(left.with_pitch(11), {2, 2}, ignore_tile()));
}

TEST_CASE_FIXTURE(ranges, "too little room for the results of into") {
  const auto into_one = impel::into(impel::device, three.begin() + 2);
  CHECK_FINDS("impel::minmax_element: an output range is too short: it needs 2 elements, and its vector has 1",
              impel::minmax_element(into_one, first, last));
  CHECK_FINDS("impel::equal_range: an output range is too short", impel::equal_range(into_one, first, last, 3));
  CHECK_FINDS("impel::count: an output range is too short",
              impel::count(impel::into(impel::device, device_numbers().begin()), first, last, 3));
  impel::max_element(into_one, first, last);
  impel::minmax_element(impel::into(impel::device, three.begin()), first, last);
  REQUIRE_SAME(three, numbers{0, 7, 7});
}

TEST_CASE_FIXTURE(ranges, "a stored count whose bound exceeds the vector") {
  three[0] = 2;
  CHECK_FINDS("impel::reduce_into: a range is too short: it needs 9 elements, and its vector has 8",
              impel::reduce_into(impel::device, first, impel::stored_count(three.begin(), 9), out.begin()));
  CHECK_FINDS("impel::for_each_n: a range is too short: it needs 9",
              impel::for_each_n(impel::device, first, impel::stored_count(three.begin(), 9), add_one()));
  impel::for_each_n(impel::device, first, impel::stored_count(three.begin(), 8), add_one());
  impel::reduce_into(impel::device, first, impel::stored_count(three.begin(), 8), out.begin());
  CHECK(out[0] == 5);
}

TEST_CASE_FIXTURE(ranges, "an iterator whose vector was freed or reallocated") {
  const auto stale = impel::make_zip_iterator(out.begin(), first);
  sorted.swap(unsorted);
  CHECK(impel::reduce(first, last) == 36);
  unsorted.resize(100);
  unsorted.resize(8);
  unsorted.shrink_to_fit();  // perhaps back to its old address
  CHECK_FINDS("impel::reduce: an iterator's vector was freed or reallocated", impel::reduce(first, last));
  CHECK_FINDS("freed or reallocated", impel::reverse(stale, stale + 8));
}

TEST_CASE_FIXTURE(ranges, "forbidden overlap") {
  CHECK_FINDS("impel::copy: an output range overlaps an input range", impel::copy(first, last - 1, first + 1));
  CHECK_FINDS("impel::merge: an output range overlaps",
              impel::merge(out.begin(), out.begin() + 4, first, last, out.begin() + 2));
  CHECK_FINDS("impel::sort_by_key: two ranges that it writes overlap", impel::sort_by_key(first, last - 1, first + 1));
  CHECK_FINDS("impel::gather: the index at position 1 makes an output range overlap",
              impel::gather(three.begin(), three.end(), first, first));
  REQUIRE_SAME(sorted, numbers{1, 2, 3, 4, 5, 6, 7, 8});
}

TEST_CASE_FIXTURE(ranges, "unsorted input, and a comparator that is not strict") {
  CHECK_FINDS("impel::merge: an input is not sorted: element 3 belongs before element 2",
              impel::merge(first, last, unsorted.begin(), unsorted.end(), out.begin()));
  CHECK_FINDS("impel::set_union: an input is not sorted",
              impel::set_union(unsorted.begin(), unsorted.end(), first, last, out.begin()));
  CHECK_FINDS("impel::lower_bound: an input is not sorted", impel::lower_bound(unsorted.begin(), unsorted.end(), 3));
  CHECK_FINDS("impel::sort: the comparator is not a strict order", impel::sort(first, last, impel::less_equal<int>()));
  CHECK_FINDS("not a strict order", impel::max_element(first, last, impel::less_equal<int>()));
}

TEST_CASE_FIXTURE(ranges, "unsorted input that is compared with numbers of another type") {
  const impel::device_vector<long> wide = {2, 4, 6};
  CHECK_FINDS("impel::lower_bound: an input is not sorted: element 3 belongs before element 2",
              impel::lower_bound(unsorted.begin(), unsorted.end(), 5L));
  CHECK_FINDS("impel::upper_bound: an input is not sorted",
              impel::upper_bound(first, last, wide.begin(), wide.end(), out.begin(), impel::greater<long>()));
  CHECK_FINDS("impel::merge: an input is not sorted",
              impel::merge(wide.begin(), wide.end(), unsorted.begin(), unsorted.end(), out.begin()));
  CHECK_FINDS("impel::set_union: an input is not sorted",
              impel::set_union(unsorted.begin(), unsorted.end(), wide.begin(), wide.end(), out.begin()));

  CHECK(impel::lower_bound(first, last, 4.5) == first + 4);
  CHECK(impel::lower_bound(sorted.rbegin(), sorted.rend(), 6L, impel::greater<>()) == sorted.rbegin() + 2);
  CHECK(impel::lower_bound(sorted.rbegin(), sorted.rend(), -6L, negative_before()) == sorted.rbegin() + 2);
  // These are sorted as the floats that they are compared as.
  const device_numbers tied = {1, (1 << 24) + 1, 1 << 24};
  CHECK(impel::lower_bound(tied.begin(), tied.end(), 2.0F) == tied.begin() + 1);
}

TEST_CASE_FIXTURE(ranges, "an index out of range") {
  CHECK_FINDS("impel::gather: the index at position 7 is out of range: its vector has 8",
              impel::gather(first, last, unsorted.begin(), out.begin()));
  three[2] = -1;
  CHECK_FINDS("impel::scatter: the index at position 2 is out of range",
              impel::scatter(first, first + 3, three.begin(), out.begin()));
  CHECK_FINDS("impel::scatter_if: the index at position 2",
              impel::scatter_if(first, first + 3, three.begin(), first, out.begin(), is_odd()));
  impel::scatter_if(first, first + 3, three.begin(), first + 1, out.begin(), is_odd());
  CHECK(out[0] == 2);
}

TEST_CASE_FIXTURE(ranges, "queued work reports a mistake in its data at the wait, and leaves the data alone" *
                              doctest::skip(!on_gpu)) {
  const impel::stream stream;
  impel::gather(impel::device_nosync.on(stream), first, last, unsorted.begin(), out.begin());
  CHECK_FINDS("impel::gather: the index at position 7", stream.wait());
  REQUIRE_SAME(out, numbers(16));
}

TEST_CASE_FIXTURE(ranges, "two unordered streams on the same memory" * doctest::skip(!on_gpu)) {
  const impel::stream one;
  const impel::stream two;
  const auto on_one = impel::device_nosync.on(one);
  const auto on_two = impel::device_nosync.on(two);
  impel::copy(on_one, first, last, out.begin());
  impel::copy(on_two, first, last, out.begin() + 8);
  CHECK_FINDS("impel::for_each: a race between two streams: it writes memory that copy reads",
              impel::for_each(on_two, first, last, add_one()));
  CHECK_FINDS("it reads memory that copy writes", impel::reduce(on_two, out.begin(), out.end()));
  two.wait_for(one);
  CHECK(impel::reduce(on_two, out.begin(), out.end()) == 72);
  impel::for_each(on_one, out.begin(), out.end(), add_one());
  one.wait();
  CHECK(impel::reduce(on_two, out.begin(), out.end()) == 88);
}

#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM
TEST_CASE("host memory on a device that cannot reach it") {
  numbers on_host(4);
  CHECK_FINDS("impel::for_each: a range is in memory that this device cannot reach",
              impel::for_each(impel::device, on_host.data(), on_host.data() + 4, add_one()));
}
#endif

TEST_SUITE_END;
