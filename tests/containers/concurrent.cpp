// The containers that all threads share, against their std:: counterparts.
#include <impel/impel.hpp>

#include <impel/concurrent.hpp>
#include <impel/equal.hpp>
#include <impel/sort.hpp>

#include <map>
#include <set>

#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;
using impel::insertion;

const int many = on_emulator || on_sycl ? 3'000 : 60'000;

struct wide_key {
  std::uint64_t low, high;
  IMPEL_HOST_DEVICE bool operator==(const wide_key& other) const { return low == other.low && high == other.high; }
};

/// Numbers 0 and 1 give the keys that other tables reserve: all zeros and all ones.
template <class Key>
IMPEL_HOST_DEVICE Key key_of_number(int number) {
  const auto bits = static_cast<std::uint64_t>(-number);
  if constexpr (std::is_same_v<Key, wide_key>) {
    return {bits, bits};
  } else {
    return static_cast<Key>(bits);
  }
}

/// So poor that most entries land on lists.
struct few_homes {
  IMPEL_HOST_DEVICE std::size_t operator()(const wide_key& key) const { return key.low % 11; }
};

template <class T>
std::vector<T> on_host(const impel::device_vector<T>& items) {
  std::vector<T> copy(items.size());
  impel::copy(items.begin(), items.end(), copy.begin());
  return copy;
}

/// f(i) for each i, all at once.
template <class F>
numbers in_parallel(int n, const F& f) {
  device_numbers results(static_cast<std::size_t>(n));
  impel::tabulate(results.begin(), results.end(), f);
  return on_host(results);
}

template <class Map>
struct count_in {
  typename Map::view_type map;
  int distinct;

  IMPEL_HOST_DEVICE int operator()(std::ptrdiff_t i) const {
    const auto key = key_of_number<typename Map::key_type>(static_cast<int>(i) % distinct);
    return static_cast<int>(map.insert_or_update(key, 1, impel::plus<typename Map::mapped_type>()));
  }
};

template <class Map>
struct value_in {
  typename Map::view_type map;

  IMPEL_HOST_DEVICE int operator()(std::ptrdiff_t i) const {
    return static_cast<int>(map.find(key_of_number<typename Map::key_type>(static_cast<int>(i))).value_or(-1));
  }
};

/// Threads fight over a few keys, and each says how its insertions and erasures changed the count of its key. All the
/// while, a key that nobody erases must be found, with its own value.
template <class Map>
struct churn {
  typename Map::view_type map;
  int contested;

  IMPEL_HOST_DEVICE int operator()(std::ptrdiff_t i) const {
    using key = typename Map::key_type;
    const int number = 50 + static_cast<int>(i) % contested;
    int balance = 0;
    for (std::ptrdiff_t step = i; step < i + 5; ++step) {
      if (step % 3 == 0) balance -= map.erase(key_of_number<key>(number)) ? 1 : 0;
      if (step % 3 != 0) balance += map.insert(key_of_number<key>(number), number) == insertion::inserted ? 1 : 0;
      if (map.find(key_of_number<key>(number)).value_or(number) != number) return 1'000'000;
      if (map.find(key_of_number<key>(static_cast<int>(step % 50))).value_or(-1) != 1) return 1'000'000;
    }
    return balance;
  }
};

using narrow_map = impel::concurrent_map<int, int>;
using long_map = impel::concurrent_map<std::uint64_t, double>;
using wide_map = impel::concurrent_map<wide_key, std::int64_t, few_homes>;

int count_of(const numbers& outcomes, insertion wanted) {
  return static_cast<int>(std::count(outcomes.begin(), outcomes.end(), static_cast<int>(wanted)));
}

using multimap = impel::concurrent_multimap<int, int>;

/// Sums the values of even keys, after doubling them, while the odd keys are erased.
struct visit_or_erase {
  multimap::view_type map;

  IMPEL_HOST_DEVICE int operator()(std::ptrdiff_t i) const {
    const auto key = static_cast<int>(i);
    if (key % 2 != 0) return static_cast<int>(map.erase(key));
    int sum = 0;
    const std::size_t updated = map.update(key, [](int value) { return 2 * value; });
    return map.for_each(key, [&](int value) { sum += value; }) == updated ? sum : -1;
  }
};

struct push_odd {
  impel::concurrent_vector<int>::view_type found;
  IMPEL_HOST_DEVICE int operator()(std::ptrdiff_t i) const {
    return i % 2 != 0 && found.push_back(static_cast<int>(i));
  }
};

}  // namespace

TYPE_TO_STRING(narrow_map);
TYPE_TO_STRING(long_map);
TYPE_TO_STRING(wide_map);

TEST_SUITE_BEGIN("concurrent");

