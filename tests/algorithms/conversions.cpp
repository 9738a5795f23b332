// The types that algorithms compute in, their default values, and iterators from other libraries.
#include <impel/impel.hpp>

#include <impel/async.hpp>

#include <deque>
#include <memory>
#include <string>

#include "support/examples.hpp"
#if IMPEL_USE_LIBCUDACXX
#include <cuda/std/iterator>
#endif

using namespace support;

namespace {

struct halve {
  IMPEL_HOST_DEVICE float operator()(float x) const { return x / 2; }
};

struct multiply_halves {
  IMPEL_HOST_DEVICE float operator()(float a, float b) const { return a * b; }
};

/// Its default is not its zero.
struct weight {
  int grams;
  IMPEL_HOST_DEVICE weight(int amount = 1) : grams(amount) {}  // NOLINT(google-explicit-constructor)
  IMPEL_HOST_DEVICE weight operator+(const weight& other) const { return grams + other.grams; }
};

/// Enough of a random-access iterator for the algorithms. Its category says nothing of where it points.
template <class Value, class Reference>
struct foreign_iterator {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
};

/// It returns a reference to its own member, as Boost's counting_iterator does.
struct stashing_counter : foreign_iterator<int, const int&> {
  int value;

  IMPEL_HOST_DEVICE const int& operator*() const { return value; }
  IMPEL_HOST_DEVICE stashing_counter operator+(std::ptrdiff_t n) const { return {{}, value + static_cast<int>(n)}; }
  IMPEL_HOST_DEVICE std::ptrdiff_t operator-(const stashing_counter& other) const { return value - other.value; }
};

/// The same, with a mutable reference.
struct careless_counter : foreign_iterator<std::int64_t, std::int64_t&> {
  std::int64_t value;

  IMPEL_HOST_DEVICE std::int64_t& operator*() { return value; }
  IMPEL_HOST_DEVICE careless_counter& operator+=(std::ptrdiff_t n) { return *this = *this + n; }
  IMPEL_HOST_DEVICE careless_counter operator+(std::ptrdiff_t n) const { return {{}, value + n}; }
  IMPEL_HOST_DEVICE std::ptrdiff_t operator-(const careless_counter& other) const { return value - other.value; }
};

/// It is no larger, but its references are real.
struct every_third : foreign_iterator<int, int&> {
  int* at;

  IMPEL_HOST_DEVICE int& operator*() const { return *at; }
  IMPEL_HOST_DEVICE every_third& operator+=(std::ptrdiff_t n) { return *this = *this + n; }
  IMPEL_HOST_DEVICE every_third operator+(std::ptrdiff_t n) const { return {{}, at + 3 * n}; }
};

struct every_second : foreign_iterator<int, impel::device_reference<int>> {
  impel::device_ptr<int> at;

  IMPEL_HOST_DEVICE reference operator*() const { return *at; }
  IMPEL_HOST_DEVICE every_second operator+(std::ptrdiff_t n) const { return {{}, at + 2 * n}; }
  IMPEL_HOST_DEVICE std::ptrdiff_t operator-(const every_second& other) const { return (at - other.at) / 2; }
};

struct mass {
  int value;
  explicit mass(int number = 0) : value(number) {}
};

struct lazy_sum {
  const mass* left;
  const mass* right = nullptr;

  explicit lazy_sum(const mass& only) : left(&only) {}
  lazy_sum(const mass& a, const mass& b) : left(&a), right(&b) {}
  operator mass() const { return mass(left->value + (right ? right->value : 0)); }  // NOLINT(google-explicit-*)
};

}  // namespace

TEST_SUITE_BEGIN("conversions");

