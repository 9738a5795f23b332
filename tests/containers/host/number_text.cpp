// Conversions between local strings and numbers, against the C library's.
#include <doctest/doctest.h>
#include <impel/local.hpp>

#include <cmath>
#include <string>

#include "support/compare.hpp"
#include "support/random.hpp"

namespace local = impel::local;

TEST_SUITE_BEGIN("number_text");

TEST_CASE("to_string gives the standard's digits") {
  support::generator random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const std::uint64_t bits = random();
    const auto whole = static_cast<std::int64_t>(bits) >> random.below(64);
    const double real = trial % 2 == 0 ? impel::detail::bit_cast<double>(bits)
                                       : std::ldexp(static_cast<double>(whole), -static_cast<int>(random.below(40)));
    const auto single = impel::detail::bit_cast<float>(static_cast<std::uint32_t>(bits));
    REQUIRE(local::to_string(whole).c_str() == std::to_string(whole));
    REQUIRE(local::to_string(bits).c_str() == std::to_string(bits));
    REQUIRE(local::to_string(real).c_str() == std::to_string(real));
    REQUIRE(local::to_string(single).c_str() == std::to_string(single));
  }
  for (const double edge : {0.0, -0.0, 0.9999995, 999999.9999999, 5e-7, 7e-7, 0.0078125, 5e-324, HUGE_VAL}) {
    CHECK(local::to_string(edge).c_str() == std::to_string(edge));
  }
  CHECK(local::to_string(INT64_MIN) == "-9223372036854775808");
}

TEST_CASE("stod and stof round as strtod does") {
  support::generator random(2);
  std::vector<std::string> texts = {"0",
                                    " -0.0e99999999999",
                                    ".5x",
                                    "5.e",
                                    "1e+",
                                    "+inf",
                                    "-Infinity",
                                    "4.9e-324",
                                    "2.4703282292062327e-324",
                                    "2.4703282292062328e-324",
                                    "1.7976931348623158e308",
                                    "9007199254740993",
                                    "9007199254740993." + std::string(900, '0') + "1"};
  for (int trial = 0; trial < 3000; ++trial) {
    const int spread = trial % 2 == 0 ? 60 : 630;
    texts.push_back(std::to_string(random() >> random.below(64)) + "." + std::to_string(random.below(1000)) + "e" +
                    std::to_string(static_cast<int>(random.below(spread)) - spread / 2 - 30));
  }
  for (const std::string& text : texts) {
    CAPTURE(text);
    char* end = nullptr;
    std::size_t used = 0;
    REQUIRE_SAME(local::stod(text.c_str(), &used), std::strtod(text.c_str(), &end));
    REQUIRE(text.c_str() + used == end);
    const float single = std::strtof(text.c_str(), nullptr);
    if (!std::isinf(single)) REQUIRE_SAME(local::stof(text.c_str()), single);
  }
}

TEST_CASE("what is no number, or too large, is an error or false") {
  CHECK(local::stoi(local::string("  -2147483648")) == INT32_MIN);
  CHECK(local::stoul("0x1Fg", nullptr, 0) == 31);
  CHECK_THROWS_AS(local::stoi("2147483648"), std::out_of_range);
  CHECK_THROWS_AS(local::stoull("18446744073709551616"), std::out_of_range);
  CHECK_THROWS_AS(local::stod("1.8e308"), std::out_of_range);
  CHECK_THROWS_AS(local::stof("-.e1"), std::invalid_argument);
  unsigned value = 5;
  CHECK(!local::try_parse("12 ", value));
  CHECK(!local::try_parse("-1", value));
  CHECK(value == 5);
  CHECK((local::try_parse("12", value) && value == 12));
}

TEST_SUITE_END;
