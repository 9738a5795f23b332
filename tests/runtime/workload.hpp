// One call of each primitive that takes scratch, for tests of what a policy does to all of them.
#pragma once

#include <impel/copy.hpp>
#include <impel/merge.hpp>
#include <impel/reduce.hpp>
#include <impel/remove.hpp>
#include <impel/scan.hpp>
#include <impel/set_operations.hpp>
#include <impel/sort.hpp>

#include <iterator>

#include "support/sort_inputs.hpp"
#include "support/sweep.hpp"

namespace support {

enum class primitive { reduce, scan, copy_if, remove_if, reduce_by_key, radix_sort, merge_sort, merge, set_union };
inline constexpr std::array<const char*, 9> primitive_names = {
    "reduce", "scan", "copy_if", "remove_if", "reduce_by_key", "radix sort", "merge sort", "merge", "set_union"};

template <class F>
void for_each_primitive(const F& f) {
  for (std::size_t which = 0; which < primitive_names.size(); ++which) {
    INFO("primitive: ", std::string(primitive_names[which]));
    f(static_cast<primitive>(which));
  }
}

/// A primitive's data on the device, and its expected result.
class workload {
 public:
  using word = std::uint32_t;
  using words = std::vector<word>;

  workload(primitive which, std::size_t n)
      : which_(which), first_keys_(keys_for(which, n)), keys_(first_keys_), values_(identity_order(n)), out_(n) {}

  /// A policy that does not block leaves the waiting to the caller.
  template <class Policy>
  void run(const Policy& policy) {
    const auto first = keys_.begin();
    const auto last = keys_.end();
    const auto middle = first + (last - first) / 2;
    const auto out = out_.begin();
    switch (which_) {
      case primitive::reduce:
        result_ = impel::reduce(policy, first, last);
        break;
      case primitive::scan:
        result_ = impel::inclusive_scan(policy, first, last, out) - out;
        break;
      case primitive::copy_if:
        result_ = impel::copy_if(policy, first, last, out, is_odd{}) - out;
        break;
      case primitive::remove_if:
        result_ = impel::remove_if(policy, first, last, is_odd{}) - first;
        break;
      case primitive::reduce_by_key:
        result_ = impel::reduce_by_key(policy, first, last, first, values_.begin(), out).second - out;
        break;
      case primitive::radix_sort:
        impel::sort_by_key(policy, first, last, values_.begin());
        break;
      case primitive::merge_sort:
        impel::sort_by_key(policy, first, last, values_.begin(), key_less{});
        break;
      case primitive::merge:
        result_ = impel::merge(policy, first, middle, middle, last, out) - out;
        break;
      case primitive::set_union:
        result_ = impel::set_union(policy, first, middle, middle, last, out) - out;
        break;
    }
  }

  void check_result() const {
    if (which_ == primitive::reduce) {
      REQUIRE_EQ(result_, std::accumulate(first_keys_.begin(), first_keys_.end(), word{0}));
    } else if (which_ == primitive::radix_sort || which_ == primitive::merge_sort) {
      const words order = stable_order(first_keys_, key_less{});
      REQUIRE_SAME(values_.read(), order);
      REQUIRE_SAME(keys_.read(), gathered(first_keys_, order));
    } else {
      REQUIRE_SAME((which_ == primitive::remove_if ? keys_ : out_).read(static_cast<std::size_t>(result_)),
                   expected_output());
    }
  }

  void check_untouched() const {
    REQUIRE_SAME(keys_.read(), first_keys_);
    REQUIRE_SAME(values_.read(), identity_order(first_keys_.size()));
    REQUIRE(out_.read(0).empty());  // which checks that all of it is blank
  }

 private:
  static words keys_for(primitive which, std::size_t n) {
    generator random(n);
    words keys = which == primitive::reduce_by_key ? keys_in_runs(n, random) : random_values<word>(n, random);
    if (which == primitive::merge || which == primitive::set_union) {
      const auto middle = keys.begin() + static_cast<std::ptrdiff_t>(n / 2);
      std::sort(keys.begin(), middle);
      std::sort(middle, keys.end());
    }
    return keys;
  }

  words expected_output() const {
    const auto first = first_keys_.begin();
    const auto last = first_keys_.end();
    const auto middle = first + (last - first) / 2;
    words expected;
    const auto out = std::back_inserter(expected);
    if (which_ == primitive::scan) std::partial_sum(first, last, out);
    if (which_ == primitive::copy_if) std::copy_if(first, last, out, is_odd{});
    if (which_ == primitive::remove_if) std::remove_copy_if(first, last, out, is_odd{});
    if (which_ == primitive::merge) std::merge(first, middle, middle, last, out);
    if (which_ == primitive::set_union) std::set_union(first, middle, middle, last, out);
    for (auto key = first; which_ == primitive::reduce_by_key && key != last; ++key) {
      if (key == first || *key != key[-1]) expected.push_back(0);
      expected.back() += *key;
    }
    return expected;
  }

  primitive which_;
  words first_keys_;
  guarded<word> keys_;
  guarded<word> values_;
  guarded<word> out_;
  std::int64_t result_ = 0;
};

}  // namespace support
