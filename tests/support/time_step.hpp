// A time step that can be queued whole: sort, scan, filter, change the survivors, and reduce them.
#pragma once

#include <impel/copy.hpp>
#include <impel/for_each.hpp>
#include <impel/functional.hpp>
#include <impel/into.hpp>
#include <impel/reduce.hpp>
#include <impel/scan.hpp>
#include <impel/sort.hpp>

#include "examples.hpp"

namespace support {

struct add_one {
  IMPEL_HOST_DEVICE void operator()(int& value) const { ++value; }
};

class time_step {
 public:
  explicit time_step(std::size_t n) : keys_(n), values_(n), survivors_(n), count_(1), total_(1) {}

  /// New data, from the host, which has arrived when this returns.
  void load(std::uint64_t seed) {
    generator random(seed);
    const std::size_t spread = random.any_magnitude(1 << 30);
    const numbers keys =
        tabulated(keys_.size(), [&](std::size_t /*i*/) { return static_cast<int>(random.below(spread)); });
    numbers values = tabulated(keys.size(), [](std::size_t i) { return static_cast<int>(i); });
    impel::copy(keys.begin(), keys.end(), keys_.begin());
    impel::copy(values.begin(), values.end(), values_.begin());

    std::stable_sort(values.begin(), values.end(), [&](int a, int b) { return keys[a] < keys[b]; });
    expected_ = 0;
    int prefix = 0;
    for (const int value : values) {
      prefix ^= value;
      if (prefix % 2 != 0) expected_ += prefix + 1;
    }
  }

  template <class Policy>
  void queue(const Policy& later) {
    const auto length = impel::stored_count(count_.begin(), values_.size());
    impel::sort_by_key(later, keys_.begin(), keys_.end(), values_.begin());
    impel::inclusive_scan(later, values_.begin(), values_.end(), values_.begin(), impel::bit_xor<int>());
    impel::copy_if(impel::into(later, count_.begin()), values_.begin(), values_.end(), survivors_.begin(), is_odd());
    impel::for_each_n(later, survivors_.begin(), length, add_one());
    impel::reduce_into(later, survivors_.begin(), length, total_.begin(), std::int64_t{0});
  }

  bool is_right() const { return total_[0] == expected_; }

 private:
  device_numbers keys_;
  device_numbers values_;
  device_numbers survivors_;
  device_numbers count_;
  impel::device_vector<std::int64_t> total_;
  std::int64_t expected_ = 0;
};

}  // namespace support
