// Checks that the radix sort and merge sort tests share.
#pragma once

#include <impel/sort.hpp>

#include "support/sort_inputs.hpp"
#include "support/sweep.hpp"

namespace support {

/// The oracle is a comparison sort, whose time limits the size of the inputs.
inline constexpr std::size_t largest_sort = 1'200'000;

template <class Key, class Compare>
void check_sort(trial& test, const std::vector<Key>& keys, const Compare& before) {
  const auto expected = gathered(keys, stable_order(keys, before));
  for_each_mode([&](const policy& mode) {
    auto data = test.input(keys);
    impel::sort(mode, data.begin(), data.end(), before);
    REQUIRE_SAME(data.read(), expected);
  });
}

template <class Value, class Key, class Compare>
void check_sort_by_key(trial& test, const std::vector<Key>& keys, const Compare& before) {
  const auto values = random_values<Value>(keys.size(), test.random);
  const auto order = stable_order(keys, before);
  for_each_mode([&](const policy& mode) {
    auto key_data = test.input(keys);
    auto value_data = test.input(values);
    impel::sort_by_key(mode, key_data.begin(), key_data.end(), value_data.begin(), before);
    REQUIRE_SAME(key_data.read(), gathered(keys, order));
    REQUIRE_SAME(value_data.read(), gathered(values, order));
  });
}

/// For keys that have no order: any result will do in which each key still has its value.
template <class Key, class Compare>
void check_permutes(trial& test, const std::vector<Key>& keys, const Compare& before) {
  for_each_mode([&](const policy& mode) {
    auto key_data = test.input(keys);
    auto origins = test.input(identity_order(keys.size()));
    impel::sort_by_key(mode, key_data.begin(), key_data.end(), origins.begin(), before);
    const auto order = origins.read();
    REQUIRE(is_permutation_of_positions(order));
    REQUIRE_SAME(key_data.read(), gathered(keys, order));
  });
}

/// Calls f(trial, keys) for each size, with a randomly chosen distribution. `Row` is the widest thing that the sort
/// moves.
template <class Key, class Row = Key, class F>
void sweep_keys(const F& f) {
  const auto each_size = [&](trial& test) {
    const shape kind = any_shape(test.random);
    INFO("keys: ", std::string(shape_names[static_cast<std::size_t>(kind)]));
    f(test, shaped_keys<Key>(kind, test.n, test.random));
  };
  sweep<Row>(each_size, largest_sort);
}

/// Calls f(trial, keys) for each shape, at a middling size and at about `largest`.
template <class Key, class F>
void sweep_shapes(std::size_t largest, const F& f) {
  for (std::size_t kind = 0; kind < shape_names.size(); ++kind) {
    for (const std::size_t n : {largest / 19, largest}) {
      trial test{large_size(n, sizeof(Key)) + kind};
      INFO("n: ", test.n, ", keys: ", std::string(shape_names[kind]), ", IMPEL_TEST_SEED=", suite_seed());
      f(test, shaped_keys<Key>(static_cast<shape>(kind), test.n, test.random));
    }
  }
}

}  // namespace support
