// The ranges and functors that all_algorithms.hpp calls every algorithm with. Each element encodes a number, whose
// upper half is its key and whose lower half tells equal keys apart. A test supplies a struct `Types` with these:
//
//   value                      the element type
//   make(n), number_of(x)      conversions between numbers and elements
//   argument                   the parameter type of a functor
//   column, output             ranges that are constructed from numbers, and give them back with read()
//   indices                    a vector of int in the same memory
#pragma once

#include <impel/impel.hpp>

#include "support/examples.hpp"

namespace user_types {

using support::numbers;

inline constexpr int key_unit = 1 << 16;

/// A range that is stored in an impel vector.
template <class Types, class Vector = impel::device_vector<typename Types::value>>
class vector_range {
 public:
  explicit vector_range(const numbers& contents) {
    std::vector<typename Types::value> made;
    for (const int number : contents) made.push_back(Types::make(number));
    items_.assign(made.begin(), made.end());
  }

  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }

  numbers read() const {
    impel::host_vector<typename Types::value> copied(items_.begin(), items_.end());
    return support::tabulated(copied.size(), [&](std::size_t i) { return Types::number_of(copied[i]); });
  }

 private:
  Vector items_;
};

/// Functors with no default constructor, no assignment and no const call operator.
template <class Types>
struct functors {
  using value = typename Types::value;
  using argument = typename Types::argument;

  struct base {
    IMPEL_HOST_DEVICE int key(argument x) { return Types::number_of(x) / unit; }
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
      return Types::number_of(a) / this->unit < Types::number_of(b) / this->unit;
    }
  };
  struct equal : base {
    IMPEL_HOST_DEVICE bool operator()(argument a, argument b) { return this->key(a) == this->key(b); }
  };
  struct key_of : base {
    IMPEL_HOST_DEVICE int operator()(argument x) { return this->key(x); }
  };
  struct next : base {
    IMPEL_HOST_DEVICE value operator()(argument x) { return Types::make(Types::number_of(x) + 1); }
  };
  /// Adds the keys and keeps the lower half of the right operand: associative, and not commutative.
  struct join : base {
    IMPEL_HOST_DEVICE value operator()(argument a, argument b) {
      return Types::make((this->key(a) + this->key(b)) % 1000 * this->unit + Types::number_of(b) % this->unit);
    }
  };
  struct from_index : base {
    IMPEL_HOST_DEVICE value operator()(std::ptrdiff_t i) { return Types::make(static_cast<int>(i) + this->unit); }
    IMPEL_HOST_DEVICE value operator()() { return Types::make(this->unit); }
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

/// The numbers that a fixture is filled with. They are the same for every `Types`.
struct inputs {
  explicit inputs(std::size_t n)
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

template <class Types>
struct fixture {
  using with = functors<Types>;

  explicit fixture(const inputs& start)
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

  /// Overwrites the unspecified elements that an in-place filter leaves after `last`, and returns the new length.
  template <class Iterator>
  std::ptrdiff_t clear_tail(typename Types::column& column, Iterator last) {
    impel::fill(last, column.end(), sample);
    return impel::distance(column.begin(), last);
  }

  template <class Iterator>
  std::ptrdiff_t clear_tail(typename Types::column& keys, typename Types::column& values,
                            impel::pair<Iterator, Iterator> ends) {
    return clear_tail(keys, ends.first) + clear_tail(values, ends.second);
  }

  numbers read() {
    numbers all(positions.size() + counts.size());
    impel::copy(counts.begin(), counts.end(), impel::copy(positions.begin(), positions.end(), all.begin()));
    for (const numbers& part : {a.read(), b.read(), sorted_a.read(), sorted_b.read(), out.read(), other_out.read()})
      all.insert(all.end(), part.begin(), part.end());
    return all;
  }

  std::ptrdiff_t n;
  typename Types::column a, b, sorted_a, sorted_b;
  typename Types::output out, other_out;
  typename Types::indices positions;  // a permutation
  typename Types::indices offsets;    // of a short segment and four long ones
  typename Types::indices counts;     // one for each key, and one more
  typename Types::value sample = Types::make(17 * key_unit + 1);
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

}  // namespace user_types
