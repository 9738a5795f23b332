// What the algorithms of the tour work on. Every element stands for a number, whose upper half is its key and whose
// lower half tells equal keys apart. A kind says how numbers are stored, and how functors take them:
//
//   value                      the element type
//   make(n), number_of(x)      between numbers and elements
//   argument                   the parameter type of a functor
//   column, output             ranges that are constructed from numbers, and give them back with read()
//   indices                    a vector of int in the same memory
#pragma once

#include <impel/impel.hpp>

#include "support/examples.hpp"

namespace kinds {

using support::numbers;

inline constexpr int key_unit = 1 << 16;

/// A column over an impel vector.
template <class Kind, class Vector = impel::device_vector<typename Kind::value>>
class stored {
 public:
  explicit stored(const numbers& contents) {
    std::vector<typename Kind::value> made;
    for (const int number : contents) made.push_back(Kind::make(number));
    items_.assign(made.begin(), made.end());
  }

  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }

  numbers read() const {
    impel::host_vector<typename Kind::value> copied(items_.begin(), items_.end());
    return support::tabulated(copied.size(), [&](std::size_t i) { return Kind::number_of(copied[i]); });
  }

 private:
  Vector items_;
};

/// Functors with no default constructor, no assignment and no const call operator.
template <class Kind>
struct functors {
  using value = typename Kind::value;
  using argument = typename Kind::argument;

  struct base {
    IMPEL_HOST_DEVICE int key(argument x) { return Kind::number_of(x) / unit; }
    const int unit;
  };
  struct is_odd : base {
    IMPEL_HOST_DEVICE bool operator()(argument x) { return this->key(x) % 2 != 0; }
  };
  struct is_small : base {
    IMPEL_HOST_DEVICE bool operator()(argument x) { return this->key(x) < 40; }
  };
  struct less : base {
    IMPEL_HOST_DEVICE bool operator()(argument a, argument b) { return this->key(a) < this->key(b); }
  };
  /// The value that a search looks for is const, as in the standard library.
  struct const_less : base {
    IMPEL_HOST_DEVICE bool operator()(const value& a, const value& b) {
      return Kind::number_of(a) / this->unit < Kind::number_of(b) / this->unit;
    }
  };
  struct equal : base {
    IMPEL_HOST_DEVICE bool operator()(argument a, argument b) { return this->key(a) == this->key(b); }
  };
  struct key_of : base {
    IMPEL_HOST_DEVICE int operator()(argument x) { return this->key(x); }
  };
  struct next : base {
    IMPEL_HOST_DEVICE value operator()(argument x) { return Kind::make(Kind::number_of(x) + 1); }
  };
  /// Adds the keys and keeps the lower half of the right operand: associative, and not commutative.
  struct join : base {
    IMPEL_HOST_DEVICE value operator()(argument a, argument b) {
      return Kind::make((this->key(a) + this->key(b)) % 1000 * this->unit + Kind::number_of(b) % this->unit);
    }
  };
  struct from_index : base {
    IMPEL_HOST_DEVICE value operator()(std::ptrdiff_t i) { return Kind::make(static_cast<int>(i) + this->unit); }
    IMPEL_HOST_DEVICE value operator()() { return Kind::make(this->unit); }
  };
};

/// n numbers with keys below 100, in runs of a few.
inline numbers in_short_runs(std::size_t n, std::uint64_t seed) {
  support::generator random(seed);
  int key = 0;
  return support::tabulated(n, [&](std::size_t /*i*/) {
    if (random.below(3) == 0) key = static_cast<int>(random.below(100));
    return key * key_unit + static_cast<int>(random.below(4));
  });
}

inline numbers by_key(numbers items) {
  std::stable_sort(items.begin(), items.end(), [](int a, int b) { return a / key_unit < b / key_unit; });
  return items;
}

/// What a stage starts with, whatever its kind.
struct contents {
  explicit contents(std::size_t n)
      : a(in_short_runs(n, 1)),
        b(in_short_runs(n, 2)),
        sorted_a(by_key(in_short_runs(n, 3))),
        sorted_b(by_key(in_short_runs(n, 4))),
        blank(2 * n + 5),
        positions(support::tabulated(n, [&](std::size_t i) { return static_cast<int>((i + n / 3) % n); })),
        offsets(support::tabulated(
            6, [&](std::size_t i) { return static_cast<int>(i < 2 ? n / 999 * i : n * (i - 1) / 4); })) {}

  numbers a, b, sorted_a, sorted_b, blank, positions, offsets;
};

template <class Kind>
struct stage {
  using with = functors<Kind>;

  explicit stage(const contents& start)
      : n(static_cast<std::ptrdiff_t>(start.a.size())),
        a(start.a),
        b(start.b),
        sorted_a(start.sorted_a),
        sorted_b(start.sorted_b),
        out(start.blank),
        other_out(start.blank),
        positions(start.positions),
        offsets(start.offsets),
        counts(numbers(101, 3)) {}

  /// For the filters in place, which leave anything behind the end that they return.
  template <class Iterator>
  std::ptrdiff_t cut(typename Kind::column& column, Iterator last) {
    impel::fill(last, column.end(), some);
    return impel::distance(column.begin(), last);
  }

  template <class Iterator>
  std::ptrdiff_t cut(typename Kind::column& keys, typename Kind::column& values, impel::pair<Iterator, Iterator> ends) {
    return cut(keys, ends.first) + cut(values, ends.second);
  }

  numbers read() {
    numbers all(positions.size() + counts.size());
    impel::copy(counts.begin(), counts.end(), impel::copy(positions.begin(), positions.end(), all.begin()));
    for (const numbers& part : {a.read(), b.read(), sorted_a.read(), sorted_b.read(), out.read(), other_out.read()})
      all.insert(all.end(), part.begin(), part.end());
    return all;
  }

  std::ptrdiff_t n;
  typename Kind::column a, b, sorted_a, sorted_b;
  typename Kind::output out, other_out;
  typename Kind::indices positions;  // a permutation
  typename Kind::indices offsets;    // of a short segment and four long ones
  typename Kind::indices counts;     // one for each key, and one more
  typename Kind::value some = Kind::make(17 * key_unit + 1);
  typename with::is_odd is_odd{{key_unit}};
  typename with::is_small is_small{{key_unit}};
  typename with::less less{{key_unit}};
  typename with::const_less const_less{{key_unit}};
  typename with::equal equal{{key_unit}};
  typename with::key_of key_of{{key_unit}};
  typename with::next next{{key_unit}};
  typename with::join join{{key_unit}};
  typename with::from_index from_index{{key_unit}};
};

}  // namespace kinds
