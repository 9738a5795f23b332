// Vectors on the device, and copies to and from them, against std::vector.
#include <doctest/doctest.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

#include <array>
#include <complex>
#include <iterator>
#include <list>
#include <numeric>
#include <random>
#include <sstream>
#include <vector>

namespace {

template <class Vector>
std::vector<typename Vector::value_type> contents(const Vector& vector) {
  const thrust::host_vector<typename Vector::value_type> copy = vector;
  return {copy.begin(), copy.end()};
}

std::vector<int> ascending(int n) {
  std::vector<int> values(static_cast<std::size_t>(n));
  std::iota(values.begin(), values.end(), 0);
  return values;
}

/// Not bytewise, so that every operation on the device goes through its constructors.
struct boxed {
  int value;

  IMPEL_HOST_DEVICE boxed(int from = 0) : value(from) {}
  IMPEL_HOST_DEVICE boxed(const boxed& other) : value(other.value) {}  // NOLINT(modernize-use-equals-default)
  boxed& operator=(const boxed&) = default;
  IMPEL_HOST_DEVICE ~boxed() { value = -1; }
  IMPEL_HOST_DEVICE bool operator==(const boxed& other) const { return value == other.value; }
};

struct thirteens : thrust::device_allocator<int> {
  template <class>
  struct rebind {
    using other = thirteens;
  };
  IMPEL_HOST_DEVICE void construct(int* at) { *at = 13; }
};

template <class Vector>
void edit_at_random() {
  using value = typename Vector::value_type;
  std::mt19937 engine(1);
  const auto below = [&](std::size_t n) { return static_cast<int>(engine() % n); };
  Vector actual;
  std::vector<value> expected;
  for (int step = 1; step <= 120; ++step) {
    const int n = below(step % 10 == 0 ? 3000 : 20);
    const int first = below(expected.size() + 1);
    const int last = first + below(expected.size() - static_cast<std::size_t>(first) + 1);
    const std::vector<int> numbers = ascending(n);
    const std::vector<value> more(numbers.begin(), numbers.end());
    const auto edit = [&, choice = below(9)](auto& vector) {
      if (choice == 0) vector.resize(more.size());
      if (choice == 1) vector.resize(more.size(), value(step));
      if (choice == 2) vector.push_back(value(step));
      if (choice == 3) vector.insert(vector.begin() + first, more.size(), value(step));
      if (choice == 4) vector.insert(vector.begin() + first, more.begin(), more.end());
      if (choice == 5) vector.erase(vector.begin() + first, vector.begin() + last);
      if (choice == 6) vector.assign(more.begin(), more.end());
      if (choice == 7) vector.reserve(vector.size() + more.size());
      if (choice == 8) vector.shrink_to_fit();
    };
    edit(actual);
    edit(expected);
    REQUIRE((contents(actual) == expected));
  }
}

}  // namespace

TEST_CASE("edits match std::vector's") {
  edit_at_random<thrust::device_vector<int>>();
  edit_at_random<thrust::device_vector<boxed>>();
}

TEST_CASE("elements are read and written from the host") {
  thrust::device_vector<int> vector{1, 2, 3};
  vector[0] += 10;
  vector.back() = vector.front();
  swap(vector[1], vector[2]);
  vector.push_back(vector[0]);
  vector.insert(vector.end(), vector.begin(), vector.end());
  CHECK((vector == std::vector<int>{11, 11, 2, 11, 11, 11, 2, 11}));
  CHECK((vector != thrust::device_vector<int>(8, 11)));
  CHECK(*(vector.crbegin() + 1) == 2);
}

TEST_CASE("any host range can be sent, and received") {
  const std::vector<int> expected = ascending(1000);
  const std::list<int> list(expected.begin(), expected.end());
  const thrust::device_vector<double> widened(list.begin(), list.end());
  CHECK((thrust::host_vector<int>(widened) == expected));

  std::list<int> received;
  thrust::copy(widened.rbegin(), widened.rend(), std::front_inserter(received));
  CHECK((received == list));

  std::istringstream text("4 5 6");
  const thrust::device_vector<int> read(std::istream_iterator<int>(text), std::istream_iterator<int>{});
  CHECK((read == std::vector<int>{4, 5, 6}));

  const std::vector<bool> bits{true, false, true};
  const thrust::device_vector<bool> flags = bits;
  std::vector<bool> back(3);
  thrust::copy(flags.begin(), flags.end(), back.begin());
  CHECK((back == bits));
}

TEST_CASE("zips cross in both directions") {
  const std::vector<int> numbers = ascending(500);
  thrust::device_vector<int> a(500);
  thrust::device_vector<float> b(500);
  const auto on_device = thrust::make_zip_iterator(a.begin(), b.begin());
  thrust::copy_n(thrust::make_zip_iterator(numbers.begin(), numbers.rbegin()), 500, on_device);
  std::vector<int> x(500);
  std::vector<int> y(500);
  thrust::copy_n(on_device, 500, thrust::make_zip_iterator(x.begin(), y.rbegin()));
  CHECK((x == numbers && y == numbers));
}

TEST_CASE("a range with no memory is generated where the vector lives") {
  const thrust::counting_iterator<int> zero(0);
  CHECK((thrust::device_vector<int>(zero, zero + 5000) == ascending(5000)));
}

TEST_CASE("elements may be wide, or have constructors that only the host can call") {
  std::array<int, 2000> wide{};
  wide.back() = 7;
  CHECK((contents(thrust::device_vector<std::array<int, 2000>>(5, wide)) == std::vector(5, wide)));
  CHECK((contents(thrust::device_vector<std::complex<float>>(3)) == std::vector<std::complex<float>>(3)));
}

TEST_CASE("an allocator's construct runs on the device") {
  CHECK((thrust::device_vector<int, thirteens>(700) == std::vector<int>(700, 13)));
}

TEST_CASE("no_init leaves memory alone, and default_init still runs constructors") {
  thrust::device_vector<int> numbers(100, 5);
  numbers.clear();
  numbers.resize(100, thrust::no_init);
  CHECK((numbers == std::vector<int>(100, 5)));
  CHECK((contents(thrust::device_vector<boxed>(9, thrust::default_init)) == std::vector<boxed>(9)));
}

TEST_CASE("an impossible length is refused, and the vector is as it was") {
  thrust::device_vector<int> vector{1, 2};
  CHECK_THROWS_AS(vector.resize(SIZE_MAX / 2), std::length_error);
  CHECK_THROWS_AS(vector.reserve(SIZE_MAX / sizeof(int) + 3), std::length_error);
  CHECK((vector == std::vector<int>{1, 2}));
}
