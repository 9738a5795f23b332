#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // g++ loses track of the flag, as it does for std::optional
#endif

#include <doctest/doctest.h>

#include <impel/limits.hpp>
#include <impel/optional.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

using impel::nullopt;
using impel::optional;

static_assert(std::is_trivially_copyable_v<optional<int>>);
static_assert(!std::is_copy_constructible_v<optional<std::unique_ptr<int>>>);
static_assert(std::is_nothrow_move_constructible_v<optional<std::string>>);
static_assert(!std::is_convertible_v<std::size_t, optional<std::vector<int>>>);
static_assert(optional<int>(2).value_or(1) == 2 && !optional<int>());
static_assert(impel::numeric_limits<short>::max() == 32767);

TEST_CASE("optional owns its value exactly once") {
  const auto token = std::make_shared<int>(1);
  {
    optional<std::shared_ptr<int>> a = token;
    auto b = a;
    CHECK(token.use_count() == 3);
    b = nullopt;
    CHECK(token.use_count() == 2);
    b.swap(a);
    CHECK((!a && *b == token));
    a = b.take();
    CHECK((!b && token.use_count() == 2));
    a.emplace(token);
    CHECK(token.use_count() == 2);
  }
  CHECK(token.use_count() == 1);

  optional<std::unique_ptr<int>> unique = std::make_unique<int>(4);
  CHECK(*std::move(unique).value() == 4);
}

TEST_CASE("optional converts, empties and refuses access") {
  optional<int> number = 3;
  const optional<long> wider = number;
  CHECK(wider.value() == 3);
  number = {};
  CHECK_THROWS_AS(number.value(), impel::bad_optional_access);
  CHECK(!optional<bool>(number).has_value());
  CHECK(impel::make_optional<std::vector<int>>({1, 2, 3})->size() == 3);
  CHECK(*impel::make_optional<std::string>(2, 'x') == "xx");
}

TEST_CASE("optional compares as std::optional does") {
  const auto ours = [](int k) { return k < 0 ? optional<int>() : impel::make_optional(k); };
  const auto standard = [](int k) { return k < 0 ? std::optional<int>() : std::make_optional(k); };
  const auto all = [](const auto& a, const auto& b) {
    return std::vector<bool>{a == b, a != b, (a < b), a <= b, (a > b), a >= b};
  };
  for (int i = -1; i < 2; ++i) {
    CHECK(all(ours(i), nullopt) == all(standard(i), std::nullopt));
    CHECK(all(nullopt, ours(i)) == all(std::nullopt, standard(i)));
    for (int j = -1; j < 2; ++j) {
      CHECK(all(ours(i), ours(j)) == all(standard(i), standard(j)));
      CHECK(all(ours(i), j) == all(standard(i), j));
      CHECK(all(j, ours(i)) == all(j, standard(i)));
    }
  }
}

TEST_CASE("optional chains calls") {
  const optional<std::string> word = "four";
  const optional<std::string> none;
  const auto length = [](const std::string& text) { return text.size(); };
  const auto initial = [](const std::string& text) { return impel::make_optional(text[0]); };
  CHECK((word.map(length) == 4U && none.map(length) == nullopt));
  CHECK((word.and_then(initial) == 'f' && !none.and_then(initial)));
  CHECK((word.map_or(length, 9UL) == 4 && none.map_or_else(length, [] { return 9UL; }) == 9));
  CHECK((none.or_else([] { return "other"; }) == "other" && word.or_else([] {}) == word));
  CHECK((word.conjunction(1) == 1 && !none.conjunction(1) && none.disjunction(word) == word));
}

TEST_CASE("an optional reference binds anew on assignment") {
  int first = 1;
  int second = 2;
  optional<int&> reference = first;
  *reference = 10;
  reference = second;
  *reference = 20;
  CHECK((first == 10 && second == 20));
}
