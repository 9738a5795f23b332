// Runs a check over many sizes, with aligned and misaligned ranges, in the single-pass and multi-launch modes.
#pragma once

#include <impel/execution_policy.hpp>

#include "guarded.hpp"
#include "sizes.hpp"
#include "values.hpp"

namespace support {

using policy = decltype(impel::device.multi_launch());

/// Calls f(policy) with the single-pass policy, and on a GPU also with the multi-launch one.
template <class F>
void for_each_mode(const F& f) {
  for (int mode = 0; mode < (on_gpu ? 2 : 1); ++mode) {
    INFO("mode: ", std::string(mode == 0 ? "single pass" : "multi-launch"));
    f(mode == 0 ? impel::device.single_pass() : impel::device.multi_launch());
  }
}

/// One case of a sweep: a size, and a random generator that is seeded with it.
struct trial {
  std::size_t n;
  generator random{n};
  bool aligned = random.below(2) == 0;

  /// How far past an aligned address the next range starts. Half of all trials keep every range aligned.
  std::size_t offset() { return aligned ? 0 : random.below(17); }

  template <class T>
  guarded<T> input(const std::vector<T>& items) {
    return guarded<T>(items, offset());
  }
  template <class T>
  guarded<T> output() {
    return guarded<T>(n, offset());
  }
};

/// Calls f(trial) for each size that suits elements of type T.
template <class T, class F>
void sweep(const F& f, std::size_t largest = 5'000'000) {
  for (const std::size_t n : sizes_for(sizeof(T), largest)) {
    trial each{n};
    INFO("n: ", n, ", aligned: ", each.aligned, ", IMPEL_TEST_SEED=", suite_seed());
    f(each);
  }
}

}  // namespace support