TEST_CASE("an empty reduction gives its initial value, though the operator's type cannot hold it") {
  const impel::device_vector<int> none;
  constexpr int odd = (1 << 24) + 1;
  const impel::plus<float> add;
  CHECK(impel::reduce(none.begin(), none.end(), odd, add) == odd);
  CHECK(impel::inner_product(none.begin(), none.end(), none.begin(), odd, add, add) == odd);
  impel::device_vector<int> stored(1);
  impel::reduce_into(none.begin(), none.end(), stored.begin(), odd, add);
  CHECK(stored[0] == odd);
}

TEST_CASE("a reduction keeps no total in an expression template") {
  const std::vector<mass> ones(1'000, mass(1));
  const auto add = [](const mass& a, const mass& b) { return lazy_sum(a, b); };
  CHECK(impel::reduce(ones.begin(), ones.end(), mass(0), add).value == 1'000);
}

TEST_CASE("a reduction adds in the operator's type, and converts once") {
  const impel::device_vector<float> halves(1'001, 0.5F);
  const auto first = halves.begin();
  const auto last = halves.end();
  const impel::plus<float> add;
  static_assert(std::is_same_v<decltype(impel::reduce(first, last, 0, add)), int>);
  CHECK(impel::reduce(first, last, 0, add) == 500);
  CHECK(impel::reduce(first, last, 0, impel::plus<>()) == 500);
  CHECK(impel::reduce(first, last, 0) == 0);  // plus<int>
  CHECK(impel::transform_reduce(first, last, halve(), 0, add) == 250);
  CHECK(impel::inner_product(first, last, first, 0, add, multiply_halves()) == 250);
  CHECK(impel::async::reduce(first, last, 0, add).get() == 500);
  CHECK(impel::reduce_pairs(first, first + 9, multiply_halves(), 0, add) == 9);

  impel::device_vector<float> totals(3);
  const device_numbers offsets = {0, 1'001};
  impel::reduce(impel::into(impel::device, totals.begin()), first, last, 0, add);
  impel::reduce_into(first, last, totals.begin() + 1, 0, add);
  impel::segmented_reduce(first, last, offsets.begin(), offsets.end(), totals.begin() + 2, 0, add);
  REQUIRE_SAME(totals, std::vector<float>{500, 500.5, 500.5});

  const impel::device_vector<float> cancelling = {1e8F, 1, -1e8F};
  CHECK(impel::reduce(cancelling.begin(), cancelling.end(), 0.F, impel::plus<double>()) == 1);
  const impel::device_vector<long long> large = {(1LL << 32) + 7, 50};
  CHECK(impel::reduce(large.begin(), large.end(), 100, impel::minimum<long long>()) == 50);
}

TEST_CASE("a sum starts from T(0)") {
  const impel::device_vector<weight> weights(10, weight(2));
  CHECK(impel::reduce(weights.begin(), weights.end()).grams == 20);
  const std::vector<std::string> words = {"a", "b"};  // which have no T(0)
  CHECK(impel::reduce(words.begin(), words.end()) == "ab");
}

TEST_CASE("on one thread, the operator gets the total and the element as it is") {
  const std::vector<double> values(10, 0.7);
  const auto count_large = [](int count, double x) { return count + (x > 0.5 ? 1 : 0); };
  CHECK(impel::reduce(values.begin(), values.end(), 0, count_large) == 10);
  CHECK(impel::transform_reduce(impel::seq, values.begin(), values.end(), impel::identity<>(), 0, count_large) == 10);
  numbers counts(values.size());
  impel::inclusive_scan(values.begin(), values.end(), counts.begin(), 0, count_large);
  CHECK(counts.back() == 10);

  const std::vector<std::string> words = {"one", "three"};
  const auto add_length = [](std::size_t total, const std::string& word) { return total + word.size(); };
  CHECK(impel::reduce(impel::seq, words.begin(), words.end(), 0, add_length) == 8);
}

TEST_CASE("a merge compares numbers of two types as they are") {
  const device_numbers whole = {-1, 0};
  const impel::device_vector<float> parts = {-1.5F, -0.5F};
  impel::device_vector<float> merged(4);
  impel::merge(whole.begin(), whole.end(), parts.begin(), parts.end(), merged.begin());
  REQUIRE_SAME(merged, std::vector<float>{-1.5, -1, -0.5, 0});
}

TEST_CASE("a move iterator moves each element once") {
  numbers source = positions();
  const device_numbers moved(std::make_move_iterator(source.begin()), std::make_move_iterator(source.end()));
  REQUIRE_SAME(moved, positions());
  CHECK(impel::count(std::make_move_iterator(moved.begin()), std::make_move_iterator(moved.end()), 7) == 1);

  std::deque<std::unique_ptr<int>> owners;
  owners.push_back(std::make_unique<int>(5));
  std::vector<std::unique_ptr<int>> heirs(1);
  impel::copy_n(std::make_move_iterator(owners.begin()), 1, heirs.begin());
  CHECK(owners[0] == nullptr);
  int taken = 0;
  impel::for_each_n(std::make_move_iterator(heirs.begin()), 1, [&](std::unique_ptr<int> own) { taken = *own; });
  CHECK(taken == 5);
}

TEST_CASE("an iterator may return a reference to its own member") {
  const stashing_counter first{{}, 0};
  device_numbers out(length);
  impel::copy(impel::device, first, first + length, out.begin());
  REQUIRE_SAME(out, positions());
  impel::transform(impel::device, first, first + length, first + 1, out.begin(), impel::plus<int>());
  REQUIRE_SAME(out, expected([](int i) { return 2 * i + 1; }));
  CHECK(impel::unique_count(impel::device, first, first + length) == length);
  CHECK(impel::reduce(first, first + 100) == 4'950);
  const careless_counter careless{{}, 0};
  CHECK(impel::reduce(impel::device, careless, careless + 100) == 4'950);
  CHECK_THROWS_AS(impel::for_each_n(impel::make_zip_iterator(careless), 1, [](auto /*row*/) {}), std::logic_error);
}

TEST_CASE("any other iterator's references reach a functor") {
  device_numbers data(6);
  const every_third first{{}, data.data().get()};
  impel::for_each_n(impel::device, first, 2, impel::placeholders::_1 += 1);
  impel::for_each_n(impel::device, impel::make_zip_iterator(first), 1,
                    impel::make_zip_function(impel::placeholders::_1 += 1));
  REQUIRE_SAME(data, numbers{2, 0, 0, 1, 0, 0});

  const std::deque<int> stored(3);
  std::vector<const int*> addresses(3);
  impel::transform(stored.begin(), stored.end(), addresses.begin(), [](const int& each) { return &each; });
  CHECK(addresses[2] == &stored[2]);
  numbers found(3);
  const auto is_last = [&](const int& each) { return &each == addresses[2]; };
  CHECK(impel::copy_if(stored.begin(), stored.end(), found.begin(), is_last) == found.begin() + 1);
}

TEST_CASE("another library's adaptor over device memory belongs to the device") {
  device_numbers data = positions();
  const every_second first{{}, data.data()};
  static_assert(std::is_same_v<impel::iterator_system_t<every_second>, impel::device_system_tag>);
  numbers evens(3);
  impel::copy(first, first + 3, evens.begin());
  REQUIRE_SAME(evens, numbers{0, 2, 4});
#if IMPEL_USE_LIBCUDACXX
  impel::copy_n(cuda::std::make_reverse_iterator(data.end()), 3, evens.begin());
  REQUIRE_SAME(evens, numbers{length - 1, length - 2, length - 3});
#endif
}

TEST_CASE("a kernel assigns a std::pair") {
  using entry = std::pair<int, float>;
  impel::device_vector<entry> entries(5);
  impel::fill(entries.begin(), entries.end(), entry(1, 2));
  REQUIRE_SAME(entries, std::vector<entry>(5, entry(1, 2)));
}

TEST_SUITE_END;
