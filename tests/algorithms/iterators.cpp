// Algorithms see a fancy iterator as a view, and the host dereferences it. Both must give what a plain loop does.
#include <impel/impel.hpp>

#include "support/examples.hpp"
#include "support/sizes.hpp"

using namespace support;

namespace {

/// Reads through an algorithm, and at a few places from the host.
template <class Iterator>
void check_reads(Iterator first, const numbers& wanted) {
  const auto n = static_cast<std::ptrdiff_t>(wanted.size());
  device_numbers out(wanted.size() - 1);
  impel::copy(first + 1, first + n, out.begin());
  REQUIRE_SAME(out, numbers(wanted.begin() + 1, wanted.end()));
  CHECK(static_cast<int>(*first) == wanted.front());
  CHECK(static_cast<int>(first[n / 2]) == wanted[wanted.size() / 2]);
  Iterator last = first + n;
  CHECK(last - first == n);
  CHECK(static_cast<int>(*--last) == wanted.back());
  CHECK(static_cast<int>(*++Iterator(first)) == wanted[1]);
  CHECK((first < last && first != last && first + (n - 1) == last));
}

/// Assigns i to element i, from the host for the first and through an algorithm for the rest.
template <class Iterator>
void write_positions(Iterator first, int n = length) {
  *first = 0;
  CHECK(impel::copy(impel::device, impel::counting_iterator<int>(1), impel::counting_iterator<int>(n), first + 1) -
            first ==
        n);
}

struct plus_one {
  IMPEL_HOST_DEVICE int operator()(int value) const { return value + 1; }
};

struct minus_one {
  IMPEL_HOST_DEVICE int operator()(int value) const { return value - 1; }
};

struct point {
  int x;
  int y;
};

struct y_of {
  IMPEL_HOST_DEVICE int& operator()(point& p) const { return p.y; }
};

struct const_y_of {
  IMPEL_HOST_DEVICE const int& operator()(const point& p) const { return p.y; }
};

struct point_at {
  const point* table;

  IMPEL_HOST_DEVICE const point& operator()(int i) const { return table[i]; }
};

struct as_point {
  IMPEL_HOST_DEVICE point operator()(int value) const { return {7, value}; }
};

struct as_long {
  IMPEL_HOST_DEVICE const long& operator()(const long& value) const { return value; }  // NOLINT(*-const-ref-from-*)
};

/// Its parameter is a temporary, made from an int.
struct unboxed {
  struct box {
    int unused[4] = {};
    int value;

    IMPEL_HOST_DEVICE box(int boxed) : value(boxed) {}  // NOLINT(google-explicit-constructor)
    IMPEL_HOST_DEVICE ~box() { static_cast<volatile int&>(value) = -1; }
  };

  IMPEL_HOST_DEVICE const int& operator()(const box& from) const { return from.value; }
};

struct generic_y_of {
  template <class Point>
  IMPEL_HOST_DEVICE const int& operator()(const Point& p) const {
    return p.y;
  }
};

/// Keeps the address of what it is made from, as a string_view does.
struct view {
  const void* address = nullptr;

  view() = default;
  IMPEL_HOST_DEVICE view(const int& viewed) : address(&viewed) {}    // NOLINT(google-explicit-constructor)
  IMPEL_HOST_DEVICE view(const point& viewed) : address(&viewed) {}  // NOLINT(google-explicit-constructor)
};

/// The position of the point that each view refers to.
numbers viewed_positions(const impel::device_vector<view>& views, const point* first) {
  const impel::host_vector<view> on_host = views;
  return expected([&](int i) {
    const auto bytes = reinterpret_cast<std::uintptr_t>(on_host[i].address) - reinterpret_cast<std::uintptr_t>(first);
    return static_cast<int>(bytes / sizeof(point));
  });
}

struct store_reversed {
  int* last;

  IMPEL_HOST_DEVICE void operator()(std::ptrdiff_t i, int value) const { last[-i] = value; }
};

/// Each element twice.
class stutter : public impel::iterator_adaptor<stutter, device_numbers::const_iterator> {
 public:
  explicit stutter(device_numbers::const_iterator first) : iterator_adaptor(first), first_(first) {}

 private:
  friend class impel::iterator_core_access;
  IMPEL_HOST_DEVICE reference dereference() const { return first_[(base() - first_) / 2]; }

  device_numbers::const_iterator first_;
};

class squares
    : public impel::iterator_facade<squares, int, impel::any_system_tag, impel::random_access_traversal_tag, int> {
  friend class impel::iterator_core_access;
  IMPEL_HOST_DEVICE int dereference() const { return static_cast<int>(root_ * root_); }
  IMPEL_HOST_DEVICE bool equal(const squares& other) const { return root_ == other.root_; }
  IMPEL_HOST_DEVICE void increment() { ++root_; }
  IMPEL_HOST_DEVICE void decrement() { --root_; }
  IMPEL_HOST_DEVICE void advance(std::ptrdiff_t steps) { root_ += steps; }
  IMPEL_HOST_DEVICE std::ptrdiff_t distance_to(const squares& other) const { return other.root_ - root_; }

  std::ptrdiff_t root_ = 0;
};

}  // namespace

TEST_SUITE_BEGIN("iterators");

TEST_CASE("transform_iterator reads, also through a functor that hands back its argument") {
  const numbers a = numbers_below(100, 1);
  const device_numbers in = a;
  const auto next = impel::make_transform_iterator(in.begin(), plus_one());
  check_reads(next, expected([&](int i) { return a[i] + 1; }));
  check_reads(impel::make_transform_iterator(next, impel::identity<int>()), expected([&](int i) { return a[i] + 1; }));
  check_reads(impel::make_transform_iterator(in.begin(), -impel::placeholders::_1),
              expected([&](int i) { return -a[i]; }));
}

