// complex, random and optional inside kernels give what they give on the host.
#include <doctest/doctest.h>

#include <impel/complex.hpp>
#include <impel/device_vector.hpp>
#include <impel/host_vector.hpp>
#include <impel/optional.hpp>
#include <impel/random.hpp>
#include <impel/tabulate.hpp>

namespace {

using complex = impel::complex<float>;

struct integer_draws {
  IMPEL_HOST_DEVICE impel::optional<unsigned> operator()(int i) const {
    if (i % 7 == 0) return impel::nullopt;
    impel::default_random_engine lehmer;
    impel::taus88 tausworthe;
    impel::ranlux24 ranlux(i);
    lehmer.discard(1000003ULL * i);
    tausworthe.discard(100ULL * i);
    return impel::uniform_int_distribution<unsigned>(0, 1023)(lehmer) ^ tausworthe() ^ ranlux();
  }
};

struct round_trips {
  IMPEL_HOST_DEVICE complex operator()(int i) const {
    impel::default_random_engine engine;
    engine.discard(4ULL * i + 4);
    const float re = impel::normal_distribution<float>(0, 0.2F)(engine);
    const complex z(re, impel::uniform_real_distribution<float>(0.1F, 1)(engine));
    return impel::asin(impel::sin(z)) + impel::atanh(impel::tanh(z)) + impel::cosh(impel::acosh(z)) +
           impel::pow(impel::sqrt(z), 2) - 4 * z + i;
  }
};

template <class T, class F>
impel::host_vector<T> tabulated_on_device(F f) {
  impel::device_vector<T> results(200);
  impel::tabulate(results.begin(), results.end(), f);
  return results;
}

}  // namespace

TEST_CASE("random engines and optional in a kernel") {
  int i = 0;
  for (const auto drawn : tabulated_on_device<impel::optional<unsigned>>(integer_draws{})) {
    REQUIRE(drawn == integer_draws{}(i++));
  }
}

TEST_CASE("complex functions undo each other in a kernel") {
  int i = 0;
  for (const complex z : tabulated_on_device<complex>(round_trips{})) REQUIRE(impel::abs(z - i++) < 1e-4F);
}
