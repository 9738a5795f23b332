// Values with the fewest operations allowed, functors that take them by non-const reference, and write-only outputs.
#include "all_algorithms.hpp"

namespace minimal {

/// No default constructor, and no address. The template argument brings std into argument-dependent lookup.
template <class>
struct element {
  int number;

  IMPEL_HOST_DEVICE explicit element(int from) : number(from) {}
  void operator&() const = delete;
  template <class T>
  void operator,(T&&) const = delete;
  friend IMPEL_HOST_DEVICE bool operator==(const element& a, const element& b) { return a.number == b.number; }
  friend IMPEL_HOST_DEVICE bool operator<(const element& a, const element& b) { return a.number < b.number; }
};

// An unqualified call from the library finds these, and stops the build. A call with a policy has more arguments.
// clang-format off
#define TRAP(name) template <class... Ts> std::enable_if_t<sizeof...(Ts) <= 3> name(Ts&&...) = delete;
TRAP(addressof) TRAP(advance) TRAP(copy) TRAP(copy_n) TRAP(distance) TRAP(fill) TRAP(forward) TRAP(iter_swap)
TRAP(lower_bound) TRAP(make_pair) TRAP(make_tuple) TRAP(max) TRAP(min) TRAP(move) TRAP(next) TRAP(prev)
#undef TRAP
// clang-format on

}  // namespace minimal

namespace {

struct minimal_values {
  using value = minimal::element<std::pair<int, int>>;
  using argument = value&;
  using column = user_types::vector_range<minimal_values>;
  using indices = impel::device_vector<int>;

  IMPEL_HOST_DEVICE static value make(int number) { return value(number); }
  IMPEL_HOST_DEVICE static int number_of(const value& x) { return x.number; }

  struct unwrap {
    explicit unwrap(int /*needed*/) {}
    IMPEL_HOST_DEVICE int operator()(const value& x) const { return x.number; }
  };

  class output {
   public:
    explicit output(const user_types::numbers& contents) : items_(contents) {}
    auto begin() { return impel::make_transform_output_iterator(items_.begin(), unwrap(0)); }
    user_types::numbers read() const { return items_.read(); }

   private:
    user_types::vector_range<user_types::plain_ints, impel::device_vector<int>> items_;
  };
};

}  // namespace

TEST_CASE("every algorithm takes minimal values, mutable functors and write-only outputs") {
  user_types::check_all_algorithms<minimal_values>();
}