TEST_CASE_TEMPLATE("a map", Map, narrow_map, long_map, wide_map) {
  Map map(140);
  const auto capacity = static_cast<int>(map.capacity());

  SUBCASE("holds exactly its capacity, however many threads bring each key") {
    const numbers outcomes = in_parallel(capacity * 20, count_in<Map>{map.view(), capacity});
    CHECK(count_of(outcomes, insertion::inserted) == capacity);
    CHECK(count_of(outcomes, insertion::full) == 0);
    CHECK(in_parallel(capacity, value_in<Map>{map.view()}) == numbers(map.capacity(), 20));

    CHECK(count_of(in_parallel(many, count_in<Map>{map.view(), many}), insertion::full) == many - capacity);
    map.reserve(map.capacity() + 1);
    numbers values(map.size(), 21);
    values.push_back(-1);
    CHECK(in_parallel(capacity + 1, value_in<Map>{map.view()}) == values);
  }

  SUBCASE("stays right, and does not clog, under erasures and insertions at once") {
    constexpr int contested = 80;
    in_parallel(50, count_in<Map>{map.view(), 50});
    const numbers balances = in_parallel(many, churn<Map>{map.view(), contested});
    const numbers values = in_parallel(50 + contested, value_in<Map>{map.view()});
    std::size_t present = 50;
    for (int k = 0; k < contested; ++k) {
      int balance = 0;
      for (int i = k; i < many; i += contested) balance += balances[i];
      REQUIRE(balance == (values[50 + k] == 50 + k ? 1 : 0));
      present += static_cast<std::size_t>(balance);
    }
    CHECK(map.size() == present);
    in_parallel(2 * capacity, count_in<Map>{map.view(), 2 * capacity});
    CHECK(map.size() == map.capacity());
  }
}

TEST_CASE("a set's bulk calls grow it, find its keys and copy them out") {
  numbers keys = numbers_below(static_cast<std::size_t>(many), 1);
  keys.resize(std::min<std::size_t>(keys.size(), static_cast<std::size_t>(many)));
  const std::set<int> reference(keys.begin(), keys.end());
  const device_numbers device_keys = keys;
  impel::concurrent_set<int> set(0);
  set.insert(device_keys.begin(), device_keys.end());

  device_numbers out(static_cast<std::size_t>(many));
  set.contains(impel::counting_iterator<int>(0), impel::counting_iterator<int>(many), out.begin());
  REQUIRE_SAME(out, tabulated(out.size(),
                              [&](std::size_t i) { return static_cast<int>(reference.count(static_cast<int>(i))); }));
  out.erase(set.copy_to(out.begin()), out.end());
  numbers copied = on_host(out);
  std::sort(copied.begin(), copied.end());
  CHECK(copied == numbers(reference.begin(), reference.end()));
  CHECK_THROWS_AS(set.reserve(SIZE_MAX), std::length_error);
}

TEST_CASE("bulk insertions keep each key once, with a value from the first call that brought it") {
  generator random(5);
  impel::concurrent_map<int, int> map(700);
  const auto capacity = static_cast<int>(map.capacity());
  std::map<int, int> first_call_of;
  for (int call = 0; call < 6; ++call) {
    const auto distinct = static_cast<std::size_t>(capacity >> (5 - call));
    const numbers keys = tabulated(call % 2 == 0 ? 50 : 3 * distinct, [&](std::size_t i) {
      return static_cast<int>(call == 5 ? i % distinct : random.any_magnitude(distinct - 2));
    });
    for (const int key : keys) first_call_of.emplace(key, call);
    const device_numbers device_keys = keys;
    map.insert(device_keys.begin(), device_keys.end(), impel::constant_iterator<int>(call));
    REQUIRE(map.size() == first_call_of.size());
  }
  device_numbers calls(map.capacity());
  map.find(impel::counting_iterator<int>(0), impel::counting_iterator<int>(capacity), calls.begin(), -1);
  REQUIRE_SAME(calls, tabulated(calls.size(), [&](std::size_t i) { return first_call_of[static_cast<int>(i)]; }));
  const numbers outcomes = in_parallel(10, count_in<decltype(map)>{map.view(), 10});
  CHECK(count_of(outcomes, insertion::full) == 9);  // all but key 0 are new
}