TEST_CASE("transform_iterator writes through a reference") {
  impel::device_vector<point> points(length, point{7, 7});
  impel::sequence(impel::make_transform_iterator(points.begin(), y_of()),
                  impel::make_transform_iterator(points.end(), y_of()));
  REQUIRE_SAME(points, tabulated(length, [](std::size_t i) { return point{7, static_cast<int>(i)}; }));
}

TEST_CASE("a const reference from an iterator's functor is not copied") {
  const impel::device_vector<point> points(length);
  const point_at lookup{points.data().get()};
  const impel::counting_iterator<int> zero(0);
  const auto check = [&](const auto& source, const auto& make_output) {
    impel::device_vector<view> views(length);
    impel::copy_n(impel::device, source, length, make_output(views.begin()));
    REQUIRE_SAME(viewed_positions(views, lookup.table), expected([](int i) { return i; }));
  };
  const auto plain = [](auto output) { return output; };
  check(impel::make_transform_iterator(points.begin(), const_y_of()), plain);
  check(impel::make_transform_iterator(points.begin(), generic_y_of()), plain);
  check(impel::make_transform_iterator(points.begin(),
                                       [] IMPEL_HOST_DEVICE(const point& p) -> const int& { return p.y; }),
        plain);
  check(impel::make_transform_iterator(zero, lookup), plain);
  check(impel::make_transform_iterator(impel::make_transform_iterator(zero, lookup), const_y_of()), plain);
  check(zero, [&](auto output) { return impel::make_transform_output_iterator(output, lookup); });
}

TEST_CASE("a const reference into a temporary argument does not dangle") {
  const numbers a = numbers_below(100, 1);
  const device_numbers in = a;
  const auto check = [&](const auto& source) {
    device_numbers out(length);
    impel::copy_n(source, length, out.begin());
    REQUIRE_SAME(out, a);
  };
  check(impel::make_transform_iterator(in.begin(), as_long()));
  check(impel::make_transform_iterator(in.begin(), unboxed()));
  check(impel::make_transform_iterator(impel::make_transform_iterator(in.begin(), as_point()), const_y_of()));

  impel::device_vector<long> wide(length);
  impel::copy(in.begin(), in.end(), impel::make_transform_output_iterator(wide.begin(), as_long()));
  check(wide.begin());
}

TEST_CASE("output iterators call their functors") {
  device_numbers out(length);
  write_positions(impel::make_transform_output_iterator(out.begin(), plus_one()));
  REQUIRE_SAME(out, expected([](int i) { return i + 1; }));

  write_positions(impel::make_discard_iterator());

  const auto reversed = impel::make_tabulate_output_iterator(store_reversed{out.data().get() + (length - 1)});
  impel::copy_n(impel::device, impel::counting_iterator<int>(0), length, reversed);
  REQUIRE_SAME(out, expected([](int i) { return length - 1 - i; }));
}

// The emulator's kernels cannot use a device_reference, which this iterator and the adaptor below do.
TEST_CASE("transform_input_output_iterator reads what it wrote" * doctest::skip(on_emulator)) {
  device_numbers out(length);
  const auto one_less = impel::make_transform_input_output_iterator(out.begin(), plus_one(), minus_one());
  write_positions(one_less);
  REQUIRE_SAME(out, expected([](int i) { return i - 1; }));
  check_reads(one_less, positions());
}

TEST_CASE("a permutation by a shuffle_iterator reads what it wrote") {
  const auto order = impel::make_shuffle_iterator(length, impel::default_random_engine(5));
  device_numbers shuffled = positions();
  impel::shuffle(shuffled.begin(), shuffled.end(), impel::default_random_engine(5));
  check_reads(order, numbers(shuffled.begin(), shuffled.end()));

  device_numbers out(length, -1);
  const auto permuted = impel::make_permutation_iterator(out.begin(), order);
  write_positions(permuted);
  check_reads(permuted, positions());
  CHECK(out[order[77]] == 77);
}

TEST_CASE("strided_iterator steps forwards and backwards") {
  constexpr int n = length / 3;
  device_numbers data(length, -1);
  write_positions(impel::make_strided_iterator<3>(data.begin()), n);
  REQUIRE_SAME(data, expected([](int i) { return i % 3 == 0 && i / 3 < n ? i / 3 : -1; }));
  check_reads(impel::make_strided_iterator(data.begin() + 3 * (n - 1), -3),
              tabulated(n - 1, [](std::size_t i) { return n - 1 - static_cast<int>(i); }));
}

TEST_CASE("offset_iterator takes its offset from a number, or from memory when it is used") {
  const numbers a = numbers_below(100, 1);
  const device_numbers in = a;
  check_reads(impel::offset_iterator(in.begin(), 11), numbers(a.begin() + 11, a.end()));
  device_numbers offset(1);
  const impel::offset_iterator later(in.begin(), offset.begin());
  offset[0] = 500;
  check_reads(later, numbers(a.begin() + 500, a.end()));
}

TEST_CASE("zip_function spreads a row over the arguments") {
  const numbers a = numbers_below(100, 1);
  const device_numbers in = a;
  const auto rows = impel::make_zip_iterator(in.rbegin(), impel::counting_iterator<int>(0));
  check_reads(impel::make_transform_iterator(rows, impel::make_zip_function(impel::minus<int>())),
              expected([&](int i) { return a[length - 1 - i] - i; }));
}

TEST_CASE("a user's adaptor and facade") {
  const device_numbers in = positions();
  if (!on_emulator) check_reads(stutter(in.begin()), expected([](int i) { return i / 2; }));
  check_reads(squares(), expected([](int i) { return i * i; }));
}

TEST_SUITE_END;
