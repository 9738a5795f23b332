// Argument-dependent lookup finds a user's policy's overloads, and none of their other functions.
#include <impel/impel.hpp>

#include <thrust/functional.h>

#include "support/examples.hpp"

using namespace support;

namespace library {

struct book {
  int shelf;

  IMPEL_HOST_DEVICE bool operator<(book other) const { return shelf < other.shelf; }
  IMPEL_HOST_DEVICE bool operator==(book other) const { return shelf == other.shelf; }
};

// An unqualified call with a book, or an iterator to one, would take these or be ambiguous.
#define DECOY(name)                 \
  template <class T>                \
  void name(T&&) = delete;          \
  template <class T, class... Rest> \
  void name(T, T, Rest...) = delete
DECOY(copy);
DECOY(copy_if);
DECOY(distance);
DECOY(find);
DECOY(find_if);
DECOY(for_each);
DECOY(forward);
DECOY(get);
DECOY(max);
DECOY(min);
DECOY(move);
DECOY(reduce);
DECOY(select);
DECOY(stable_sort);
DECOY(transform);
#undef DECOY

struct logging : impel::device_execution_policy<logging> {
  int* calls;

  explicit logging(int* counter) : calls(counter) {}
};

template <class Iterator, class T>
void fill(logging& policy, Iterator first, Iterator last, const T& value) {
  ++*policy.calls;
  impel::fill(impel::device, first, last, value + 1);
}

}  // namespace library

// Users reopen the namespace, to specialise its functors.
namespace thrust {
template <>
struct plus<library::book> {
  IMPEL_HOST_DEVICE library::book operator()(library::book a, library::book b) const { return {a.shelf * b.shelf}; }
};
}  // namespace thrust

TEST_SUITE_BEGIN("lookup");

TEST_CASE("a user's functions may have the names of ours") {
  using library::book;
  impel::device_vector<book> books = {book{3}, book{1}, book{3}, book{2}};
  impel::sort(books.begin(), books.end());
  books.erase(impel::unique(books.begin(), books.end()), books.end());
  impel::reverse(books.begin(), books.end());
  REQUIRE_SAME(books, std::vector<book>{{3}, {2}, {1}});
  CHECK(impel::find(books.begin(), books.end(), book{1}) - books.begin() == 2);
}

TEST_CASE("a user's specialisation of plus is the default operator") {
  using library::book;
  const impel::device_vector<book> books = {book{2}, book{3}, book{4}};
  const device_numbers keys = {7, 7, 7};
  device_numbers run_keys(3);
  impel::device_vector<book> totals = books;
  CHECK(impel::reduce(books.begin(), books.end(), book{1}).shelf == 24);
  impel::reduce_by_key(keys.begin(), keys.end(), books.begin(), run_keys.begin(), totals.begin());
  REQUIRE_SAME(totals, std::vector<book>{{24}, {3}, {4}});
}

TEST_CASE("types of both std and impel swap with no ambiguity") {
  impel::pair<std::vector<int>, int> a{{1, 2}, 3};
  impel::pair<std::vector<int>, int> b;
  using std::swap;
  swap(a, b);
  CHECK((b.first == numbers{1, 2} && b.second == 3 && a.first.empty()));
  std::vector<impel::tuple<std::string, int>> rows{{"b", 1}, {"a", 2}};
  std::sort(rows.begin(), rows.end());
  CHECK(impel::get<1>(rows.front()) == 2);
}

TEST_CASE("a user's policy replaces one algorithm, and inherits the rest") {
  int calls = 0;
  const library::logging policy(&calls);
  device_numbers data(length);
  impel::fill(policy, data.begin(), data.end(), 1);
  CHECK(impel::reduce(policy, data.begin(), data.end()) == 2 * length);
  CHECK(calls == 1);
}

TEST_SUITE_END;