TEST_CASE("a long bulk insertion agrees with std::map, and leaves a table that holds exactly its capacity") {
  constexpr int n = 140'000;
  generator random(6);
  impel::concurrent_map<int, int> map(n);
  const auto capacity = static_cast<int>(map.capacity());
  std::map<int, int> first_call_of;
  for (int call = 1; call <= 2; ++call) {
    const numbers keys = tabulated(
        n, [&](std::size_t i) { return static_cast<int>(call == 1 ? random.any_magnitude(n - 2) : i % (n - 1'000)); });
    for (const int key : keys) first_call_of.emplace(key, call);
    const device_numbers device_keys = keys;
    map.insert(device_keys.begin(), device_keys.end(), impel::constant_iterator<int>(call));
    REQUIRE(map.size() == first_call_of.size());
  }
  const impel::counting_iterator<int> zero(0);
  device_numbers calls(n);
  map.find(zero, zero + n, calls.begin(), 0);
  REQUIRE_SAME(calls, tabulated(calls.size(), [&](std::size_t i) { return first_call_of[static_cast<int>(i)]; }));
  const int room = capacity - static_cast<int>(map.size());
  const numbers outcomes = in_parallel(n + 100, count_in<decltype(map)>{map.view(), n + 100});
  CHECK(count_of(outcomes, insertion::inserted) == room);

  impel::concurrent_multimap<int, int> multimap(0);
  const device_numbers thirds = tabulated(n, [](std::size_t i) { return static_cast<int>(i / 3); });
  multimap.insert(thirds.begin(), thirds.end(), zero);
  device_numbers keys(n);
  device_numbers values(n);
  REQUIRE(multimap.size() == n);
  multimap.copy_to(keys.begin(), values.begin());
  impel::sort_by_key(values.begin(), values.end(), keys.begin());
  CHECK(keys == thirds);
  CHECK(impel::equal(values.begin(), values.end(), zero));
}

TEST_CASE("a bulk insertion of repeats grows a table with its keys, even one that was moved from") {
  impel::concurrent_set<int> set(0);
  const auto taken = std::move(set);
  const device_numbers keys = tabulated(20'000, [](std::size_t i) { return static_cast<int>(i % 100); });
  set.insert(keys.begin(), keys.end());  // NOLINT(bugprone-use-after-move)
  CHECK(set.size() == 100);
  CHECK(set.capacity() < 1'000);
}

#if IMPEL_DETAIL_CHECKED
TEST_CASE("a checked build refuses a table's ranges that are too short") {
  device_numbers keys = tabulated(100, [](std::size_t i) { return static_cast<int>(i); });
  device_numbers few(3);
  impel::concurrent_map<int, int> map(200);
  const doctest::Contains cause("too short");
  CHECK_THROWS_WITH_AS(map.insert(keys.begin(), keys.end(), few.begin()), cause, std::logic_error);
  map.insert(keys.begin(), keys.end(), keys.begin());
  CHECK_THROWS_WITH_AS(map.find(keys.begin(), keys.end(), few.begin(), 0), cause, std::logic_error);
  CHECK_THROWS_WITH_AS(map.copy_to(keys.begin(), few.begin()), cause, std::logic_error);
}
#endif

TEST_CASE("a multimap keeps every value of a key") {
  constexpr int distinct = 100;
  generator random(3);
  const numbers keys =
      tabulated(2'000, [&](std::size_t /*i*/) { return static_cast<int>(random.any_magnitude(distinct - 2)); });
  const device_numbers device_keys = keys;
  multimap map(keys.size());
  map.insert(device_keys.begin(), device_keys.end(), impel::counting_iterator<int>(0));
  REQUIRE(map.size() == keys.size());

  numbers wanted(distinct);
  for (std::size_t i = 0; i < keys.size(); ++i) wanted[keys[i]] += keys[i] % 2 != 0 ? 1 : 2 * static_cast<int>(i);
  CHECK(in_parallel(distinct, visit_or_erase{map.view()}) == wanted);

  device_numbers found(keys.size());
  map.find(device_keys.begin(), device_keys.end(), found.begin(), -1);
  const numbers values = on_host(found);
  for (std::size_t i = 0; i < keys.size(); ++i)
    REQUIRE((keys[i] % 2 != 0 ? values[i] == -1 : keys[values[i] / 2] == keys[i]));
}

TEST_CASE("a vector takes what fits, says how much did not, and grows between kernels") {
  impel::concurrent_vector<int> found(100);
  const numbers pushed = in_parallel(many, push_odd{found.view()});
  CHECK(std::accumulate(pushed.begin(), pushed.end(), 0) == 100);
  CHECK(found.size() + found.refused() == static_cast<std::size_t>(many / 2));

  numbers wanted = tabulated(many / 2, [](std::size_t i) { return static_cast<int>(2 * i + 1); });
  for (int i = 0; i < many; ++i) wanted.insert(wanted.end(), static_cast<std::size_t>(pushed[i]), i);
  found.reserve(wanted.size());
  in_parallel(many, push_odd{found.view()});
  numbers actual(found.size());
  impel::copy(found.begin(), found.end(), actual.begin());
  std::sort(actual.begin(), actual.end());
  std::sort(wanted.begin(), wanted.end());
  CHECK(actual == wanted);
}

TEST_SUITE_END;
