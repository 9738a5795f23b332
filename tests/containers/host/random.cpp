#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <impel/execution_policy.hpp>
#include <impel/random.hpp>
#include <impel/shuffle.hpp>
#include <map>
#include <random>
#include <sstream>

namespace {

using wide_lcg = impel::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0>;
using prime_lcg = impel::linear_congruential_engine<std::uint64_t, 2307085864U, 11, (1ULL << 63) - 25>;
using gapped_lcg = impel::discard_block_engine<impel::minstd_rand, 7, 3>;

template <class Engine>
auto ten_thousandth() {
  Engine engine;
  for (int i = 1; i < 10000; ++i) engine();
  return engine();
}

template <class Ours, class Standard>
void check_same_sequence(typename Ours::result_type seed) {
  Ours ours(seed);
  Standard standard(seed);
  for (int i = 0; i < 500; ++i) REQUIRE(ours() == standard());
}

}  // namespace

TEST_CASE("engines reach the C++ standard's 10,000th values") {
  CHECK(ten_thousandth<impel::minstd_rand0>() == 1043618065);
  CHECK(ten_thousandth<impel::minstd_rand>() == 399268537);
  CHECK(ten_thousandth<impel::ranlux24_base>() == 7937952);
  CHECK(ten_thousandth<impel::ranlux24>() == 9901578);
}

TEST_CASE("engines that the standard lacks, or seeds otherwise, reach Thrust's 10,000th values") {
  CHECK(ten_thousandth<impel::ranlux48_base>() == 192113843633948);
  CHECK(ten_thousandth<impel::ranlux48>() == 88229545517833);
  CHECK(ten_thousandth<impel::taus88>() == 3535848941);
}

TEST_CASE("seeded engines follow those of std::") {
  for (const std::uint32_t seed : {0U, 1U, 12345U, 2147483647U, 4294967295U}) {
    check_same_sequence<impel::minstd_rand, std::minstd_rand>(seed);
    check_same_sequence<impel::ranlux24, std::ranlux24>(seed);
    check_same_sequence<wide_lcg,
                        std::linear_congruential_engine<std::uint64_t, wide_lcg::multiplier, wide_lcg::increment, 0>>(
        seed);
    check_same_sequence<prime_lcg,
                        std::linear_congruential_engine<std::uint64_t, prime_lcg::multiplier, 11, prime_lcg::modulus>>(
        seed);
  }
}

TEST_CASE_TEMPLATE("discard equals stepping, and a stream restores the state", Engine, impel::minstd_rand, wide_lcg,
                   prime_lcg, gapped_lcg, impel::ranlux24, impel::ranlux48_base, impel::taus88) {
  Engine jumped(77);
  Engine stepped(77);
  for (const unsigned count : {0U, 1U, 2U, 3U, 20U, 23U, 0U, 46U, 8191U, 8192U, 20001U}) {
    jumped.discard(count);
    for (unsigned i = 0; i < count; ++i) stepped();
    REQUIRE(jumped == stepped);
  }
  std::stringstream text;
  text << std::hex << jumped;
  Engine restored;
  restored();
  CHECK(restored != stepped);
  text >> restored;
  CHECK(restored == stepped);
  CHECK(restored() == stepped());

  std::istringstream("rubbish") >> restored;
  CHECK(restored == stepped);
  restored.seed();
  CHECK(restored == Engine());
}

TEST_CASE("discard jumps a whole period") {
  impel::minstd_rand lehmer(5);
  lehmer.discard(2147483646ULL * 1000);
  CHECK(lehmer == impel::minstd_rand(5));

  impel::taus88::base1_type shift_register(12345);
  shift_register();
  auto later = shift_register;
  later.discard(((1ULL << 31) - 1) * 1000);
  CHECK(later == shift_register);
}

TEST_CASE("xor_combine_engine knows its largest value") {
  using up_to_four = impel::linear_congruential_engine<unsigned, 1, 1, 5>;
  using up_to_eight = impel::linear_congruential_engine<unsigned, 1, 1, 9>;
  CHECK(impel::xor_combine_engine<up_to_four, 0, up_to_eight>::max == 12);
  CHECK(impel::xor_combine_engine<up_to_four, 1, up_to_eight>::max == 15);
  CHECK(impel::xor_combine_engine<up_to_four, 3, up_to_eight, 2>::max == 60);
  CHECK(impel::taus88::max == 0xffffffff);
}

TEST_CASE("uniform distributions scale one draw") {
  impel::minstd_rand engine;
  CHECK(impel::uniform_real_distribution<double>(0, 2147483646)(engine) == doctest::Approx(48270));
  CHECK(impel::uniform_int_distribution<int>(10, 109)(engine) == 18);  // the draw is 8.5% of the way

  impel::uniform_int_distribution<int> die(1, 6);
  int counts[7] = {};
  for (int i = 0; i < 60000; ++i) ++counts[die(engine)];
  for (int face = 1; face <= 6; ++face) CHECK(std::abs(counts[face] - 10000) < 400);

  for (int i = 0; i < 1000; ++i) {
    const int negative = die(engine, {-7, -5});
    REQUIRE((-7 <= negative && negative <= -5));
  }
}

TEST_CASE_TEMPLATE("normal_distribution has its mean and spread", Real, float, double) {
  impel::taus88 engine(9999);
  impel::normal_distribution<Real> normal(3, 2);
  const int n = 100000;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < n; ++i) {
    const double deviation = normal(engine) - 3;
    sum += deviation;
    squares += deviation * deviation;
  }
  CHECK(std::abs(sum / n) < 0.03);
  CHECK(std::abs(squares / n - 4) < 0.08);
}

TEST_CASE("normal_distribution stays finite at an engine's extremes") {
  using counter = impel::linear_congruential_engine<std::uint32_t, 1, 1, 0>;
  counter engine(0xfffffffa);
  impel::normal_distribution<float> normal;
  for (int i = 0; i < 12; ++i) CHECK(std::isfinite(normal(engine)));
}

TEST_CASE("a distribution survives a stream exactly") {
  const impel::uniform_real_distribution<double> saved(0.1, 1.0 / 3);
  impel::uniform_real_distribution<double> restored;
  CHECK(restored != saved);
  std::stringstream text;
  text << saved;
  text >> restored;
  CHECK(restored == saved);
}

TEST_CASE("shuffle gives every permutation equally often") {
  constexpr int permutations = 120;
  constexpr int expected = 200;
  impel::default_random_engine engine(1);
  std::map<std::array<int, 5>, int> counts;
  for (int draw = 0; draw < permutations * expected; ++draw) {
    std::array order{0, 1, 2, 3, 4};
    impel::shuffle(impel::seq, order.begin(), order.end(), engine);
    ++counts[order];
  }
  REQUIRE(counts.size() == permutations);
  double chi_squared = 0;
  for (const auto& [order, count] : counts) chi_squared += std::pow(count - expected, 2) / expected;
  CHECK(chi_squared < 172);  // a fair shuffle passes for 999 seeds in 1,000
}
