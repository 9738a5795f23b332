// Times impel and a peer in one program, in turn, and prints: case, impel's microseconds, the peer's, and the speed-up.
// The program's one argument keeps only the cases whose names start with it.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <impel/impel.hpp>
#include <stdexcept>
#include <string>
#include <vector>

template <class T>
using vec = impel::device_vector<T>;

template <class Vector>
auto* raw(Vector& vector) {
  return vector.data().get();
}

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

inline IMPEL_HOST_DEVICE unsigned draw(std::int64_t i) { return impel::philox4x32(1, static_cast<std::uint64_t>(i))(); }

template <class T, class F>
vec<T> tabulated(std::size_t n, F element_at) {
  vec<T> made(n);
  impel::tabulate(made.begin(), made.end(), element_at);
  return made;
}

inline std::string name_prefix;
inline bool wanted(const std::string& name) {
  return name.rfind(name_prefix, 0) == 0 || name_prefix.rfind(name, 0) == 0;
}

/// The lower quartile of the runs that fit in 20 ms, of at least three; one before them warms up.
template <class Reset, class Run>
double microseconds(const Reset& reset, const Run& run) {
  std::vector<double> times;
  double total = 0;
  while (times.size() < 4 || (total < 2e4 && times.size() < 100)) {
    reset();
    check(cudaDeviceSynchronize());
    const auto start = std::chrono::steady_clock::now();
    run();
    check(cudaDeviceSynchronize());
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    total += times.back();
  }
  std::sort(times.begin() + 1, times.end());
  return times[1 + (times.size() - 1) / 4];
}

/// agree() compares what the two last runs left.
template <class Reset, class Ours, class Theirs, class Agree>
void race(const std::string& name, const Reset& reset, const Ours& ours, const Theirs& theirs, const Agree& agree) {
  if (!wanted(name)) return;
  const double their_time = microseconds(reset, theirs);
  const double our_time = microseconds(reset, ours);
  std::printf("%-44s %10.1f %10.1f %6.2fx%s\n", name.c_str(), our_time, their_time, their_time / our_time,
              agree() ? "" : "  WRONG");
  std::fflush(stdout);
}

template <class Ours, class Theirs, class Agree>
void race(const std::string& name, const Ours& ours, const Theirs& theirs, const Agree& agree) {
  race(name, [] {}, ours, theirs, agree);
}

/// Scratch for CUB and Thrust, taken once.
struct peer_scratch {
  using value_type = char;
  vec<char> block = vec<char>(std::size_t{1} << 31, impel::no_init);
  std::size_t used = 0;

  char* allocate(std::ptrdiff_t bytes) {
    return raw(block) + std::exchange(used, used + (static_cast<std::size_t>(bytes) + 255) / 256 * 256);
  }
  void deallocate(const char* first, std::size_t /*bytes*/) {
    used = std::min(used, static_cast<std::size_t>(first - raw(block)));
  }
};
