// The sorts of one thread against the standard library's. It prints a table of its own.
//
// Usage:  against_std [LOG2_SIZES]
#include <impel/execution_policy.hpp>
#include <impel/sort.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

using keys = std::vector<std::uint32_t>;

/// Sorts `input` in pieces of n. They all differ, so that no branch predictor learns one by heart.
template <class Sort>
double nanoseconds_per_key(const keys& input, std::size_t n, keys& output, const Sort& sort) {
  std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
  for (int round = 0; round < 3; ++round) {
    output = input;
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t first = 0; first < output.size(); first += n)
      sort(output.data() + first, output.data() + first + n);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / static_cast<double>(input.size());
}

/// Returns whether the results are equal.
template <class Ours, class Standard>
bool compare(const char* name, const keys& input, std::size_t n, const Ours& ours, const Standard& standard) {
  keys our_output;
  keys standard_output;
  const double our_time = nanoseconds_per_key(input, n, our_output, ours);
  const double standard_time = nanoseconds_per_key(input, n, standard_output, standard);
  const bool agree = our_output == standard_output;
  std::printf("%-12s %10zu %8.2f %8.2f %8.2f%s\n", name, n, our_time, standard_time, standard_time / our_time,
              agree ? "" : "  DIFFERS");
  return agree;
}

}  // namespace

int main(int argc, char** argv) {
  const auto by_high_half = [](std::uint32_t a, std::uint32_t b) { return a >> 16 < b >> 16; };
  std::printf("%-12s %10s %8s %8s %8s\n", "case", "n", "ours ns", "std ns", "speed-up");
  bool agree = true;
  std::istringstream sizes(argc > 1 ? argv[1] : "10,16,20,24");
  for (std::string log2; std::getline(sizes, log2, ',');) {
    const std::size_t n = std::size_t{1} << std::stoi(log2);
    keys input(std::max<std::size_t>(n, 1 << 20));
    std::generate(input.begin(), input.end(), std::mt19937());
    agree &= compare(
        "sort", input, n, [](auto first, auto last) { impel::sort(impel::seq, first, last); },
        [](auto first, auto last) { std::sort(first, last); });
    agree &= compare(
        "stable_sort", input, n,
        [&](auto first, auto last) { impel::stable_sort(impel::seq, first, last, by_high_half); },
        [&](auto first, auto last) { std::stable_sort(first, last, by_high_half); });
  }
  return agree ? 0 : 1;
}
